#pragma once

#include "formats/ratchet/document/object_kinds.h"

namespace trestle::ratchet {

/// Appends `pvar`, `links` and `words`. `rowOfPvar` gives what an object's record has for its pvar.
std::vector<Property>
withPvarProperties(std::vector<Property> properties,
                   const std::function<std::int32_t(const LevelState&, Handle)>& rowOfPvar);

} // namespace trestle::ratchet
