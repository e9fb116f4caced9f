#pragma once

#include <map>
#include <string>
#include <string_view>

namespace trestle::titanfall {

struct MaterialText {
    /// The file that a patch starts from; empty for any other material.
    std::string include;
    /// By key in lower case. Those of a patch are what it inserts or replaces.
    std::map<std::string, std::string> values;
};

/// Throws an Error that names the line if the text is damaged.
MaterialText readVmt(std::string_view text);

} // namespace trestle::titanfall
