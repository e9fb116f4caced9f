#include "core/base/orientation.h"
#include "formats/ratchet/codec/level_data.h"
#include "formats/ratchet/tables/handles.h"
#include "tests/formats/ratchet/fixtures.h"
#include "tests/formats/ratchet/game_decompressor.h"
#include "tests/formats/ratchet/synthetic/dice.h"

namespace trestle::ratchet {
namespace {

ByteReader sectionOf(const Bytes& gameplay, Section section) {
    return readSection(gameplay, section).value_or(ByteReader({}, "absent section"));
}

/// Every section but those that follow from the ties holds what it held, at the same alignment.
void compareOtherSections(const Bytes& before, const Bytes& after) {
    std::map<std::size_t, std::size_t> fieldAt{{before.size(), 0}};
    for (std::size_t field = 0; field < gameplayHeaderSize; field += 4) {
        fieldAt[loadUnchecked<std::uint32_t>(&before[field])] = field;
    }
    fieldAt.erase(0);
    for (auto section = fieldAt.begin(); std::next(section) != fieldAt.end(); ++section) {
        const auto [start, field] = *section;
        const std::size_t size = std::next(section)->first - start;
        const std::size_t moved = loadUnchecked<std::uint32_t>(&after[field]);
        QCOMPARE(moved % 0x40, start % 0x40);
        const bool follows = field == 0x30 || field == 0x34 || field == 0x8C;
        QVERIFY(follows ||
                sameBytes(ByteView(before).subspan(start, size), ByteView(after).subspan(moved, size)));
    }
}

/// All that the game needs of a saved level.
void checkSaved(const Dissected& original, const Snapshot& level) {
    const Dissected saved(savedBytes(level));
    const std::vector<TieInstance> ties = tiesOf(level);
    OcclusionMappings mappings = readOcclusionMappings({original.occlusion, "range"});
    mappings.ties.clear();
    for (const Handle tie : level->objects(tieKind)) {
        mappings.ties.push_back(
            {stateOf(*level).occlusionBitOf(tie.key), stateOf(*level).ties()[tie.key].occlusionKey});
    }
    QVERIFY(readOcclusionMappings({saved.occlusion, "range"}) == mappings);
    for (std::size_t copy = 0; copy < 2; ++copy) {
        const Bytes& gameplay = saved.gameplay[copy];
        QVERIFY(decompressAsTheGame(saved.file.parts[ntscPart + copy].view).output == gameplay);
        QVERIFY(readTies(sectionOf(gameplay, Section::Ties)) == ties);
        QVERIFY(readClassList(sectionOf(gameplay, Section::TieClassList)) == classesInUse(ties));
        QVERIFY(readOcclusionMappings(sectionOf(gameplay, Section::OcclusionMappings)) == mappings);
        compareOtherSections(original.gameplay[copy], gameplay);
    }
    QVERIFY(sameBytes(saved.file.parts[dataPart].view, original.file.parts[dataPart].view));
    QCOMPARE(rulesOf(level), "");
}

Edit randomEdit(Dice& dice, const Snapshot& level) {
    const auto anyOf = [&](std::uint32_t kind) {
        const std::vector<Handle> objects = level->objects(kind);
        return objects[dice.below(objects.size())];
    };
    const Handle tieClass = anyOf(tieClassKind);
    const Vector3 spot{dice.between(0, 99), dice.between(0, 99), dice.between(0, 99)};
    if (level->objects(tieKind).empty()) {
        return Place{tieClass, spot};
    }
    const std::vector<Handle> ties{anyOf(tieKind), anyOf(tieKind), anyOf(tieKind)};
    const std::array<Edit, 8> edits{
        Place{tieClass, spot},
        Transform{ties, aboutPivot(rotationFromDegrees(spot.cast<double>()), {90, 90, 30})},
        Duplicate{ties, spot.cast<double>()},
        Delete{ties},
        Delete{ties},
        SetProperty{ties, "class", classNumberOf(tieClass)},
        SetProperty{ties, "lights", dice.below(0x10000)},
        Insert{tieKind, level->pack(ties[0]), tieHandle(dice.below(40))}};
    return edits[dice.below(edits.size())];
}

std::vector<Node> drawnNodesByObject(const Scene& scene) {
    std::vector<Node> nodes = scene.nodes;
    std::erase_if(nodes, [](const Node& node) { return !node.model; });
    std::ranges::stable_sort(nodes, {}, &Node::object);
    return nodes;
}

} // namespace

class SavingTest : public QObject {
    Q_OBJECT

