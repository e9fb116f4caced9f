#pragma once

#include "core/base/error.h"
#include "formats/exchange/material_source.h"

namespace trestle::exchange {

/// The materials of an OBJ file's library, in its order. Assimp 5.2 drops a texture's scale and offset, and
/// refuses the PBR statements that Blender writes. Every Error names the file.
std::vector<MaterialSource> readMaterialLibrary(const Path& path, std::vector<std::string>& warnings);

} // namespace trestle::exchange
