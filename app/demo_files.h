#pragma once

#include "core/base/error.h"

#include <vector>

namespace trestle {

/// The synthetic levels that are built into the programs.
struct DemoFile {
    std::string name;
    std::string description;
};

const std::vector<DemoFile>& demoFiles();

/// Writes the demo into the folder. A file of that name is left alone, since it may hold someone's edits.
Path writeDemoFile(const std::string& name, const Path& folder);

} // namespace trestle
