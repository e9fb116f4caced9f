#include "formats/ratchet/tables/handles.h"
#include "tests/formats/ratchet/sequel_fixtures.h"

namespace trestle::ratchet {
namespace {

using Records = std::vector<OcclusionRecord>;

/// The RAC3 sample with these keys for its first ties, 100 plus its place for each other one, and these
/// records.
Bytes sequelWithKeys(const std::vector<std::int32_t>& keys, const Records& records) {
    const Snapshot level = ratchetOnly().open(sample("rac3_level.wad"));
    const OpenedGameplay& copy = gameplayOf(level);
    std::vector<TieInstance> ties = copy.ties;
    for (std::size_t place = 0; place < ties.size(); ++place) {
        ties[place].occlusionKey = place < keys.size() ? keys[place] : 100 + static_cast<std::int32_t>(place);
    }
    OcclusionMappings mappings = copy.mappings.value_or(OcclusionMappings());
    const std::size_t oldSize = mappings.storedSize();
    mappings.ties = records;
    const Bytes table = writeTies(ties, {}, Game::Rac2Or3);
    const Bytes gameplay = writeSection(copy.bytes, Section::Ties, table.size(), table, Game::Rac2Or3);
    return withGameplay(test::contentOf(sample("rac3_level.wad")),
                        writeSection(gameplay, Section::OcclusionMappings, oldSize,
                                     writeOcclusionMappings(mappings), Game::Rac2Or3));
}

std::vector<std::int32_t> firstBitsOf(const Snapshot& level, std::size_t count) {
    std::vector<std::int32_t> bits;
    for (std::size_t place = 0; place < count; ++place) {
        bits.push_back(stateOf(*level).occlusionBitOf(tieAt(level, place).key));
    }
    return bits;
}

Records savedRecordsOf(const Snapshot& level) {
    const Snapshot saved = openBytes(savedBytes(level));
    const std::optional<OcclusionMappings>& mappings = gameplayOf(saved).mappings;
    return mappings && mappings == stateOf(*saved).opened().rangeMappings ? mappings->ties : Records();
}

QString lastWarningOfSave(const Snapshot& level) {
    const test::Scratch scratch;
    const Report report = level->save(scratch.path("saved.wad"), {}, Progress::unwatched());
    return report.sections.empty() ? QString() : QString::fromStdString(report.sections.front().lines.back());
}

} // namespace

class OcclusionTest : public QObject {
    Q_OBJECT

    /// Tie 0 has two records, ties 2 and 3 share one, and key 77 is not a tie's.
    const Records records_{{5, 10}, {-1, 11}, {7, 12}, {8, 0x4000}, {9, 77}, {6, 10}};
    const Bytes file_ = sequelWithKeys({10, 11, 12, 12, 0x4000, 0x4000}, records_);
    const Snapshot level_ = openBytes(file_);

private slots:
    void aSequelTakesTheLastRecordWithTheKey() {
        QCOMPARE(firstBitsOf(level_, 7), (std::vector{6, -1, 7, 7, 1023, 1023, 1023}));
        QCOMPARE(rulesOf(level_), "occlusion-key-repeated");
        QCOMPARE(level_->problems(Progress::unwatched()).size(), 1U);
        QVERIFY(savedBytes(level_) == file_);
    }

    void recordsThatLineUpAreStillMatchedByKey() {
        Records records{{1, 10}, {2, 10}};
        for (std::int32_t place = 2; place < 24; ++place) {
            records.push_back({3, 100 + place});
        }
        QCOMPARE(firstBitsOf(openBytes(sequelWithKeys({10, 10}, records)), 3), (std::vector{2, 2, 3}));
    }

    void aMoveChangesOnlyTheRecordThatCounts() {
        Records expected = records_;
        expected.back().bit = 1023;
        QVERIFY(savedRecordsOf(edited(level_, moveBy(tieAt(level_, 0), 1))) == expected);
        QVERIFY(savedRecordsOf(edited(level_, moveBy(tieAt(level_, 6), 1))) == records_);
    }

    void aMovedTieLeavesASharedKey() {
        const Snapshot saved = openBytes(savedBytes(edited(level_, moveBy(tieAt(level_, 2), 1))));
        QCOMPARE(firstBitsOf(saved, 4), (std::vector{6, -1, 1023, 7}));
        QCOMPARE(rulesOf(saved), "");
        Records expected = records_;
        expected.insert(expected.begin() + 2, {1023, tiesOf(saved)[2].occlusionKey});
        QVERIFY(savedRecordsOf(saved) == expected);
    }

    void aNewTieGetsALowKeyAndARecord() {
        const Snapshot more = edited(level_, Duplicate{{tieAt(level_, 0)}, {0, 0, 1}});
        const std::int32_t key =
            tiesOf(openBytes(savedBytes(more)))[stateOf(*more).ties().order()->places[24]].occlusionKey;
        QVERIFY(key < 0x4000);
        Records records = savedRecordsOf(more);
        QCOMPARE(std::erase(records, OcclusionRecord{1023, key}), 1U);
        QVERIFY(records == records_);
    }

    void aRecordGoesWithItsLastTie() {
        QVERIFY(savedRecordsOf(edited(level_, Delete{{tieAt(level_, 0), tieAt(level_, 2)}})) ==
                Records(records_.begin() + 1, records_.end() - 1));
    }

    void aTieKeepsItsBitUnderAnotherKey() {
        for (const int key : {77, 78}) {
            const Snapshot changed = edited(level_, SetProperty{{tieAt(level_, 0)}, "occlusion_index", key});
            QCOMPARE(firstBitsOf(openBytes(savedBytes(changed)), 3), (std::vector{6, -1, 7}));
        }
    }

    void aSaveCountsTheTiesThatBecameAlwaysVisible() {
        QCOMPARE(lastWarningOfSave(level_), "");
        QCOMPARE(lastWarningOfSave(edited(level_, moveBy(tieAt(level_, 1), 1))), "");
        const Snapshot moved =
            edited(edited(level_, moveBy(tieAt(level_, 0), 1)), moveBy(tieAt(level_, 1), 1));
        VERIFY_CONTAINS(lastWarningOfSave(moved), "made 1 tie always visible (22 of the level's 24");
        const Snapshot first = openSample();
        VERIFY_CONTAINS(lastWarningOfSave(withCopies(edited(first, moveBy(tieAt(first, 3), 1)), 2)),
                        "made 3 ties always visible");
    }
};

TRESTLE_SUITE(OcclusionTest)

} // namespace trestle::ratchet

#include "occlusion_test.moc"
