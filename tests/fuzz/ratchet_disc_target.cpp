#include "core/editing/command.h"
#include "core/sources/iso9660.h"
#include "formats/all_formats.h"
#include "formats/ratchet/disc/level_backup.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/fuzz_target.h"

// An image is mostly zeros, so an input is a count, that many sectors behind their numbers, and then the side
// file, whose checksum is put right.
namespace trestle::test {
namespace {

using namespace ratchet;

constexpr std::size_t numberedSectorSize = 4 + sectorSize;
constexpr std::uint32_t mostSectors = 2048;

std::size_t sectorsIn(ByteView input) {
    return input.size() < 4 ? 0
                            : std::min<std::size_t>(loadUnchecked<std::uint32_t>(input.data()),
                                                    (input.size() - 4) / numberedSectorSize);
}

Path writeImage(const Scratch& scratch, ByteView input) {
    File image(scratch.path("disc.iso"), File::Mode::Create);
    std::size_t offset = 4;
    for (std::size_t left = sectorsIn(input); left > 0; --left, offset += numberedSectorSize) {
        image.write(loadUnchecked<std::uint32_t>(&input[offset]) % mostSectors * sectorSize,
                    input.subspan(offset + 4, sectorSize));
    }
    if (offset + 4 <= input.size()) {
        Bytes side(input.begin() + static_cast<std::ptrdiff_t>(offset), input.end() - 4);
        append<std::uint32_t>(side, checksum(side));
        File(discBackupPath(image.path()), File::Mode::Create).write(0, side);
    }
    return image.path();
}

Bytes inputOfImage(const Path& path) {
    const File image(path);
    Bytes input(4);
    for (std::uint64_t offset = 0; offset < image.size(); offset += sectorSize) {
        if (const Bytes sector = image.read(offset, sectorSize, "sector");
            sector != Bytes(sectorSize) || offset + sectorSize == image.size()) {
            append<std::uint32_t>(input, offset / sectorSize);
            append(input, sector);
        }
    }
    store<std::uint32_t>(input, 0, input.size() / numberedSectorSize);
    if (fileExists(discBackupPath(path))) {
        append(input, contentOf(discBackupPath(path)));
    }
    return input;
}

/// Some dozens of copies outgrow the level's sectors.
Snapshot withTieCopies(const Snapshot& level, std::size_t copies) {
    std::vector<Handle> ties = level->objects(0);
    ties.resize(std::min<std::size_t>(ties.size(), 1));
    std::vector<Edit> edits{KeepCollision{}};
    for (std::size_t copy = 1; copy <= copies; ++copy) {
        const auto step = static_cast<double>(copy);
        edits.emplace_back(Duplicate{ties, {std::sin(step), std::cos(step), std::sqrt(step)}});
    }
    return applyEdits(level, edits).snapshot;
}

void saveInPlaceAndRestore(const Path& path, int number, Dice& dice) {
    const Snapshot level = openOrRefuse(path, number);
    const bool first = !fileExists(discBackupPath(path));
    const Bytes before = first ? contentOf(path) : Bytes();
    const std::size_t copies = dice.oneIn(3) ? 200 : 1;
    Snapshot edited;
    if (!level ||
        !succeeds([&] { (edited = withTieCopies(level, copies))->save(path, {}, Progress::unwatched()); })) {
        return;
    }
    requirePromise(allFormats().open(path, number)->objects(0).size() == edited->objects(0).size(),
                   "a saved disc has the edit");
    if (first && fileExists(discBackupPath(path))) {
        allFormats().restore(path);
        requirePromise(sameBytes(contentOf(path), before), "a restore gives the image back");
    }
}

bool runDisc(ByteView input) {
    Dice dice(checksum(input));
    const Scratch scratch;
    const Path path = writeImage(scratch, input);
    std::optional<Container> disc;
    if (!succeeds([&] { disc = allFormats().container(path); }) || !disc || disc->levels.empty()) {
        return false;
    }
    if (allFormats().canRestore(path) && !dice.oneIn(3)) {
        succeeds([&] { allFormats().original(path); });
        succeeds([&] { allFormats().restore(path); });
    } else if (dice.oneIn(8)) {
        succeeds([&] { allFormats().verify(path); });
    } else if (dice.oneIn(2)) {
        saveInPlaceAndRestore(path, dice.pick(disc->levels).number, dice);
    } else {
        openOrRefuse(path, dice.pick(disc->levels).number);
    }
    return true;
}

/// A sequel's sample, and RAC1's with less in it: as it is, and after each sort of save.
std::vector<Bytes> discSeeds() {
    const Scratch scratch;
    const Path path = scratch.copy(samplePath("ratchet/rac1_disc.iso"));
    File image(path, File::Mode::Update);
    const DiscContents contents = readDiscContents(image);
    for (DiscLevel level : contents.levels) {
        for (const std::size_t part :
             {level.slot == contents.levels.front().slot ? palPart : dataPart, palPart}) {
            image.write(level.extents[part].start * sectorSize, Bytes(level.extents[part].size * sectorSize));
            level.extents[part] = {};
        }
        writeLevelExtents(image, level, level.extents);
    }
    std::vector<Bytes> seeds{inputOfImage(path), inputOfImage(samplePath("ratchet/rac2_disc.iso"))};
    for (const std::size_t copies : {1, 200}) {
        withTieCopies(allFormats().open(path, contents.levels.front().number), copies)
            ->save(path, {}, Progress::unwatched());
        seeds.push_back(inputOfImage(path));
    }
    return seeds;
}

std::vector<Region> discRegions(ByteView input) {
    std::vector<Region> regions;
    std::size_t offset = 4;
    for (std::size_t left = sectorsIn(input); left > 0; --left, offset += numberedSectorSize) {
        const auto number = loadUnchecked<std::uint32_t>(&input[offset]);
        const std::size_t start = offset + 4;
        regions.push_back({offset, numberedSectorSize});
        if (number >= 1000 && number < 1024) {
            // A sequel's table of contents.
            regions.insert(regions.end(), 20, {start, sectorSize});
        } else if (number == iso9660::descriptorSector) {
            regions.insert(regions.end(), 3, {start + iso9660::volumeSizeOffset % sectorSize, 4});
            regions.insert(regions.end(), 3, {start + 0x9C, 34});
        } else if (number == contentsSector + 5) {
            // The entries of the levels.
            regions.insert(regions.end(), 10, {start + 0xC8, 32});
        } else if (loadUnchecked<std::uint32_t>(&input[start + 4]) == 0x2434) {
            // A level's header.
            regions.insert(regions.end(), 15, {start, 40});
        }
    }
    regions.insert(regions.end(), 30, {offset + 0x10, 0x4C});
    regions.insert(regions.end(), 4, {offset, input.size()});
    return regions;
}

} // namespace

std::vector<FuzzTarget> ratchetDiscTargets() {
    return {{"disc", runDisc, discSeeds, discRegions}};
}

} // namespace trestle::test
