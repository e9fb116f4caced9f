#include "core/sources/iso9660.h"
#include "formats/ratchet/codec/disc_contents.h"
#include "formats/ratchet/codec/level_data.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/wad.h"
#include "formats/ratchet/scenery/scenery.h"
#include "formats/ratchet/tables/handles.h"
#include "tests/formats/ratchet/sequel_fixtures.h"
#include "tests/support/geometry_totals.h"

namespace trestle::ratchet {
namespace {

/// By uid, which outlasts renumbering.
std::vector<std::vector<std::int32_t>> tieGroupsOf(const Snapshot& level) {
    std::vector<std::vector<std::int32_t>> groups;
    const Groups stored = gameplayOf(level).tieLists.groups.value_or(Groups());
    for (const std::vector<std::uint16_t>& members : stored.members) {
        groups.emplace_back();
        for (const std::uint16_t place : members) {
            groups.back().push_back(gameplayOf(level).ties.at(place).uid);
        }
    }
    return groups;
}

/// The RAC3 sample's sections and blocks, where the notes and Wrench say that Deadlocked has them.
Bytes asDeadlocked(const OpenedLevel& level) {
    const ByteView gameplay = level.shownGameplay().bytes;
    std::array<Bytes, 2> files{Bytes(0x40), Bytes(0x80)};
    using Move = std::tuple<Section, std::size_t, std::size_t>;
    for (const auto& [section, file, field] : {Move{Section::Lights, 0, 0x00},
                                               {Section::Ties, 0, 0x08},
                                               {Section::Shrubs, 0, 0x14},
                                               {Section::TieColors, 0, 0x20},
                                               {Section::Settings, 1, 0x00}}) {
        store<std::int32_t>(files[file], field, files[file].size());
        append(files[file], readSection(gameplay, section, level.game).value_or(ByteReader({}, "")).bytes());
    }
    store<std::int32_t>(files[1], 0x30, files[1].size());
    WordRecord<0x70> moby;
    moby.set<std::int32_t>(0x10, 4321);
    moby.set<float>(0x28, 99);
    moby.set<std::int32_t>(0x50, -1);
    append(files[1], writeWordRecords(std::vector{moby}, 0x70));
    const ByteReader old(level.parts[dataPart].view, "data");
    const std::array streams{compressWad(files[0]), compressWad(files[1])};
    Bytes data(0x80);
    using Block = std::pair<std::size_t, ByteView>;
    for (const auto& [field, content] : {Block{0x10, level.core.index().bytes()},
                                         {0x18, level.core.gsRam().bytes()},
                                         {0x50, readDataBlock(old, DataBlock::CoreData, level.game).bytes()},
                                         {0x58, streams[0]},
                                         {0x60, streams[1]}}) {
        writeRange(data, field, {std::ssize(data), std::ssize(content)});
        append(data, content);
    }
    Bytes file(2 * sectorSize);
    store<std::int32_t>(file, 0, 0xC68);
    appendAsRange(file, 0x18, data);
    return file;
}

} // namespace

class SequelsTest : public QObject {
    Q_OBJECT

    Snapshot level_ = ratchetOnly().open(sample("rac2_level.wad"));

private slots:
    void thePopulatedLevelsAreCleanAndSaveUnchanged() {
        for (const char* name : {"populated_rac1.wad", "populated_rac3.wad", "populated_rac4.wad"}) {
            const Snapshot level = ratchetOnly().open(sample(name));
            QCOMPARE(allRulesOf(level), "");
            QVERIFY(level->verify(Progress::unwatched()).disagreements.empty());
            QCOMPARE(stateOf(*level).opened().scenery().terrain.size(), 16U);
            QVERIFY(savedBytes(level) == test::contentOf(sample(name)));
        }
    }

    void theLastCoreOffsetsMoveWithTheirBlocks() {
        const Snapshot level = ratchetOnly().open(sample("populated_rac3.wad"));
        const Snapshot saved = openBytes(savedBytes(
            edited(level, Duplicate{level->objects(tieKind), {200, 0, 0}}, BakedCollision::Follows)));
        const OpenedCore& before = stateOf(*level).opened().core;
        const OpenedCore& after = stateOf(*saved).opened().core;
        for (const std::int64_t field : {0xB0, 0xB4, 0xB8}) {
            const auto from = before.index().read<std::int32_t>(field, "offset");
            const auto to = after.index().read<std::int32_t>(field, "offset");
            QVERIFY(to > from && !before.blockAt(from, "block").bytes().empty());
            QVERIFY(sameBytes(before.blockAt(from, "block").bytes(), after.blockAt(to, "block").bytes()));
        }
    }

