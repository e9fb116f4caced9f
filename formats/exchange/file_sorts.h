#pragma once

#include "core/base/error.h"

#include <vector>

// What a file is, by its name. Extensions are in lower case, with their dot.
namespace trestle::exchange {

const std::vector<std::string>& modelExtensions();
const std::vector<std::string>& tableExtensions();
const std::vector<std::string>& exportExtensions();
const std::vector<std::string>& pictureExtensions();

bool isModelFile(const Path& path);
bool isTableFile(const Path& path);
bool isPictureFile(const Path& path);

} // namespace trestle::exchange
