#pragma once

#include "core/base/error.h"
#include "core/scene/model.h"

namespace trestle::exchange {

constexpr std::uint64_t modelFileLimit = 512 << 20;
/// With each placement of a mesh counted.
constexpr std::size_t modelTriangleLimit = 4'000'000;

struct ImportedModel {
    /// As ImportRequest wants it: a mesh for each material, with no vertex colours and no face without area.
    std::shared_ptr<const Model> model;
    std::vector<std::string> warnings;
};

/// Reads a file for which isModelFile() holds, into the axes of a level with this Scene::upAxis. The file
/// has Y up unless it says otherwise; with `nativeAxes` nothing is turned. Every Error names the file.
ImportedModel readModel(const Path& path, int upAxis, bool nativeAxes);
/// The same, with a mesh for each material of each of the file's objects.
ImportedModel readModelByObject(const Path& path, int upAxis, bool nativeAxes);

} // namespace trestle::exchange
