#pragma once

#include "formats/ratchet/codec/disc_contents.h"
#include "formats/ratchet/codec/identify.h"
#include "formats/ratchet/document/origin.h"

namespace trestle::ratchet {

/// For RAC1, `file` has only its number and parts.
std::shared_ptr<const Origin> discOrigin(const File& disc, const DiscLevel& level, const LevelFile& file);

} // namespace trestle::ratchet
