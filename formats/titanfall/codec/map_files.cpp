#include "formats/titanfall/codec/map_files.h"

#include "core/base/detail/huge_pages.h"
#include "core/base/text.h"
#include "core/sources/folder_source.h"
#include "formats/titanfall/codec/entities.h"

#include <set>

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

/// Clearing the buffer first would take as long as the read.
SharedBytes readWhole(const File& file) {
    const std::size_t size = file.size();
    const std::shared_ptr<void> buffer(::operator new(size), [](void* block) { ::operator delete(block); });
    preferHugePages(buffer.get(), size);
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

std::vector<Path> externalLumpsIn(const Source& source, const Path& map) {
    std::vector<Path> names = lumpFilePaths(map, source.siblingsOf(map));
    std::erase_if(names, [&](const Path& name) { return !source.contains(name); });
    return names;
}

std::vector<Path> siblingsOfMapIn(const Source& source, const Path& map) {
    std::vector<Path> names = externalLumpsIn(source, map);
    const std::string start = lowerCase(toText(map.stem())) + "_";
    for (const Path& name : source.list(map.parent_path())) {
        // mp_box_night_env.ent is another map's.
        const std::string stem = lowerCase(toText(name.stem()));
        if (extensionOf(name) == ".ent" && stem.starts_with(start) && stem.rfind('_') < start.size()) {
            names.push_back(name);
        }
    }
    return names;
}

Path locationOfMapIn(const Source& source, const Path& map) {
    return source.locate(map, [&](const Path& name) { return siblingsOfMapIn(source, name); });
}

/// Goes by sizes alone, so that nothing large is read first.
void refusePastLimits(const Source& source, const File& bsp, const Directory& directory,
                      const std::vector<Path>& lumpFiles) {
    if (bsp.size() > largestMap) {
        fail("the map has {} bytes; the limit is 2 GiB", bsp.size());
    }
    std::uint64_t externalBytes = 0;
    for (std::size_t index = 0; index < lump::count; ++index) {
        const LumpEntry& entry = directory.lumps.at(index);
        const std::uint64_t external = source.sizeOf(lumpFiles[index]);
        const std::uint64_t inner = entry.end() <= bsp.size() ? entry.length : 0;
        if (const std::uint64_t records = std::max(external, inner) / recordSize(index);
            records > mostRecords(index)) {
            throw Error(lumpTitle(index), std::nullopt,
                        fmt::format("it has {}; the limit is {}",
                                    counted(records, recordSize(index) == 1 ? "byte" : "record"),
                                    mostRecords(index)))
                .inFile(external > inner ? source.pathOf(lumpFiles[index]) : bsp.path());
        }
        externalBytes += external;
    }
    if (externalBytes > largestMap) {
        fail("its .bsp_lump files have {} bytes; the limit is 2 GiB", externalBytes);
    }
}

void readEntityFiles(MapFiles& files, const Source& source, const Path& map, const SiblingFiles& siblings) {
    std::set<std::string> seen;
    std::uint64_t total = 0;
    const std::vector<std::string> words = readPartitionList(files.lumps()[lump::entityPartitions].view());
    for (std::size_t word = 1; word < words.size(); ++word) {
        if (!isPartitionName(words[word]) || !seen.insert(words[word]).second) {
            continue;
        }
        const Path name = siblings.find(entityFilePath(map, words[word]));
        total += source.sizeOf(name);
        if (total > mostRecords(lump::entities)) {
            throw Error(fmt::format("the map's .ent files exceed their limit of {} bytes",
                                    mostRecords(lump::entities)))
                .inFile(source.pathOf(name));
        }
        files.entityFiles.push_back({words[word], source.contains(name)
                                                      ? std::optional(readWhole(source.open(name)))
                                                      : std::nullopt});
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
    return externalLumpsIn(localFiles(), map);
}

std::vector<Path> siblingsOfMap(const Path& map) {
    return siblingsOfMapIn(localFiles(), map);
}

Path locationOfMap(const Path& map) {
    return locationOfMapIn(localFiles(), map);
}

MapFiles readMapFiles(const File& bsp) {
    return readMapFiles(localFiles(), bsp.path());
}

MapFiles readMapFiles(const Source& source, const Path& name) {
    const File bsp = source.open(name);
    const Directory directory =
        readDirectory(bsp.read(0, std::min<std::uint64_t>(bsp.size(), directorySize), "the directory"));
    const Path map = locationOfMapIn(source, name);
    const SiblingFiles siblings = source.siblingsOf(map);
    const std::vector<Path> lumpFiles = lumpFilePaths(map, siblings);
    refusePastLimits(source, bsp, directory, lumpFiles);
    MapFiles files{.path = source.pathOf(map),
                   .bsp = readWhole(bsp),
                   .directory = directory,
                   .saver = source.saverOf(map)};
    for (std::size_t index = 0; index < lump::count; ++index) {
        if (source.contains(lumpFiles[index])) {
            files.externalLumps.emplace(index, readWhole(source.open(lumpFiles[index])));
        }
    }
    refuseIfCutOff(files);
    readEntityFiles(files, source, map, siblings);
    return files;
}

} // namespace trestle::titanfall
