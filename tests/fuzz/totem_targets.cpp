#include "core/base/orientation.h"
#include "core/editing/command.h"
#include "formats/all_formats.h"
#include "formats/totem/codec/archive.h"
#include "formats/totem/codec/surface.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/fuzz_target.h"
#include "tests/support/gamecube_writer.h"

namespace trestle::test {
namespace {

using totem::Archive;
using totem::ArchiveEntry;

constexpr std::array totemSamples{std::pair("totem/LVL_1.DGC", "totem/LVL_1.NGC"),
                                  std::pair("totem/LVL_2.DPS", "totem/LVL_2.NPS")};

/// An input is a data file, and then as much of a name file as is less than a sector.
ByteView dataFileIn(ByteView input) {
    return input.first(input.size() - input.size() % totem::sectorBytes);
}

bool runArchive(ByteView input) {
    const Scratch scratch;
    scratch.write("level.NGC", input.subspan(dataFileIn(input).size()));
    return exerciseFile(scratch, scratch.write("level.DGC", dataFileIn(input)), input);
}

/// One chunk, with all records but the other surfaces.
Bytes withOneSurface(ByteView data, const Archive& archive, const ArchiveEntry& surface) {
    Bytes bytes(data.begin(), data.begin() + totem::sectorBytes + 4);
    std::uint32_t count = 0;
    for (const ArchiveEntry& entry : archive.entries) {
        if (entry.type != totem::surfaceType || &entry == &surface) {
            append(bytes, data.subspan(entry.offset - totem::recordHeaderBytes,
                                       entry.size + totem::recordHeaderBytes));
            ++count;
        }
    }
    padTo(bytes, totem::sectorBytes);
    store<std::uint32_t>(bytes, totem::sectorBytes, count, archive.order);
    store<std::uint32_t>(bytes, totem::chunkSizeOffset, bytes.size() - totem::sectorBytes, archive.order);
    return bytes;
}

std::vector<Bytes> seedForEachSurface(bool asArchive) {
    std::vector<Bytes> seeds;
    for (const auto& [dataFile, nameFile] : totemSamples) {
        const Bytes data = contentOf(samplePath(dataFile));
        const Archive archive = totem::readArchive(data, std::endian::big);
        for (const ArchiveEntry& entry : archive.entries) {
            if (entry.type == totem::surfaceType && asArchive) {
                append(seeds.emplace_back(withOneSurface(data, archive, entry)),
                       ByteView(contentOf(samplePath(nameFile))).first(totem::sectorBytes - 1));
            } else if (entry.type == totem::surfaceType) {
                append(seeds.emplace_back(), ByteView(data).subspan(entry.offset, entry.size));
            }
        }
    }
    return seeds;
}

std::vector<Region> archiveRegions(ByteView input) {
    const Archive archive = totem::readArchive(dataFileIn(input), std::endian::big);
    std::vector<Region> regions{{totem::chunkSizeOffset, 4, archive.order},
                                {totem::sectorBytes, 20, archive.order}};
    regions.insert(regions.end(), 4, {dataFileIn(input).size(), input.size() - dataFileIn(input).size()});
    for (const ArchiveEntry& entry : archive.entries) {
        regions.insert(regions.end(), entry.size < 200 ? 2 : 6, {entry.offset, entry.size, archive.order});
        regions.push_back({entry.offset - totem::recordHeaderBytes, totem::recordHeaderBytes, archive.order});
    }
    return regions;
}

bool runSurface(ByteView input) {
    const Scratch scratch;
    return exerciseFile(scratch, scratch.write("loose.TSURFACE", input), input);
}

/// The header, each array behind its count, and the grid's fields at the end.
std::vector<Region> surfaceRegions(ByteView input) {
    const bool big = input.size() > totem::objectHeaderBytes && input[totem::objectClassOffset] == 0;
    const std::endian order = big ? std::endian::big : std::endian::little;
    const totem::Surface surface = totem::readSurface(input, order);
    const std::size_t barrier = surface.wide ? 32 : 24;
    std::vector<std::size_t> sizes{totem::objectHeaderBytes - 4,   12 * surface.vertices.size(),
                                   barrier * surface.walls.size(), barrier * surface.ledges.size(),
                                   140 * surface.patches.size(),   8 * surface.curves.size(),
                                   12 * surface.normals.size()};
    if (const auto& tail = surface.tail) {
        sizes.insert(sizes.end(),
                     {totem::patchBoundsBytes(tail->wide) * tail->bounds.size(), 2 * tail->zones.size(),
                      (tail->wide ? 32 : 24) * tail->wallTree.size() + 1});
        if (const auto& grid = tail->grid) {
            sizes.insert(sizes.end(),
                         {6 * grid->cells.size(), 2 * grid->patches.size(), grid->scratch.size(), 84});
        }
    }
    std::vector<Region> regions;
    std::size_t offset = 0;
    for (const std::size_t size : sizes) {
        regions.push_back({offset, 4 + size, order});
        offset += 4 + size;
    }
    regions.push_back({offset, input.size(), order});
    return regions;
}

/// An input is the header's three words on the file table, and then the table.
bool runFileTable(ByteView input) {
    static const Bytes sample = contentOf(writeSampleGameCubeDisc(Scratch().path("disc.iso"), 0));
    const Scratch scratch;
    const Path image = scratch.write("disc.iso", sample);
    const std::size_t words = std::min<std::size_t>(input.size(), 12);
    File(image, File::Mode::Update).write(0x424, input.first(words));
    File(image, File::Mode::Update).write(gameCubeTableOffset, input.subspan(words));
    const Bytes before = contentOf(image);
    std::vector<Path> levels;
    if (!succeeds([&] { levels = allFormats().entries(image).value(); })) {
        return false;
    }
    Dice dice(checksum(input));
    const Snapshot level = !levels.empty() && dice.oneIn(8) ? openOrRefuse(dice.pick(levels)) : nullptr;
    if (level && !level->objects(0).empty()) {
        const Edit edit = dice.oneIn(2) ? Edit(Duplicate{{level->objects(0).front()}})
                                        : Transform{{level->objects(0).front()}, translationBy({0, 1, 0})};
        if (succeeds([&] {
                applyEdits(level, {&edit, 1}).snapshot->save(image, {}, Progress::unwatched());
            })) {
            allFormats().entries(image);
            allFormats().restore(image);
        }
        requirePromise(contentOf(image) == before, "a disc is restored, or was not written");
    }
    return true;
}

std::vector<Bytes> fileTableSeeds() {
    const Bytes image = contentOf(writeSampleGameCubeDisc(Scratch().path("disc.iso"), 0));
    Bytes seed(&image[0x424], &image[0x430]);
    append(seed, ByteView(image).subspan(gameCubeTableOffset,
                                         loadUnchecked<std::uint32_t>(&image[0x428], std::endian::big)));
    return {seed};
}

std::vector<Region> fileTableRegions(ByteView input) {
    std::vector<Region> regions;
    for (std::size_t offset = 0; offset < input.size(); offset += 12) {
        regions.push_back({offset, 12, std::endian::big});
    }
    return regions;
}

} // namespace

std::vector<FuzzTarget> totemTargets() {
    return {{"archive", runArchive, [] { return seedForEachSurface(true); }, archiveRegions},
            {"surface", runSurface, [] { return seedForEachSurface(false); }, surfaceRegions},
            {"file-table", runFileTable, fileTableSeeds, fileTableRegions}};
}

} // namespace trestle::test
