#include "core/document/object_id.h"
#include "core/document/property_value.h"
#include "formats/ratchet/codec/level_data.h"
#include "formats/ratchet/tables/handles.h"
#include "tests/formats/ratchet/fixtures.h"
#include "tests/formats/ratchet/synthetic/dice.h"

namespace trestle::ratchet {
namespace {

constexpr std::size_t firstTie = listHeaderSize;

void requireFiniteScene(const Snapshot& level) {
    for (const Node& node : sceneOf(*level).nodes) {
        QVERIFY(node.model ? node.bounds().sizes().allFinite() : !node.object);
        QVERIFY(node.transform.inverse().matrix().allFinite());
        QVERIFY(node.sphere.centre.allFinite() && std::isfinite(node.sphere.radius));
    }
}

/// It opens with just these problems, is saved as it was, and still takes an edit.
void checkDamaged(const Bytes& file, const char* rules) {
    const Snapshot level = openBytes(file);
    QCOMPARE(rulesOf(level), rules);
    requireFiniteScene(level);
    QVERIFY(savedBytes(level) == file);
    const Snapshot moved = edited(level, moveBy(tieAt(level, 20), 1));
    const Snapshot reopened = openBytes(savedBytes(moved));
    QCOMPARE(tiesOf(reopened).size(), 40U);
    QVERIFY(tiesOf(reopened) == tiesOf(moved));
}

/// Everything that a user can ask of a level; only an edit may be refused. Counts those that are not.
void exercise(const Bytes& file, int& edits) {
    Snapshot level;
    if (!test::errorOf([&] { level = openBytes(file); }).isEmpty()) {
        return;
    }
    level->summary();
    rulesOf(level);
    requireFiniteScene(level);
    for (const std::uint32_t kind : {tieKind, tieClassKind}) {
        for (const Handle object : level->objects(kind)) {
            describeObject(*level, object, true);
        }
    }
    QVERIFY(savedBytes(level) == file);
    const auto attempt = [&](const std::function<Snapshot()>& edit) {
        edits += test::errorOf([&] { level = edit(); }).isEmpty() ? 1 : 0;
    };
    attempt([&] { return edited(level, Delete{{tieAt(level, 9)}}); });
    attempt([&] { return withCopies(level, 2); });
    attempt([&] { return edited(level, SetProperty{{classHandle(259)}, "mid", 33}); });
    QVERIFY(tiesOf(openBytes(savedBytes(level, {.rebuild = true}))) == tiesOf(level));
}

/// Whole words of telling values, or single bits, in `length` bytes from `start`.
void mutate(Dice& dice, Bytes& bytes, std::size_t start, std::size_t length) {
    constexpr std::array<std::uint32_t, 9> words{0,          1,          0x40,       0x1000,    0x7FFFFFFF,
                                                 0x80000000, 0xFFFFFFFF, 0x7F7FFFFF, 0x7F800000};
    for (int left = 1 + dice.below(6); left > 0; --left) {
        const std::size_t offset = start + dice.below(length);
        if (dice.below(2) == 0) {
            store<std::uint32_t>(bytes, offset / 4 * 4, words[dice.below(words.size())]);
        } else {
            bytes[offset] ^= 1 << dice.below(8);
        }
    }
}

} // namespace

class DamageTest : public QObject {
    Q_OBJECT

    const Bytes file_ = test::contentOf(sample("rac1_level.wad"));
    const std::size_t firstClass_ = stateOf(*openSample()).findClass(259)->entry.coreOffset;
    Dissected parts_ = dissectedSample();

    std::size_t startOf(std::size_t part) const { return parts_.file.extents[part].start * sectorSize; }

private slots:
    void init() { parts_ = dissectedSample(); }

    void aClass() {
        store<std::int32_t>(parts_.core, firstClass_ + 0x140, 1 << 30);
        checkDamaged(parts_.assembled(), "class-damaged");
        const Snapshot level = openBytes(parts_.assembled());
        const Scene scene = sceneOf(*level);
        QCOMPARE(scene.nodes[0].model, placeholderModel());
        QVERIFY(scene.nodes[39].model != placeholderModel());
        QVERIFY(valueOf(level, classHandle(259), "near").isNull());
        VERIFY_CONTAINS(test::errorOf([&] {
                            edited(level, SetProperty{{classHandle(259)}, "near", 1});
                        }),
                        "damaged");
    }