    void deadlockedsIndexOffsetStaysWhenTheCoreMoves() {
        const Snapshot level = ratchetOnly().open(sample("populated_rac4.wad"));
        const OpenedCore& core = stateOf(*level).opened().core;
        CoreEditor editor(*core.bytes, core.index().bytes(), {}, core.game);
        editor.insert(1, Bytes(0x100));
        QCOMPARE(loadUnchecked<std::int32_t>(&editor.index[0xB4]),
                 core.index().read<std::int32_t>(0xB4, "offset"));
        QCOMPARE(loadUnchecked<std::int32_t>(&editor.index[0x14]),
                 core.index().read<std::int32_t>(0x14, "offset") + 0x100);
    }

    void groupsAndColoursFollowRenumbering() {
        const std::vector<TieInstance>& before = gameplayOf(level_).ties;
        Snapshot level = edited(level_, Delete{{tieAt(level_, 1), tieAt(level_, 4), tieAt(level_, 6),
                                                findObject(*level_, "shrub/1")}});
        level = edited(level, Duplicate{{tieAt(level, 0)}, {0, 0, 1}});
        const Snapshot saved = openBytes(savedBytes(level));
        QCOMPARE(rulesOf(saved), "");
        auto groups = tieGroupsOf(level_);
        for (std::vector<std::int32_t>& members : groups) {
            std::erase_if(members,
                          [&](std::int32_t uid) { return uid == before[4].uid || uid == before[6].uid; });
        }
        QCOMPARE(tieGroupsOf(saved), groups);
        QCOMPARE(gameplayOf(saved).shrubLists.groups.value_or(Groups()).members.at(0),
                 (std::vector<std::uint16_t>{0, 1}));
        QCOMPARE(gameplayOf(saved).ties.size(), before.size() - 2);
        for (const TieInstance& tie : gameplayOf(saved).ties) {
            const auto old = std::ranges::find(before, tie.uid, &TieInstance::uid);
            QVERIFY(tie.colors == (old != before.end() ? *old : before[0]).colors);
        }
    }

    void aPlacedOrReclassedTieGetsColoursForItsClass() {
        const std::int32_t last = gameplayOf(level_).ties.back().classNumber;
        Snapshot level = edited(level_, Place{classHandle(last), {90, 90, 34}});
        level = openBytes(savedBytes(edited(level, SetProperty{{tieAt(level, 0)}, "class", last})));
        QCOMPARE(rulesOf(level), "");
        QCOMPARE(std::ranges::count_if(gameplayOf(level).ties,
                                       [](const TieInstance& tie) { return tie.colors.size() == 66; }),
                 25);
        VERIFY_CONTAINS(test::errorOf([&] {
                            edited(openSample(), Insert{tieKind, level_->pack(tieAt(level_, 0))});
                        }),
                        "another game or kind");
    }

    void theSoundsSurviveGrowth() {
        const Bytes before = test::contentOf(sample("rac2_level.wad"));
        const Bytes after = savedBytes(withCopies(level_, 150));
        const auto sounds = [](const Bytes& file) {
            const Range range = readRange({file, "header"}, 0x18, "sounds");
            return ByteView(file).subspan(range.start * sectorSize, range.size * sectorSize);
        };
        QVERIFY(after.size() > before.size() && sameBytes(sounds(before), sounds(after)));
        QCOMPARE(openBytes(after)->objects(tieKind).size(), 174U);
    }

    void damagedGroupsFixThePlaces() {
        LevelFile file = readLevelFile(share(test::contentOf(sample("rac2_level.wad"))));
        Bytes gameplay = gameplayOf(level_).bytes;
        store<std::int32_t>(gameplay, loadUnchecked<std::int32_t>(&gameplay[0x38]) + 16, 5000);
        LevelParts parts = file.parts;
        parts[ntscPart] = shareAsPart(compressWad(gameplay));
        const Snapshot level = openBytes(writeLevelFile(file, parts, file.chunks));
        QCOMPARE(rulesOf(edited(level, moveBy(tieAt(level, 0), 1))), "section-damaged");
        VERIFY_CONTAINS(test::errorOf([&] { edited(level, Delete{{tieAt(level, 0)}}); }), "by index");
    }

