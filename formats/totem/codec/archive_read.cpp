#include "formats/totem/codec/archive.h"
#include "formats/totem/codec/limits.h"
#include "formats/totem/codec/stream.h"

namespace trestle::totem {
namespace {

void readChunk(const ByteReader& file, std::uint32_t number, Archive& archive) {
    const std::size_t start = sectorBytes + std::size_t{number} * archive.chunkSize;
    const ByteReader chunk = file.part(start, archive.chunkSize, fmt::format("chunk {}", number));
    const auto count = chunk.read<std::uint32_t>(0, "record count");
    if (count > archive.chunkSize / recordHeaderBytes) {
        chunk.failAt(0, fmt::format("{} records do not fit in {} bytes", count, archive.chunkSize));
    }
    if (archive.entries.size() + count > maxFiles) {
        chunk.failAt(0, fmt::format("the archive exceeds the limit of {} files", maxFiles));
    }
    std::size_t place = 4;
    for (std::uint32_t record = 0; record < count; ++record) {
        const auto size = chunk.read<std::uint32_t>(place, "record size");
        if (size < recordHeaderBytes) {
            chunk.failAt(place, fmt::format("a record of {} bytes is shorter than its header", size));
        }
        chunk.view(place, size, "a record");
        archive.entries.push_back({chunk.read<Id>(place + 4, "type"), chunk.read<Id>(place + 8, "name"),
                                   chunk.read<Id>(place + 12, "subtype"), number,
                                   start + place + recordHeaderBytes, size - recordHeaderBytes});
        place += size;
    }
}

Archive readArchiveIn(ByteView bytes, std::endian order) {
    const ByteReader file(bytes, "archive", 0, order);
    file.view(0, sectorBytes, "the header");
    Archive archive{order, file.read<std::uint32_t>(chunkSizeOffset, "chunk size")};
    if (archive.chunkSize == 0) {
        return archive;
    }
    const std::size_t body = bytes.size() - sectorBytes;
    if (archive.chunkSize % sectorBytes != 0) {
        file.failAt(chunkSizeOffset,
                    fmt::format("the chunk size {} is not a multiple of {}", archive.chunkSize, sectorBytes));
    }
    if (body == 0 || body % archive.chunkSize != 0) {
        file.failAt(chunkSizeOffset,
                    fmt::format("{} bytes is not a multiple of the chunk size, {}; the file may be truncated",
                                body, archive.chunkSize));
    }
    archive.chunkCount = static_cast<std::uint32_t>(body / archive.chunkSize);
    for (std::uint32_t number = 0; number < archive.chunkCount; ++number) {
        readChunk(file, number, archive);
    }
    return archive;
}

} // namespace

Archive readArchive(ByteView bytes, std::endian likely) {
    if (!asText(bytes).starts_with(archiveSignature)) {
        throw Error("archive", 0, fmt::format("does not start with \"{}\"", archiveSignature));
    }
    try {
        return readArchiveIn(bytes, likely);
    } catch (const Error& first) {
        try {
            return readArchiveIn(bytes, likely == gameCubeOrder ? ps2Order : gameCubeOrder);
        } catch (const Error&) {
            throw first;
        }
    }
}

} // namespace trestle::totem
