#pragma once

#include "core/base/error.h"

#include <vector>

namespace trestle {

/// The synthetic levels that are built into the programs.
struct DemoFile {
    std::string name;
    std::string description;
    /// A file that belongs beside it, if any.
    std::string companion;
};

const std::vector<DemoFile>& demoFiles();

/// Writes the demo into the folder. A file of that name is left alone, since it may hold someone's edits.
Path writeDemoFile(const DemoFile& demo, const Path& folder);

} // namespace trestle