    void aClassWithManySlotsSharesThePalette() {
        const OpenedCore& core = stateOf(*level_).opened().core;
        const ByteView stored = core.blockAt(core.classes.at(232)->entry.coreOffset, "class").bytes();
        Bytes blob(stored.begin(), stored.end());
        // The remap table that follows the normals serves as 136 more.
        store<std::uint16_t>(blob, 0x38, 200);
        const TieClass many = readTieClass({blob, "class"}, Game::Rac2Or3);
        QCOMPARE(many.sequelSlots.size(), 200U);
        const SlotNormals entries = slotNormalsOf(many);
        for (const SequelSlot& slot : many.sequelSlots) {
            QVERIFY(entries.row(slot.entry).dot(slot.normal.transpose()) > 0.8F);
        }
    }

    void chunksAddTerrainAndRepeatTheCoresCollision() {
        const OpenedCore& core = stateOf(*level_).opened().core;
        Bytes chunk(0x10);
        for (const auto& [field, block] : {std::pair{0, CoreBlock::Terrain}, {4, CoreBlock::Collision}}) {
            store<std::int32_t>(chunk, field, chunk.size());
            append(chunk, compressWad(core.block(block, "block").value_or(ByteReader({}, "")).bytes()));
        }
        Bytes file = test::contentOf(sample("rac2_level.wad"));
        appendAsRange(file, 0x30, chunk);
        appendAsRange(file, 0x38, chunk);
        const Snapshot level = openBytes(file);
        QCOMPARE(stateOf(*level).opened().scenery().terrain.size(), 32U);
        const Snapshot saved =
            openBytes(savedBytes(edited(level, moveBy(tieAt(level, 0), 3), BakedCollision::Follows)));
        const OpenedLevel& again = stateOf(*saved).opened();
        const Bytes repeated = decompressWad(
            readChunkStream(again.chunks[0].view, ChunkStream::Collision).value_or(ByteReader({}, "")),
            maxCoreBytes);
        QVERIFY(sameBytes(
            repeated, again.core.block(CoreBlock::Collision, "block").value_or(ByteReader({}, "")).bytes()));
        QCOMPARE(again.scenery().terrain.size(), 32U);
        QVERIFY(!sameBytes(again.chunks[1].view, stateOf(*level).opened().chunks[1].view));
    }

    void aChunkedLevelsTerrainNamesItsOcclusionRecords() {
        const ByteView stored = stateOf(*level_)
                                    .opened()
                                    .core.block(CoreBlock::Terrain, "terrain")
                                    .value_or(ByteReader({}, ""))
                                    .bytes();
        Bytes terrain(stored.begin(), stored.end());
        for (int fragment = 0; fragment < 16; ++fragment) {
            store<std::int16_t>(terrain, loadUnchecked<std::int32_t>(terrain.data()) + 0x40 * fragment + 0x3A,
                                16 - fragment);
        }
        Bytes chunk(0x10);
        store<std::int32_t>(chunk, 0, 0x10);
        append(chunk, compressWad(terrain));
        Bytes file = test::contentOf(sample("rac2_level.wad"));
        appendAsRange(file, 0x38, chunk);
        const Snapshot level = openBytes(file);
        const std::vector<TerrainPiece>& pieces = stateOf(*level).opened().scenery().terrain;
        const OcclusionMappings mappings = gameplayOf(level).mappings.value_or(OcclusionMappings());
        QCOMPARE(pieces.at(16).visibilityBit, -1);
        for (std::size_t fragment = 1; fragment < 16; ++fragment) {
            QCOMPARE(pieces.at(16 + fragment).visibilityBit, mappings.terrain.at(16 - fragment).bit);
        }
    }

    void aGrownLevelMovesWithAllThatPointsAtIt() {
        const test::Scratch scratch;
        const Bytes original = sampleDiscWithFolder();
        const Path image = scratch.write("disc.iso", original);
        const Snapshot opened = ratchetOnly().open(image, 0);
        saveTo(withCopies(opened, 150), image);
        const Range place = readDiscContents(File(image)).levels.at(0).extents[0];
        QCOMPARE(place.start * sectorSize, std::ssize(original));
        QCOMPARE(place.end(), iso9660::readVolumeSectors(File(image)));
        const iso9660::Record record =
            iso9660::readFolderRecords(File(image), {.sector = sampleFolderSector, .length = sectorSize})
                .at(0);
        QCOMPARE((Range{std::int64_t(record.sector), sectorsFor(record.length)}), place);
        QCOMPARE(ratchetOnly().open(image, 0)->objects(tieKind).size(), 158U);
        QCOMPARE(ratchetOnly().open(image, 1)->objects(tieKind).size(), 10U);
        saveTo(opened, image);
        QVERIFY(test::contentOf(image) == original);
        saveTo(withCopies(opened, 150), image);
        ratchetOnly().restore(image);
        QVERIFY(test::contentOf(image) == original);
    }

