#pragma once

#include "core/io/bytes.h"
#include "core/scene/model.h"

#include <functional>

namespace trestle::titanfall {

struct StudioModel {
    /// One for each material, of which only the name is set, as the file spells it.
    std::vector<Mesh> meshes;
    /// What may come before a material's name.
    std::vector<std::string> materialFolders;
};

/// Gives the file beside a version 52 model that has this ending in place of ".mdl".
using ModelPartReader = std::function<Bytes(std::string_view ending)>;

/// Versions 52 and 53: LOD 0 of the first model of each body part, in its first skin and its bind pose.
/// Throws an Error if it is damaged.
StudioModel readMdl(ByteView mdl, const ModelPartReader& readPart);

} // namespace trestle::titanfall
