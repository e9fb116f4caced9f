#include "formats/totem/codec/archive.h"
#include "formats/totem/codec/limits.h"

#include <set>
#include <utility>

namespace trestle::totem {
namespace {

struct ChunkPlan {
    std::vector<std::size_t> entries;
    std::size_t used = 4;
    std::size_t usedBefore = 4;
};

class Packer {
public:
    Packer(ByteView original, const Archive& archive, const std::map<std::uint32_t, ByteView>& payloads,
           const std::set<std::uint32_t>& removed)
        : original_(original), archive_(archive), chunks_(archive.chunkCount), chunkSize_(archive.chunkSize) {
        for (const ArchiveEntry& entry : archive.entries) {
            const std::size_t index = payloads_.size();
            const auto replaced = payloads.find(static_cast<std::uint32_t>(index));
            payloads_.push_back(replaced != payloads.end() ? replaced->second
                                                           : original.subspan(entry.offset, entry.size));
            if (entry.chunk != noChunk) {
                chunks_[entry.chunk].usedBefore += recordHeaderBytes + entry.size;
            }
            if (removed.contains(static_cast<std::uint32_t>(index))) {
                continue;
            }
            chunkSize_ = std::max<std::size_t>(chunkSize_, roundUp(4 + recordBytes(index), sectorBytes));
            entry.chunk != noChunk ? add(chunks_[entry.chunk], index) : added_.push_back(index);
        }
    }

    WrittenArchive pack() {
        WrittenArchive written{.moved = evict(), .chunkSize = static_cast<std::uint32_t>(chunkSize_)};
        rehouse(written.moved);
        rehouse(added_);
        const std::uint64_t size = sectorBytes + std::uint64_t{chunks_.size()} * chunkSize_;
        if (size > maxArchiveBytes) {
            fail("the archive would have {} bytes, which exceeds the limit of {}", size, maxArchiveBytes);
        }
        written.bytes.reserve(size);
        append(written.bytes, original_.first(sectorBytes));
        store<std::uint32_t>(written.bytes, chunkSizeOffset, written.chunkSize, archive_.order);
        for (std::size_t number = 0; number < chunks_.size(); ++number) {
            writeChunk(number, written.bytes);
        }
        return written;
    }

private:
    std::size_t recordBytes(std::size_t index) const { return recordHeaderBytes + payloads_[index].size(); }

    void add(ChunkPlan& chunk, std::size_t index) const {
        chunk.entries.push_back(index);
        chunk.used += recordBytes(index);
    }

    /// Takes grown records out of overfull chunks. The game loads the first record of a name, so the
    /// later ones of that name go too, to stay behind it.
    std::vector<std::size_t> evict() {
        std::vector<std::size_t> evicted;
        std::set<Id> names;
        for (ChunkPlan& chunk : chunks_) {
            for (const std::size_t index : std::exchange(chunk.entries, {})) {
                const ArchiveEntry& entry = archive_.entries[index];
                const bool grew = payloads_[index].size() > entry.size;
                if ((grew && chunk.used > chunkSize_) || names.contains(entry.name)) {
                    names.insert(entry.name);
                    evicted.push_back(index);
                    chunk.used -= recordBytes(index);
                } else {
                    chunk.entries.push_back(index);
                    lastChunkOf_[entry.name] = entry.chunk;
                }
            }
        }
        return evicted;
    }

    void rehouse(const std::vector<std::size_t>& evicted) {
        for (const std::size_t index : evicted) {
            std::size_t& number = lastChunkOf_[archive_.entries[index].name];
            while (number < chunks_.size() && chunks_[number].used + recordBytes(index) > chunkSize_) {
                ++number;
            }
            add(number < chunks_.size() ? chunks_[number] : chunks_.emplace_back(), index);
        }
    }

    void writeChunk(std::size_t number, Bytes& bytes) const {
        const ChunkPlan& chunk = chunks_[number];
        const std::size_t start = bytes.size();
        append<std::uint32_t>(bytes, static_cast<std::uint32_t>(chunk.entries.size()), archive_.order);
        for (const std::size_t index : chunk.entries) {
            const ArchiveEntry& entry = archive_.entries[index];
            append<std::uint32_t>(bytes, static_cast<std::uint32_t>(recordBytes(index)), archive_.order);
            for (const Id id : {entry.type, entry.name, entry.subtype}) {
                append<Id>(bytes, id, archive_.order);
            }
            append(bytes, payloads_[index]);
        }
        // Padding that is still padding keeps its place and its bytes.
        const std::size_t padding = std::max(chunk.used, chunk.usedBefore);
        if (number < archive_.chunkCount && padding < archive_.chunkSize) {
            bytes.resize(start + padding);
            append(bytes, original_.subspan(sectorBytes + number * archive_.chunkSize + padding,
                                            archive_.chunkSize - padding));
        }
        bytes.resize(start + chunkSize_);
    }

    ByteView original_;
    const Archive& archive_;
    std::vector<ByteView> payloads_;
    std::vector<ChunkPlan> chunks_;
    std::vector<std::size_t> added_;
    std::map<Id, std::size_t> lastChunkOf_;
    std::size_t chunkSize_;
};

} // namespace

WrittenArchive writeArchive(ByteView original, const Archive& archive,
                            const std::map<std::uint32_t, ByteView>& payloads) {
    return writeArchive(original, archive, payloads, {});
}

WrittenArchive writeArchive(ByteView original, const Archive& archive,
                            const std::map<std::uint32_t, ByteView>& payloads,
                            const std::set<std::uint32_t>& removed) {
    if (archive.chunkSize == 0) {
        return {Bytes(original.begin(), original.end())};
    }
    return Packer(original, archive, payloads, removed).pack();
}

} // namespace trestle::totem