    void aTexture() {
        store<std::int16_t>(parts_.index, loadUnchecked<std::uint32_t>(&parts_.index[0x44]) + 4, 30000);
        checkDamaged(parts_.assembled(), "texture-damaged");
    }

    void aTableInsideTheHeader() {
        for (const auto& [table, rule] : {std::pair(CoreTable::TieClasses, "core-damaged"),
                                          {CoreTable::ShrubClasses, "class-damaged"},
                                          {CoreTable::TieTextures, "texture-damaged"}}) {
            parts_ = dissectedSample();
            store<std::int32_t>(parts_.index, static_cast<std::size_t>(table) + 4, 0x14);
            const std::vector<Problem> problems =
                openBytes(parts_.assembled())->problems(Progress::unwatched());
            const auto found = std::ranges::find(problems, rule, &Problem::rule);
            QVERIFY(found != problems.end());
            VERIFY_CONTAINS(QString::fromStdString(found->message), "table cannot start inside the header");
        }
    }

    void theCoreStream() {
        Bytes file = file_;
        file[startOf(dataPart) + loadUnchecked<std::uint32_t>(&file[startOf(dataPart) + 0x50])] = 'X';
        checkDamaged(file, "core-damaged");
        // The index still lists the textures of every table.
        const Snapshot level = openBytes(file);
        for (const char* id : {"texture/tie.5", "texture/terrain.1", "texture/shrub.0", "texture/moby.0"}) {
            QVERIFY(!level->picture(findObject(*level, id)));
        }
    }

    void oneGameplayCopy() {
        for (const std::size_t part : {ntscPart, palPart}) {
            Bytes file = file_;
            store<std::uint32_t>(file, startOf(part) + 3, 1 << 30);
            checkDamaged(file, "gameplay-damaged");
            const LevelFile saved = readLevelFile(share(savedBytes(withCopies(openBytes(file), 200))));
            QVERIFY(sameBytes(saved.parts[part].view, readLevelFile(share(file)).parts[part].view));
        }
    }

    void copiesThatDifferKeepTheirDifferences() {
        const std::size_t distance = parts_.offsetOf(1, Section::Ties) + firstTie + 4;
        store<std::int32_t>(parts_.gameplay[1], distance, 55);
        checkDamaged(parts_.assembled(), "copies-differ");
        const Dissected saved(
            savedBytes(edited(openBytes(parts_.assembled()), SetProperty{{tieHandle(0)}, "position.x", 4})));
        QCOMPARE(loadUnchecked<std::int32_t>(&saved.gameplay[1][distance]), 55);
        QCOMPARE(loadUnchecked<float>(&saved.gameplay[1][distance + 0x3C]), 4);

        store<std::int32_t>(parts_.gameplay[1], parts_.offsetOf(1, Section::Ties), 39);
        checkDamaged(parts_.assembled(), "copies-differ");
        QVERIFY(Dissected(savedBytes(withCopies(openBytes(parts_.assembled()), 1))).gameplay[1] ==
                parts_.gameplay[1]);
    }

    void mappingsOutOfLine() {
        const Snapshot sound = openSample();
        // The game then searches by key, and finds none for tie 0.
        parts_.poke<std::int32_t>(Section::Ties, firstTie + 0x0C, 7777);
        checkDamaged(parts_.assembled(), "mappings-disagree");
        const Snapshot saved =
            openBytes(savedBytes(edited(openBytes(parts_.assembled()), moveBy(tieHandle(2), 1))));
        QCOMPARE(valueOf(saved, tieHandle(0), "occlusion_bit"), Value(1023));
        QCOMPARE(valueOf(saved, tieHandle(1), "occlusion_bit"),
                 valueOf(sound, tieHandle(1), "occlusion_bit"));
        QCOMPARE(valueOf(saved, tieHandle(2), "occlusion_bit"), Value(1023));
    }

    void theOcclusionRange() {
        store<std::int32_t>(parts_.occlusion, 4, 3);
        checkDamaged(parts_.assembled(), "mappings-disagree");
        QVERIFY(Dissected(savedBytes(withCopies(openBytes(parts_.assembled()), 1))).occlusion ==
                parts_.occlusion);
        store<std::int32_t>(parts_.occlusion, 4, -3);
        checkDamaged(parts_.assembled(), "mappings-damaged");
    }

