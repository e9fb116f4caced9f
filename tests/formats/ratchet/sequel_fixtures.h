#pragma once

#include "tests/formats/ratchet/fixtures.h"

namespace trestle::ratchet {

const OpenedGameplay& gameplayOf(const Snapshot& level);
/// Adds `content` to a level file, as the range at `field` of its header.
void appendAsRange(Bytes& file, std::size_t field, ByteView content);
/// A sequel's level file with another decompressed gameplay, and an occlusion range that agrees with it.
Bytes withGameplay(ByteView file, ByteView gameplay);
/// Gives the RAC2 sample disc the folder G of a retail one, in a sector that nothing uses.
Bytes sampleDiscWithFolder();
constexpr std::int64_t sampleFolderSector = 900;

} // namespace trestle::ratchet
