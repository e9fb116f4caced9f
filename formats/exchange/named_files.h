#pragma once

#include "core/base/error.h"

namespace trestle::exchange {

/// Without the quotes around it, if it has any.
std::string_view unquotedName(std::string_view name);

/// Finds a texture, buffer or material library that the file `owner` names, in any letter case. The name may
/// be quoted, a URI, or a path of another machine whose file has come along beside the owner, in `textures/`
/// or in `OWNER.fbm/`.
std::optional<Path> findNamedFile(const Path& owner, std::string_view name);

} // namespace trestle::exchange
