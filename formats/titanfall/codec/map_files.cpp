#include "formats/titanfall/codec/map_files.h"

#include "core/base/text.h"
#include "formats/titanfall/codec/entities.h"
#include "formats/titanfall/codec/props.h"

#include <set>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace trestle::titanfall {
namespace {

/// Lumps that are lost from the end of the file mean a cut. A stray entry among sound ones is only damage.
void refuseIfCutOff(const MapFiles& files) {
    constexpr std::uint64_t widestGap = 256;
    std::uint64_t soundEnd = 0;
    for (const LumpEntry& entry : files.directory.lumps) {
        if (entry.length > 0 && entry.end() <= files.bsp.size()) {
            soundEnd = std::max(soundEnd, entry.end());
        }
    }
    std::map<std::uint32_t, std::size_t> lostTail;
    for (std::size_t index = 0; index < lump::count; ++index) {
        if (files.isLost(index) && files.directory.lumps.at(index).offset >= soundEnd) {
            lostTail.emplace(files.directory.lumps.at(index).offset, index);
        }
    }
    if (lostTail.empty()) {
        return;
    }
    const auto [offset, index] = *lostTail.begin();
    if (lostTail.size() > 1 || offset <= files.bsp.size() + widestGap) {
        throw Error(lumpTitle(index), offset,
                    fmt::format("the file is cut off: the lump needs {} bytes, but the file ends at 0x{:X}",
                                files.directory.lumps.at(index).length, files.bsp.size()));
    }
}

/// Clearing a buffer, and faulting it in by small pages, would take several times as long as the read.
SharedBytes readWhole(const File& file) {
    const std::size_t size = file.size();
    const std::shared_ptr<void> buffer(::operator new(size), [](void* block) { ::operator delete(block); });
#ifdef __linux__
    constexpr std::size_t hugePage = 2 << 20;
    void* start = buffer.get();
    if (std::size_t rest = size; std::align(hugePage, hugePage, start, rest) != nullptr) {
        madvise(start, rest / hugePage * hugePage, MADV_HUGEPAGE);
    }
#endif
    const std::span bytes(static_cast<std::uint8_t*>(buffer.get()), size);
    file.readInto(0, bytes, "content");
    return {buffer, bytes};
}

/// Goes by sizes alone, so that nothing large is read first.
void refusePastLimits(const File& bsp, const Directory& directory) {
    if (bsp.size() > largestMap) {
        fail("the map has {} bytes; the limit is 2 GiB", bsp.size());
    }
    std::uint64_t externalBytes = 0;
    for (std::size_t index = 0; index < lump::count; ++index) {
        const LumpEntry& entry = directory.lumps.at(index);
        const std::uint64_t external = stampOf(externalLumpPath(bsp.path(), index)).size;
        const std::uint64_t inner = entry.end() <= bsp.size() ? entry.length : 0;
        if (const std::uint64_t records = std::max(external, inner) / recordSize(index);
            records > mostRecords(index)) {
            throw Error(lumpTitle(index), std::nullopt,
                        fmt::format("it has {}; the limit is {}",
                                    counted(records, recordSize(index) == 1 ? "byte" : "record"),
                                    mostRecords(index)))
                .inFile(external > inner ? externalLumpPath(bsp.path(), index) : bsp.path());
        }
        externalBytes += external;
    }
    if (externalBytes > largestMap) {
        fail("its .bsp_lump files have {} bytes; the limit is 2 GiB", externalBytes);
    }
}

void readEntityFiles(MapFiles& files) {
    std::set<std::string> seen;
    std::uint64_t total = 0;
    const std::vector<std::string> words = readPartitionList(files.lumps()[lump::entityPartitions].view());
    for (std::size_t word = 1; word < words.size(); ++word) {
        if (!isPartitionName(words[word]) || !seen.insert(words[word]).second) {
            continue;
        }
        const Path path = entityFilePath(files.path, words[word]);
        total += stampOf(path).size;
        if (total > mostRecords(lump::entities)) {
            throw Error(
                fmt::format("the map's .ent files pass their limit of {} bytes", mostRecords(lump::entities)))
                .inFile(path);
        }
        files.entityFiles.push_back(
            {words[word], fileExists(path) ? std::optional(readWhole(File(path))) : std::nullopt});
    }
}

std::map<std::size_t, SharedBytes> newInnerLumps(const MapFiles& opened, const Lumps& lumps,
                                                 ExternalLumps external) {
    const Lumps before = opened.lumps();
    std::map<std::size_t, SharedBytes> inner;
    for (std::size_t index = 0; index < lump::count; ++index) {
        if (lumps[index] != (external == ExternalLumps::AsOpened ? before[index] : opened.innerLump(index))) {
            inner.emplace(index, lumps[index]);
        }
    }
    return inner;
}

std::map<std::size_t, SharedBytes> newExternalLumps(const MapFiles& opened, const Lumps& lumps,
                                                    ExternalLumps external) {
    std::map<std::size_t, SharedBytes> outer;
    for (std::size_t index = 0; index < lump::count; ++index) {
        const bool wasExternal = opened.externalLumps.contains(index);
        // An emptied lump is written too, or the game would fall back on its archive's.
        const bool matters = wasExternal || !lumps[index].empty() || !opened.innerLump(index).empty();
        if (external == ExternalLumps::All ? matters : external == ExternalLumps::AsOpened && wasExternal) {
            outer.emplace(index, lumps[index]);
        }
    }
    return outer;
}

void addUnlessOnDisk(std::vector<FileChange>& changes, const Path& path, const SharedBytes& content) {
    if (!fileExists(path) || stampOf(path).size != content.size() || !File(path).holds(0, content.view())) {
        changes.push_back({path, {content.view()}});
    }
}

} // namespace

