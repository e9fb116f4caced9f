#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/editing/edit_json.h"
#include "core/editing/names_file.h"
#include "core/editing/recovery.h"
#include "formats/all_formats.h"
#include "formats/exchange/bps.h"
#include "formats/exchange/csv.h"
#include "formats/exchange/table_import.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/fuzz_target.h"
#include "tests/robustness/random_edits.h"

// The files that hold changes to a level of any game.
namespace trestle::test {
namespace {

constexpr std::array changedSamples{"ratchet/rac1_level.wad", "titanfall/hollow_v37.bsp", "totem/LVL_1.DGC"};

const Snapshot& changedSample(std::size_t number) {
    static std::array<Snapshot, changedSamples.size()> opened;
    Snapshot& level = opened.at(number % opened.size());
    if (!level) {
        level = allFormats().open(samplePath(changedSamples.at(number % opened.size())));
    }
    return level;
}

/// The number of its level picks the sample.
bool runRecovery(ByteView input) {
    const Scratch scratch;
    Snapshot level;
    const bool replayed = succeeds([&] {
        const Recovery recovery = readRecovery(scratch.write("recovery.json", input));
        level = changedSample(recovery.level.value_or(0));
        for (const Recovery::Step& step : recovery.steps) {
            level = applyEdits(level, editsFromJson(*level, step.edits)).snapshot;
        }
    });
    if (Dice dice(checksum(input)); replayed && dice.oneIn(3)) {
        exerciseEdited(*level, dice);
    }
    return replayed;
}

std::vector<Bytes> recoverySeeds() {
    const Scratch scratch;
    std::vector<Bytes> seeds;
    const auto add = [&](int sample, const std::string& edits) {
        writeRecovery(scratch.path("seed"), {.file = "level", .level = sample, .steps = {{"Edit", edits}}});
        seeds.push_back(contentOf(scratch.path("seed")));
    };
    add(0, R"([{"op":"rotate","where":"uid<3","by":[0,0,90],"pivot":[1,2,3]}])");
    add(0,
        R"([{"op":"set","ids":["tie/1"],"properties":{"position.z":"4.5","ambient_colors.2":"#102030"}}])");
    add(1,
        R"([{"op":"scale","ids":["tricoll/0"],"by":[2,2,2]},{"op":"move","ids":["tricoll/1/vertex/2"],"by":[0,0,2]}])");
    Dice dice(1);
    for (int sample = 0; seeds.size() < 36; sample = (sample + 1) % 3) {
        const Snapshot& level = changedSample(sample);
        succeeds([&] {
            const std::string edits = editsToJson(*level, randomCommand(*level, {}, Values::Ordinary, dice));
            if (edits.size() < 2000 && applyEdits(level, editsFromJson(*level, edits)).snapshot != level) {
                add(sample, edits);
            }
        });
    }
    return seeds;
}

/// The table is offered to each sample in turn.
bool runTable(ByteView input) {
    const Scratch scratch;
    const Path table = scratch.write("table.csv", input);
    for (std::size_t sample = 0; sample < changedSamples.size(); ++sample) {
        Snapshot level = changedSample(sample);
        if (succeeds([&] { level = applyEdits(level, exchange::readTable(*level, table).edits).snapshot; })) {
            if (Dice dice(checksum(input)); level != changedSample(sample) && dice.oneIn(8)) {
                exerciseEdited(*level, dice);
            }
            return true;
        }
    }
    return false;
}

std::vector<Bytes> tableSeeds() {
    using namespace std::string_view_literals;
    std::vector<Bytes> seeds;
    for (std::size_t sample = 0; sample < changedSamples.size(); ++sample) {
        const Document& level = *changedSample(sample);
        for (std::uint32_t kind = 0; kind < level.kinds().size(); ++kind) {
            std::vector<Handle> objects = allOfKind(level, kind);
            objects.resize(std::min<std::size_t>(objects.size(), 2));
            if (!objects.empty()) {
                append(seeds.emplace_back(), asBytes(exchange::objectsAsCsv(level, kind, objects)));
            }
        }
    }
    const std::string tieClass =
        changedSample(0)->keyText(changedSample(0)->parent(findObject(*changedSample(0), "tie/0")));
    append(seeds.emplace_back(), asBytes("\xEF\xBB\xBFID;class;position.x;\"scale.y\"\r\ntie/1;;1,5;2\r\n;" +
                                         tieClass + ";3;0,5\r\n"));
    append(seeds.emplace_back(), asBytes("\xFF\xFEi\0d\0\t\0u\0i\0d\0\n\0t\0i\0e\0/\0"
                                         "0\0\t\0"
                                         "7\0"
                                         "7\0"
                                         "7\0"sv));
    return seeds;
}

constexpr const char* patchedSample = "ratchet/rac1_tie_class.bin";

/// Whether a patch would, within its rights, keep the disk busy for long.
bool makesALargeFile(ByteView patch) {
    std::size_t place = 4;
    std::size_t digits = 0;
    // The second number is the result's size, at seven bits a byte.
    for (int ended = 0; ended < 2 && place < patch.size(); ++place) {
        digits += ended;
        ended += patch[place] >> 7;
    }
    return digits == 4 || digits == 5;
}

/// The input is taken as a patch, whose own checksum is put right, and at times as a change to make one of.
bool runPatch(ByteView input) {
    const Scratch scratch;
    const Path source = samplePath(patchedSample);
    const auto applyTo = [&](const Path& patch) {
        exchange::applyPatch(allFormats(), source, patch, scratch.path("result"), Progress::unwatched());
    };
    if (Dice dice(checksum(input)); dice.oneIn(8)) {
        const Path made = scratch.path(dice.oneIn(2) ? "made.bps" : "made.xdelta");
        Bytes changed = contentOf(source);
        changed.insert(changed.begin() + static_cast<std::ptrdiff_t>(dice.below(changed.size())),
                       input.begin(), input.end());
        changed.resize(changed.size() - dice.below(2) * dice.below(changed.size()));
        if (succeeds([&] {
                exchange::createPatch(allFormats(), source, scratch.write("changed", changed), made,
                                      Progress::unwatched());
            })) {
            applyTo(made);
            requirePromise(contentOf(scratch.path("result")) == changed,
                           "a patch makes what it was made from");
        }
    }
    Bytes patch(input.begin(), input.end() - std::min<std::ptrdiff_t>(std::ssize(input), 4));
    append<std::uint32_t>(patch, checksum(patch));
    const bool applied =
        !makesALargeFile(patch) && succeeds([&] { applyTo(scratch.write("patch.bps", patch)); });
    requirePromise(!fileExists(scratch.path("result.trestle-new")), "a patch leaves nothing half written");
    return applied;
}

std::vector<Bytes> patchesOfSample(const char* name) {
    const Scratch scratch;
    std::vector<Bytes> seeds;
    Bytes changed = contentOf(samplePath(patchedSample));
    for (const std::ptrdiff_t step : {1, 2, 3}) {
        changed.at(3000 * step) ^= 0xFF;
        std::rotate(changed.begin() + 9000, changed.begin() + 9000 + 500 * step, changed.end());
        changed.resize(changed.size() + 1000 * step, static_cast<std::uint8_t>(step));
        exchange::createPatch(allFormats(), samplePath(patchedSample), scratch.write("changed", changed),
                              scratch.path(name), Progress::unwatched());
        seeds.push_back(contentOf(scratch.path(name)));
    }
    return seeds;
}

bool runVcdiff(ByteView input) {
    const Scratch scratch;
    // A window may rightly ask for 64 MiB, again and again, so a result is cut short.
    setBeforeWriteHook([writes = 0]() mutable {
        if (++writes > 12) {
            fail("the result is long enough");
        }
    });
    const bool applied = succeeds([&] {
        exchange::applyPatch(allFormats(), samplePath(patchedSample), scratch.write("patch.xdelta", input),
                             scratch.path("result"), Progress::unwatched());
    });
    setBeforeWriteHook({});
    requirePromise(!fileExists(scratch.path("result.trestle-new")), "a patch leaves nothing half written");
    return applied;
}

std::vector<Bytes> vcdiffSeeds() {
    std::vector<Bytes> seeds = patchesOfSample("seed.xdelta");
    seeds.push_back(contentOf(samplePath("patches/tie_class.xdelta")));
    return seeds;
}

bool runNames(ByteView input) {
    const Scratch scratch;
    std::vector<StoredName> names;
    if (!succeeds([&] { names = readNamesFile(scratch.write("a.trestle-names", input)); })) {
        return false;
    }
    writeNamesFile(scratch.path("b.trestle-names"), names);
    requirePromise(readNamesFile(scratch.path("b.trestle-names")) == names,
                   "names are written as they were read");
    return true;
}

std::vector<Bytes> namesSeeds() {
    const ByteView text =
        asBytes(R"({"version": 1, "names": [{"kind":"tie-class","key":"259","name":"Pillar \u00e9"},
        {"level":3,"kind":"shrub","key":"12","name":"Oak","position":[96.5,80.0,31.25],"among":140}]})");
    return {Bytes(text.begin(), text.end())};
}

} // namespace

std::vector<FuzzTarget> exchangeTargets() {
    return {{"table", runTable, tableSeeds},
            {"patch", runPatch, [] { return patchesOfSample("seed.bps"); }},
            {"vcdiff", runVcdiff, vcdiffSeeds},
            {"names", runNames, namesSeeds},
            {"recovery", runRecovery, recoverySeeds}};
}

} // namespace trestle::test
