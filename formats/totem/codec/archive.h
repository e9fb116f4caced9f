#pragma once

#include "core/io/bytes.h"
#include "formats/totem/codec/ids.h"

#include <map>
#include <set>

namespace trestle::totem {

constexpr std::string_view archiveSignature = "TotemTech Data v";
constexpr std::size_t sectorBytes = 0x800;
constexpr std::size_t chunkSizeOffset = 0x100;
constexpr std::size_t recordHeaderBytes = 16;

struct ArchiveEntry {
    Id type = 0;
    Id name = 0;
    Id subtype = 0;
    std::uint32_t chunk = 0;
    /// Of the payload, in the file.
    std::size_t offset = 0;
    std::size_t size = 0;
};

/// As the chunk of an entry that is not in the data file yet.
constexpr std::uint32_t noChunk = UINT32_MAX;

/// Where everything lies in a data file.
struct Archive {
    std::endian order = std::endian::big;
    std::uint32_t chunkSize = 0;
    std::uint32_t chunkCount = 0;
    std::vector<ArchiveEntry> entries;
};

/// No field states the byte order: `likely` is tried first.
Archive readArchive(ByteView bytes, std::endian likely);

struct WrittenArchive {
    Bytes bytes;
    /// The entries that no longer fitted their chunk.
    std::vector<std::size_t> moved;
    std::uint32_t chunkSize = 0;
};

/// `original` with the payloads of some entries replaced.
WrittenArchive writeArchive(ByteView original, const Archive& archive,
                            const std::map<std::uint32_t, ByteView>& payloads);

/// The same, without the entries in `removed`. Each entry in `noChunk` needs a payload.
WrittenArchive writeArchive(ByteView original, const Archive& archive,
                            const std::map<std::uint32_t, ByteView>& payloads,
                            const std::set<std::uint32_t>& removed);

} // namespace trestle::totem