SharedBytes MapFiles::innerLump(std::size_t index) const {
    return bsp.part(directory.lumps.at(index).offset, directory.lumps.at(index).length);
}

bool MapFiles::isLost(std::size_t index) const {
    const LumpEntry& entry = directory.lumps.at(index);
    return entry.length > 0 && entry.end() > bsp.size() && !externalLumps.contains(index);
}

Lumps MapFiles::lumps() const {
    Lumps all{.version = directory.version, .gameLumpOffset = directory.lumps[lump::game].offset};
    for (std::size_t index = 0; index < lump::count; ++index) {
        all.bytes.at(index) = externalLumps.contains(index) ? externalLumps.at(index) : innerLump(index);
    }
    return all;
}

Path externalLumpPath(const Path& map, std::size_t index) {
    return withSuffix(map, fmt::format(".{:04x}.bsp_lump", index));
}

Path entityFilePath(const Path& map, std::string_view partition) {
    return withSuffix(Path(map).replace_extension(), fmt::format("_{}.ent", partition));
}

MapFiles readMapFiles(const File& bsp) {
    const Directory directory =
        readDirectory(bsp.read(0, std::min<std::uint64_t>(bsp.size(), directorySize), "the directory"));
    refusePastLimits(bsp, directory);
    MapFiles files{std::filesystem::absolute(bsp.path()), readWhole(bsp), directory};
    for (std::size_t index = 0; index < lump::count; ++index) {
        if (const Path path = externalLumpPath(files.path, index); fileExists(path)) {
            files.externalLumps.emplace(index, readWhole(File(path)));
        }
    }
    refuseIfCutOff(files);
    readEntityFiles(files);
    return files;
}

void writeMapFiles(const MapFiles& opened, const Lumps& lumps, const Path& target, ExternalLumps external) {
    Directory directory = opened.directory;
    directory.version = lumps.version;
    std::map<std::size_t, SharedBytes> inner = newInnerLumps(opened, lumps, external);
    std::map<std::size_t, SharedBytes> outer = newExternalLumps(opened, lumps, external);

    ContainerImage image = replaceLumps(opened.bsp, directory, inner);
    const std::uint32_t gameLumpOffset = image.directory.lumps[lump::game].offset;
    if (gameLumpOffset != lumps.gameLumpOffset && !lumps[lump::game].empty()) {
        inner[lump::game] = lumps[lump::game];
        // Its length is settled now, and so is its place.
        const std::uint32_t place =
            replaceLumps(opened.bsp, directory, inner).directory.lumps[lump::game].offset;
        inner[lump::game] = SharedBytes(movedGameLump(lumps, place));
        if (outer.contains(lump::game)) {
            outer[lump::game] = inner[lump::game];
        }
        image = replaceLumps(opened.bsp, directory, inner);
    }

    completeInterruptedSave(target);
    std::vector<FileChange> changes{{target}};
    for (const SharedBytes& piece : image.pieces) {
        changes.front().pieces.push_back(piece.view());
    }
    for (std::size_t index = 0; index < lump::count; ++index) {
        const Path path = externalLumpPath(target, index);
        if (outer.contains(index)) {
            addUnlessOnDisk(changes, path, outer.at(index));
        } else if (fileExists(path)) {
            changes.push_back({.path = path, .remove = true});
        }
    }
    for (const EntityFile& file : opened.entityFiles) {
        if (file.text) {
            addUnlessOnDisk(changes, entityFilePath(target, file.partition), *file.text);
        }
    }
    // These belong to the map that is replaced, and the user has not named them.
    const bool takesOtherFiles = fileExists(target) && std::ranges::any_of(std::span(changes).subspan(1),
                                                                           fileExists, &FileChange::path);
    saveFiles(changes,
              isSameFile(target, opened.path) || takesOtherFiles ? KeepOriginal::Yes : KeepOriginal::No);
}

} // namespace trestle::titanfall