    Snapshot level_ = openSample();
    Dissected original_ = dissectedSample();

private slots:
    void aMoveChangesOneNumberAndOneBit() {
        const Snapshot moved = edited(level_, SetProperty{{tieAt(level_, 7)}, "position.y", 5});
        Dissected expected = original_;
        const std::size_t record = 16 + 8 * (loadUnchecked<std::uint32_t>(original_.occlusion.data()) + 7);
        expected.poke<float>(Section::Ties, 16 + 7 * 0xE0 + 0x44, 5);
        expected.poke<std::int32_t>(Section::OcclusionMappings, record, 1023);
        store<std::int32_t>(expected.occlusion, record, 1023);
        const Dissected saved(savedBytes(moved));
        QVERIFY(saved.gameplay == expected.gameplay && saved.occlusion == expected.occlusion);
        checkSaved(original_, moved);
    }

    void otherEditsKeepTheOcclusionBit() {
        const Snapshot level = edited(level_, SetProperty{{tieAt(level_, 0)}, "occlusion_index", 5000});
        QCOMPARE(valueOf(openBytes(savedBytes(level)), tieAt(level_, 0), "occlusion_bit"), Value(15));
        checkSaved(original_, level);
    }

    void theClassListFollows() {
        std::vector<Handle> ties = level_->objects(tieKind);
        std::erase_if(ties, [&](Handle tie) { return level_->parent(tie) != classHandle(259); });
        const Snapshot without = edited(level_, Delete{ties});
        checkSaved(original_, without);
        const Bytes file = savedBytes(without);
        const Snapshot again = edited(openBytes(file), Place{classHandle(259), {1, 2, 3}});
        QCOMPARE(classesInUse(tiesOf(again)).back(), 259);
        checkSaved(Dissected(file), again);
    }

    void aLevelGrows() {
        const Snapshot grown = withCopies(level_, 600);
        const Dissected saved(savedBytes(grown));
        for (const std::size_t part : {ntscPart, palPart, occlusionPart}) {
            QVERIFY(saved.file.extents[part].size > original_.file.extents[part].size);
        }
        checkSaved(original_, grown);
        const test::Scratch scratch;
        const Report report = grown->save(scratch.path("grown.wad"), {}, Progress::unwatched());
        VERIFY_CONTAINS(report.sections.at(0).lines.at(0).c_str(), "grown by 600 ties");
    }

    void classDistancesAreSavedInTheCore() {
        const Dissected saved(savedBytes(edited(level_, SetProperty{{classHandle(483)}, "far", 77})));
        Bytes core = original_.core;
        store<float>(core, stateOf(*level_).findClass(483)->entry.coreOffset + 0x18, 77);
        const ByteReader stream =
            readDataBlock({saved.file.parts[dataPart].view, "data"}, DataBlock::CoreData);
        QVERIFY(decompressAsTheGame(stream.bytes()).output == core);
        Bytes index = original_.index;
        store<std::int32_t>(index, 0x88, stream.size());
        QVERIFY(saved.index == index);
        QVERIFY(sameBytes(saved.file.parts[ntscPart].view, original_.file.parts[ntscPart].view));
    }

