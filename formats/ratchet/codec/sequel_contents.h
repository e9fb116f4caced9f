#pragma once

#include "formats/ratchet/codec/disc_contents.h"

// A sequel's table of contents, whose entries name copies of the headers of its files.
namespace trestle::ratchet {

/// Whether a file that opens with this is a level's audio or scenes.
bool isAudioOrSceneHeader(std::int32_t headerSize);

/// Not set if no level table is found.
std::optional<DiscContents> findSequelContents(const File& disc);

/// As writeLevelExtents(), staleRecordOf() and sectorsThatPointAt().
void writeSequelPlace(File& disc, const DiscLevel& level, const Range& place);
std::string staleRecordOfSequelPlace(const File& disc, const DiscLevel& level);
std::vector<std::int64_t> sectorsOfSequelPlace(const File& disc, const DiscLevel& level);

} // namespace trestle::ratchet