    /// The occlusion bit of each copy, 1023, is also the sector of one of the sample's headers.
    void aSavedLevelIsNotTakenForTheTableOfContents() {
        const test::Scratch scratch;
        Bytes damaged = test::contentOf(sample("rac2_disc.iso"));
        store<std::uint32_t>(
            damaged, readDiscContents(File(sample("rac2_disc.iso"))).levels.at(0).headerSector * sectorSize,
            0);
        const Path image = scratch.write("disc.iso", damaged);
        const Snapshot grown = withCopies(ratchetOnly().open(image, 1), 150);
        saveTo(grown, image);
        QVERIFY(File(image).size() > damaged.size());
        QCOMPARE(ratchetOnly().open(image, 1)->objects(tieKind).size(), grown->objects(tieKind).size());
        ratchetOnly().restore(image);
        QVERIFY(test::contentOf(image) == damaged);
    }

    void aSaveThatIsCutShortLeavesAWholeLevel() {
        for (const int copies : {0, 150}) {
            bool failed = true;
            for (int write = 0; failed; ++write) {
                const test::Scratch scratch;
                const Path image = scratch.copy(sample("rac2_disc.iso"));
                Snapshot level = ratchetOnly().open(image, 0);
                level = edited(level, Duplicate{std::vector(1, findObject(*level, "shrub/0")), {0, 0, 1}});
                for (int copy = 0; copy < copies; ++copy) {
                    level = edited(level, Duplicate{{findObject(*level, "shrub/0")},
                                                    {std::sin(copy), std::cos(copy), std::sqrt(copy)}});
                }
                failed = test::runWithFault(write, test::Fault::ForGood, [&] { saveTo(level, image); });
                const Snapshot after = ratchetOnly().open(image, 0);
                QCOMPARE(rulesOf(after), "");
                QCOMPARE(rulesOf(ratchetOnly().open(image, 1)), "");
                const std::size_t lacking =
                    level->objects(shrubKind).size() - after->objects(shrubKind).size();
                QVERIFY(lacking == 0 || (failed && lacking == copies + 1U));
                QVERIFY(failed || write > 10);
            }
        }
    }

    void deadlockedOpensAndTakesAnEdit() {
        const Bytes file = asDeadlocked(stateOf(*ratchetOnly().open(sample("rac3_level.wad"))).opened());
        const Snapshot level = openBytes(file);
        QCOMPARE(rulesOf(level), "moby-class-unknown");
        QCOMPARE(level->summary().format, "rac4-level");
        VERIFY_CONTAINS(QString::fromStdString(level->summary().caution), "experimental");
        test::GeometryTotals totals;
        totals.add(sceneOf(*level), "ties");
        QCOMPARE(totals.differenceFrom(expectedOf("rac3_level.wad")["world"][0]["0"]), "");
        QCOMPARE(valueOf(level, findObject(*level, "moby/0"), "class"), Value(4321));
        QCOMPARE(valueOf(level, findObject(*level, "moby/0"), "position"), Value(Vector3(99, 0, 0)));
        const Snapshot moved = edited(level, moveBy(tieAt(level, 0), 1));
        QVERIFY(tiesOf(openBytes(savedBytes(moved))) == tiesOf(moved));
        QVERIFY(savedBytes(level) == file);
    }

    void swizzledPixelsGoWhereWrenchPutsThem() {
        Bytes stored(256);
        std::iota(stored.begin(), stored.end(), 0);
        const Bytes plain = unswizzled({16, 16, stored});
        for (const auto& [from, to] : {std::pair{0, 0},
                                       {1, 36},
                                       {2, 8},
                                       {3, 44},
                                       {4, 1},
                                       {16, 4},
                                       {17, 32},
                                       {32, 16},
                                       {64, 68},
                                       {65, 96}}) {
            QCOMPARE(int(plain[to]), from);
        }
    }
};

TRESTLE_SUITE(SequelsTest)

} // namespace trestle::ratchet

#include "sequels_test.moc"
