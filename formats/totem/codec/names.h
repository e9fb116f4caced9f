#pragma once

#include "core/io/bytes.h"
#include "formats/totem/codec/ids.h"

#include <unordered_map>
#include <vector>

namespace trestle::totem {

struct Names {
    std::unordered_map<Id, std::string> byId;
    /// The first line that is not an id and a quoted name, from 1; 0 if there is none.
    std::size_t firstBadLine = 0;
};

Id hashName(std::string_view name);

/// Skips lines that it cannot read.
Names readNames(std::string_view text);

/// The text with a line for each name, where the lines that are read end. All else stays.
std::string withNames(std::string_view text, const std::vector<std::string>& added);

} // namespace trestle::totem
