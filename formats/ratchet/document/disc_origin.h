#pragma once

#include "formats/ratchet/codec/disc_contents.h"
#include "formats/ratchet/document/origin.h"

namespace trestle::ratchet {

std::shared_ptr<const Origin> discOrigin(const Path& image, const DiscLevel& level, const LevelParts& parts);

} // namespace trestle::ratchet