    void aLooseClassTakesDistancesButNoTies() {
        const Snapshot loose = ratchetOnly().open(sample("rac1_tie_class.bin"));
        Bytes expected = test::contentOf(sample("rac1_tie_class.bin"));
        store<float>(expected, 0x10, 3);
        QVERIFY(savedBytes(edited(loose, SetProperty{{classHandle(259)}, "near", 3})) == expected);
        VERIFY_CONTAINS(test::errorOf([&] { edited(loose, Place{classHandle(259)}); }),
                        "no readable gameplay");
    }

    void blocksBehindAGrownOneMove() {
        const ByteReader before(original_.file.parts[dataPart].view, "data");
        const Bytes bytes =
            writeDataBlock(before.bytes(), DataBlock::CoreIndex, Bytes(original_.index.size() + 100, 7));
        for (const DataBlock block : {DataBlock::GsRam, DataBlock::CoreData}) {
            const ByteView after = readDataBlock({bytes, "data"}, block).bytes();
            QVERIFY(sameBytes(after, readDataBlock(before, block).bytes()));
            QCOMPARE((after.data() - bytes.data()) % 0x40, 0);
        }
    }

    void aRebuildEncodesTheSameContent() {
        const Dissected rebuilt(savedBytes(level_, {.rebuild = true}));
        QVERIFY(rebuilt.coreWithoutCollision() == original_.coreWithoutCollision() &&
                rebuilt.gameplay == original_.gameplay);
        for (const std::size_t part : {dataPart, ntscPart, palPart}) {
            QVERIFY(!sameBytes(rebuilt.file.parts[part].view, original_.file.parts[part].view));
        }
    }

    void bytesOutsideThePartsSurvive() {
        Bytes file = test::contentOf(sample("rac1_level.wad"));
        storeBytes(file, 0x100, asBytes("header"));
        append(file, asBytes("tail"));
        const Bytes saved = savedBytes(withCopies(openBytes(file), 300));
        QVERIFY(asText(saved).substr(0x100).starts_with("header") && asText(saved).ends_with("tail"));
    }

    void savingOverTheFileKeepsAWayBack() {
        const test::Scratch scratch;
        const Path path = scratch.copy(sample("rac1_level.wad"));
        const Snapshot level = ratchetOnly().open(path);
        const Bytes original = test::contentOf(path);
        saveTo(withCopies(level, 300), path);
        saveTo(level, path);
        QVERIFY(test::contentOf(path) == original);
        saveTo(withCopies(level, 1), path);
        QVERIFY(ratchetOnly().canRestore(path));
        ratchetOnly().restore(path);
        QVERIFY(test::contentOf(path) == original);
    }

    void randomEditsOverSeveralOpenings() {
        for (int seed = 0; seed < 12; ++seed) {
            Dice dice(seed);
            Bytes file = test::contentOf(sample("rac1_level.wad"));
            for (int opening = 0; opening < 3 && !QTest::currentTestFailed(); ++opening) {
                Snapshot level = openBytes(file);
                Scene scene = sceneOf(*level);
                for (int step = 0; step < 25; ++step) {
                    const Snapshot next = edited(level, randomEdit(dice, level));
                    next->updateScene(scene, level.get());
                    level = next;
                }
                // An added object's node is wherever there was room, so they are paired by object.
                const std::vector<Node> kept = drawnNodesByObject(scene);
                const std::vector<Node> rebuilt = drawnNodesByObject(sceneOf(*level));
                QCOMPARE(kept.size(), rebuilt.size());
                for (std::size_t place = 0; const Node& fresh : rebuilt) {
                    const Node& updated = kept[place++];
                    QVERIFY(updated.object == fresh.object);
                    QVERIFY((updated.model == fresh.model || !fresh.palette) &&
                            updated.transform.matrix() == fresh.transform.matrix());
                    QVERIFY(!fresh.palette || *updated.palette == *fresh.palette);
                }
                checkSaved(Dissected(file), level);
                file = savedBytes(level);
            }
        }
    }
};

TRESTLE_SUITE(SavingTest)

} // namespace trestle::ratchet

#include "saving_test.moc"