    void aLight() {
        parts_.poke<float>(Section::Lights, listHeaderSize, NAN);
        checkDamaged(parts_.assembled(), "section-damaged");
    }

    void anUnknownClass() {
        parts_.poke<std::int32_t>(Section::Ties, firstTie, 7);
        checkDamaged(parts_.assembled(), "class-unknown");
        const Snapshot level = openBytes(parts_.assembled());
        QVERIFY(!level->parent(tieHandle(0)));
        QCOMPARE(rulesOf(edited(level, SetProperty{{tieHandle(0)}, "class", 483})), "");
    }

    void aMatrix() {
        for (const std::size_t offset : {0x10, 0x44}) {
            init();
            parts_.poke<float>(Section::Ties, firstTie + offset, NAN);
            checkDamaged(parts_.assembled(), "matrix-unusable");
            const Snapshot level = openBytes(parts_.assembled());
            QVERIFY(level->summary().bounds.sizes().allFinite());
            QCOMPARE(rulesOf(edited(level, Fix{"matrix-unusable", tieHandle(0)})), "");
        }
    }

    void aSplitRun() {
        parts_.poke<std::int32_t>(Section::Ties, firstTie + 39 * tieInstanceSize(), 259);
        checkDamaged(parts_.assembled(), "class-run-split");
        const Snapshot level = openBytes(parts_.assembled());
        const Snapshot fixed = edited(level, Fix{"class-run-split", tieHandle(39)});
        QCOMPARE(fixed->changedSince(*level), std::vector{Handle()});
        const Snapshot reopened = openBytes(savedBytes(fixed));
        QCOMPARE(rulesOf(reopened), "");
        QCOMPARE(valueOf(reopened, findObject(*reopened, idOf(*fixed, tieHandle(39))), "occlusion_bit"),
                 valueOf(level, tieHandle(39), "occlusion_bit"));
    }

    void aRepeatedUid() {
        parts_.poke<std::int32_t>(Section::Ties, firstTie + tieInstanceSize() + 0xD4, 86);
        checkDamaged(parts_.assembled(), "uid-repeated");
        const Snapshot level = openBytes(parts_.assembled());
        const Snapshot back = edited(edited(level, Delete{{tieHandle(1)}}),
                                     Insert{tieKind, level->pack(tieHandle(1)), tieHandle(1)});
        QVERIFY(back->changedSince(*level).empty());
    }

    void aClassThatTheGameSkips() {
        parts_.core[firstClass_ + 0x24] = 8;
        const Scene scene = sceneOf(*openBytes(parts_.assembled()));
        QVERIFY(scene.nodes[0].skippedByGame && !scene.nodes[39].skippedByGame);
    }

    void mutations() {
        const Dissected sound = parts_;
        const int runs = std::max(qEnvironmentVariableIntValue("TRESTLE_MUTATION_RUNS"), 40);
        int edits = 0;
        for (int seed = 0; seed < runs && !QTest::currentTestFailed(); ++seed) {
            Dice dice(seed);
            parts_ = sound;
            mutate(dice, parts_.core, firstClass_, seed % 2 == 0 ? 0x80 : 0x700);
            mutate(dice, parts_.index, 0, seed % 3 == 0 ? 0x100 : 0x400);
            exercise(parts_.assembled(), edits);

            parts_ = sound;
            for (const Section section :
                 {Section::Ties, Section::TieClassList, Section::OcclusionMappings, Section::Lights}) {
                mutate(dice, parts_.gameplay[seed % 2], sound.offsetOf(seed % 2, section), 0x100);
            }
            exercise(parts_.assembled(), edits);

            parts_ = sound;
            mutate(dice, parts_.gameplay[seed % 2], 0, gameplayHeaderSize);
            exercise(parts_.assembled(), edits);

            Bytes file = file_;
            mutate(dice, file, seed % 5 < 4 ? startOf(seed % 5) : 0, levelDataHeaderSize());
            exercise(file, edits);
        }
        // Of three edits to each of four files.
        QVERIFY2(edits > 4 * runs, qPrintable(QString::number(edits)));
    }
};

TRESTLE_SUITE(DamageTest)

} // namespace trestle::ratchet

#include "damage_test.moc"
