#include "formats/titanfall/codec/map_files.h"

#include "core/base/text.h"
#include "core/io/level_saver.h"
#include "core/io/sibling_files.h"
#include "formats/titanfall/codec/entities.h"

#include <set>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace trestle::titanfall {
namespace {

/// Lumps that are lost from the end of the file mean a cut. A stray entry among valid ones is only damage.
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
                    fmt::format("the file is truncated: the lump needs {} bytes, but the file ends at 0x{:X}",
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

std::vector<Path> lumpFilePaths(const Path& map, const SiblingFiles& siblings) {
    std::vector<Path> paths;
    paths.reserve(lump::count);
    for (std::size_t index = 0; index < lump::count; ++index) {
        paths.push_back(siblings.find(externalLumpPath(map, index)));
    }
    return paths;
}

/// Goes by sizes alone, so that nothing large is read first.
void refusePastLimits(const File& bsp, const Directory& directory, const std::vector<Path>& lumpFiles) {
    if (bsp.size() > largestMap) {
        fail("the map has {} bytes; the limit is 2 GiB", bsp.size());
    }
    std::uint64_t externalBytes = 0;
    for (std::size_t index = 0; index < lump::count; ++index) {
        const LumpEntry& entry = directory.lumps.at(index);
        const std::uint64_t external = stampOf(lumpFiles[index]).size;
        const std::uint64_t inner = entry.end() <= bsp.size() ? entry.length : 0;
        if (const std::uint64_t records = std::max(external, inner) / recordSize(index);
            records > mostRecords(index)) {
            throw Error(lumpTitle(index), std::nullopt,
                        fmt::format("it has {}; the limit is {}",
                                    counted(records, recordSize(index) == 1 ? "byte" : "record"),
                                    mostRecords(index)))
                .inFile(external > inner ? lumpFiles[index] : bsp.path());
        }
        externalBytes += external;
    }
    if (externalBytes > largestMap) {
        fail("its .bsp_lump files have {} bytes; the limit is 2 GiB", externalBytes);
    }
}

void readEntityFiles(MapFiles& files, const SiblingFiles& siblings) {
    std::set<std::string> seen;
    std::uint64_t total = 0;
    const std::vector<std::string> words = readPartitionList(files.lumps()[lump::entityPartitions].view());
    for (std::size_t word = 1; word < words.size(); ++word) {
        if (!isPartitionName(words[word]) || !seen.insert(words[word]).second) {
            continue;
        }
        const Path path = siblings.find(entityFilePath(files.path, words[word]));
        total += stampOf(path).size;
        if (total > mostRecords(lump::entities)) {
            throw Error(fmt::format("the map's .ent files exceed their limit of {} bytes",
                                    mostRecords(lump::entities)))
                .inFile(path);
        }
        files.entityFiles.push_back(
            {words[word], fileExists(path) ? std::optional(readWhole(File(path))) : std::nullopt});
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

std::vector<Path> externalLumpsOf(const Path& map) {
    std::vector<Path> paths = lumpFilePaths(map, SiblingFiles(map));
    std::erase_if(paths, [](const Path& path) { return !fileExists(path); });
    return paths;
}

std::vector<Path> siblingsOfMap(const Path& map) {
    std::vector<Path> paths = externalLumpsOf(map);
    const std::string start = lowerCase(toText(map.stem())) + "_";
    for (const Path& path : filesIn(map.parent_path())) {
        // mp_box_night_env.ent is another map's.
        const std::string stem = lowerCase(toText(path.stem()));
        if (extensionOf(path) == ".ent" && stem.starts_with(start) && stem.rfind('_') < start.size()) {
            paths.push_back(path);
        }
    }
    return paths;
}

Path locationOfMap(const Path& map) {
    return levelLocation(map, siblingsOfMap);
}

MapFiles readMapFiles(const File& bsp) {
    const Directory directory =
        readDirectory(bsp.read(0, std::min<std::uint64_t>(bsp.size(), directorySize), "the directory"));
    const Path path = locationOfMap(bsp.path());
    const SiblingFiles siblings(path);
    const std::vector<Path> lumpFiles = lumpFilePaths(path, siblings);
    refusePastLimits(bsp, directory, lumpFiles);
    MapFiles files{.path = path,
                   .bsp = readWhole(bsp),
                   .directory = directory,
                   .saver = std::make_shared<LevelSaver>(path)};
    for (std::size_t index = 0; index < lump::count; ++index) {
        if (fileExists(lumpFiles[index])) {
            files.externalLumps.emplace(index, readWhole(File(lumpFiles[index])));
        }
    }
    refuseIfCutOff(files);
    readEntityFiles(files, siblings);
    return files;
}

} // namespace trestle::titanfall
