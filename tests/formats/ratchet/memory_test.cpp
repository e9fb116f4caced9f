#include "formats/ratchet/tables/handles.h"
#include "tests/formats/ratchet/fixtures.h"

namespace trestle::ratchet {
namespace {

Budget memoryOf(const Snapshot& level) {
    return level->budgets(Progress::unwatched()).at(0);
}

Snapshot withMore(const Snapshot& level, const char* id, int count) {
    const std::unique_ptr<Document> copy = level->clone();
    for (int done = 0; done < count; ++done) {
        copy->apply(Duplicate{{findObject(*level, id)}, {0, 0, 0}}, BakedCollision::Stays);
    }
    return copy->clone();
}

QString warningsOfSaving(const Snapshot& level, const Path& target) {
    const Report report = level->save(target, {}, Progress::unwatched());
    return QString::fromStdString(fmt::format("{}", fmt::join(report.sections.at(0).lines, "\n")));
}

std::int64_t coreBytesOf(const Snapshot& level) {
    return std::ssize(*stateOf(*level).opened().core.bytes);
}

} // namespace

class MemoryTest : public QObject {
    Q_OBJECT

    static void addFiles() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"rac1_level.wad", "rac3_level.wad", "rac1_disc.iso", "rac2_disc.iso"}) {
            QTest::newRow(name) << name;
        }
    }

private slots:
    void aLargeSideFileIsPackedAndReadsBack() {
        OwnershipFile file;
        for (int number = 0; number < 3000; ++number) {
            const auto at = [&](int corner) {
                const auto column = (number + corner) / 2;
                return Vector3(static_cast<float>(column), static_cast<float>(corner % 2), 1);
            };
            const CollisionFace face{{at(0), at(1), at(2), at(3)}, 4, static_cast<std::uint8_t>(number % 7)};
            file.faces.push_back({face, number % 3 == 0 ? std::nullopt : std::optional(face), face, noOwner,
                                  static_cast<std::uint32_t>(number / 9), number % 5 == 0});
        }
        file.keptClasses = {7};
        Bytes bytes = writeOwnershipFile(file);
        QVERIFY(bytes[0x0C] == 2 && bytes.size() < 3000 * 168 / 10);
        const OwnershipFile read = readOwnershipFile(bytes);
        QVERIFY(read.keptClasses == file.keptClasses &&
                std::ranges::equal(read.faces, file.faces, [](const auto& one, const auto& other) {
                    return std::tie(one.original, one.present, one.local, one.owner, one.group,
                                    one.leftBehind) == std::tie(other.original, other.present, other.local,
                                                                other.owner, other.group, other.leftBehind);
                }));
        for (const auto& [count, cause] : {std::pair{3001U, "does not unpack"}, {1U << 30, "limit"}}) {
            store<std::uint32_t>(bytes, 0x20, count);
            store<std::uint32_t>(bytes, bytes.size() - 4, checksum(ByteView(bytes).first(bytes.size() - 4)));
            VERIFY_CONTAINS(test::errorOf([&] { readOwnershipFile(bytes); }), cause);
        }
    }

    void growthAddsUpOverSaves_data() { addFiles(); }
    void growthAddsUpOverSaves() {
        QFETCH(QString, name);
        for (const bool inPlace : {true, false}) {
            const test::Scratch scratch;
            Path path = scratch.copy(sample(name.toStdString()));
            QCOMPARE(memoryOf(ratchetOnly().open(path, 1)).used, 0);
            for (int round = 1; round <= 3; ++round) {
                const Snapshot grown =
                    withMore(withMore(ratchetOnly().open(path, 1), "tie/0", 800), "shrub/0", 5);
                path = inPlace ? path : scratch.path(std::to_string(round));
                const QString warnings = warningsOfSaving(grown, path);
                VERIFY_CONTAINS(warnings,
                                QString("grown by %1 ties and %2 shrubs").arg(800 * round).arg(5 * round));
                QCOMPARE(warnings.contains("probably crash"), round == 3);
                for (const Snapshot& level : {grown, ratchetOnly().open(path, 1)}) {
                    QCOMPARE(memoryOf(level).used, round * (800 * 0x1E0 + 5 * 0xC0));
                    QCOMPARE(rulesOf(level), round == 3 ? "console-memory" : "");
                }
            }
        }
    }

    void theBackupServesWithoutTheSideFile_data() { addFiles(); }
    void theBackupServesWithoutTheSideFile() {
        QFETCH(QString, name);
        const test::Scratch scratch;
        const Path path = scratch.copy(sample(name.toStdString()));
        saveTo(withMore(ratchetOnly().open(path, 1), "tie/0", 300), path);
        removeFile(ownershipPath(path, name.endsWith(".iso") ? std::optional(1) : std::nullopt));
        const Budget budget = memoryOf(ratchetOnly().open(path, 1));
        QCOMPARE(budget.used, 300 * 0x1E0);
        VERIFY_CONTAINS(budget.help.c_str(), "the level's backup");
        ratchetOnly().restore(path);
        QCOMPARE(memoryOf(ratchetOnly().open(path, 1)).used, 0);
    }

    void collisionCountsBeforeAndAfterTheSave() {
        const Snapshot level = openSample();
        const Snapshot grown =
            edited(level, Duplicate{level->objects(tieKind), {200, 0, 0}}, BakedCollision::Follows);
        const test::Scratch scratch;
        saveTo(grown, scratch.path("copy.wad"));
        const Snapshot saved = ratchetOnly().open(scratch.path("copy.wad"));
        QVERIFY(coreBytesOf(saved) > coreBytesOf(level));
        QCOMPARE(memoryOf(grown).used, coreBytesOf(saved) - coreBytesOf(level) + 40 * 0x1E0);
        QCOMPARE(memoryOf(saved).used, memoryOf(grown).used);
        QCOMPARE(memoryOf(edited(level, Delete{{tieAt(level, 0)}})).used, -0x1E0);
    }

    void shrubsAloneAreRecordedAndACopyKeepsTheRecord() {
        const test::Scratch scratch;
        saveTo(withMore(openSample(), "shrub/0", 7), scratch.path("first.wad"));
        saveTo(ratchetOnly().open(scratch.path("first.wad")), scratch.path("second.wad"));
        QCOMPARE(memoryOf(ratchetOnly().open(scratch.path("second.wad"))).used, 7 * 0xC0);
    }

    void whatIsNotKnownIsSaid() {
        const test::Scratch scratch;
        const Path path = scratch.path("copy.wad");
        const Path side = ownershipPath(path, std::nullopt);
        saveTo(withMore(withMore(openSample(), "tie/0", 9), "shrub/0", 7), path);
        // As release 0.1 wrote it.
        OwnershipFile older = readOwnershipFile(test::contentOf(side));
        older.originalSize.reset();
        scratch.write("copy.wad.trestle-collision", writeOwnershipFile(older));
        const Budget partial = memoryOf(ratchetOnly().open(path));
        QCOMPARE(partial.used, 9 * 0x1E0);
        VERIFY_CONTAINS(partial.help.c_str(), "only the original ties");
        removeFile(side);
        const Budget unknown = memoryOf(ratchetOnly().open(path));
        QCOMPARE(unknown.used, 0);
        VERIFY_CONTAINS(unknown.help.c_str(), "as it was opened");
    }
};

TRESTLE_SUITE(MemoryTest)

} // namespace trestle::ratchet

#include "memory_test.moc"
