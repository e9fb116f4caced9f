#include "core/io/safe_names.h"
#include "core/io/safe_save.h"
#include "tests/support/gamecube_writer.h"
#include "tests/support/programs.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QFile>
#include <QProcess>

namespace trestle::test {

/// What differs between Windows and other systems. It must come out the same on all.
class SystemsTest : public QObject {
    Q_OBJECT

    static ProgramRun cli(const QStringList& arguments) { return runProgram("trestle-cli", arguments); }
    static ProgramRun lift(const Path& path, const QString& id, const QStringList& more = {}) {
        return cli(QStringList{"move", argumentOf(path), id, "--by", "0,0,2", "-o", argumentOf(path)} + more);
    }

private slots:
    void aPathInAnyScriptAndOfAnyLength() {
        const Scratch scratch;
        Path folder = scratch.path("étage Ω 地図");
        for (int depth = 0; depth < 4; ++depth) {
            folder /= std::string(90, 'x');
        }
        createFolder(folder);
        const Path level = folder / toPath("уровень.wad");
        const Bytes original = contentOf(samplePath("ratchet/rac1_level.wad"));
        writeFile(level, original);
        VERIFY_CONTAINS(lift(level, "tie/0").out, "уровень.wad: 1 object");
        const QString model = argumentOf(folder / toPath("模型.gltf"));
        QCOMPARE(cli({"export", argumentOf(level), "tie-class/259", "-o", model}).status, 0);
        const ProgramRun import = cli({"import", argumentOf(level), model, "-o", argumentOf(level)});
        QVERIFY2(import.status == 0 && !import.out.contains("not found"),
                 qPrintable(import.out + import.err));
        QCOMPARE(cli({"verify", argumentOf(scratch.path())}).status, 0);
        QCOMPARE(cli({"restore", argumentOf(level)}).status, 0);
        QVERIFY(contentOf(level) == original);
        VERIFY_CONTAINS(cli({"info", argumentOf(folder / toPath("无.wad"))}).err, "无.wad");
    }

    void namesAreMadeSafe() {
        for (const auto& [name, safe] : {std::pair{"CON", "_CON"},
                                         {"nul.txt", "_nul.txt"},
                                         {"com1 .a", "_com1 .a"},
                                         {"console", "console"},
                                         {"a>b:c\\d", "a_b_c_d"},
                                         {"end.", "end_"},
                                         {"end ", "end_"},
                                         {"..", "._"},
                                         {"", "_"},
                                         {"é.png", "é.png"}}) {
            QCOMPARE(safeFileName(name), safe);
        }
        const Scratch scratch;
        const Path image = writeGameCubeImage(scratch.path("disc.iso"), {{"AUX/a>b", Bytes(1)},
                                                                         {"Dir/x", Bytes(2)},
                                                                         {"A.txt", Bytes(3)},
                                                                         {"a.TXT", Bytes(4)},
                                                                         {"dir", Bytes(5)},
                                                                         {"dot.", Bytes(6)}});
        const ProgramRun run = cli({"unpack", argumentOf(image), "-o", argumentOf(scratch.path("out"))});
        VERIFY_CONTAINS(run.out + run.err, "a.TXT is named a~2.TXT");
        for (std::uint64_t size = 1;
             const char* name : {"_AUX/a_b", "Dir/x", "A.txt", "a~2.TXT", "dir~2", "dot_"}) {
            QCOMPARE(stampOf(scratch.path("out") / name).size, size++);
        }
    }

    void anOutputThatWindowsCannotHoldIsRefused() {
        if (QSysInfo::productType() != "windows") {
            QSKIP("other systems hold any name");
        }
        const Scratch scratch;
        for (const char* name : {"NUL.wad", "a?.wad", "a:b.wad"}) {
            VERIFY_CONTAINS(cli({"repack", argumentOf(samplePath("ratchet/rac1_level.wad")), "-o",
                                 argumentOf(scratch.path()) + "/" + name})
                                .err,
                            "Windows reserves");
        }
    }

    void aHeldFileIsNamedAndNothingChanges() {
#ifndef Q_OS_WIN
        QSKIP("only Windows keeps an open file from being replaced");
#endif
        const Scratch scratch;
        const Path map = scratch.copyWithSiblings(samplePath("titanfall/external/hollow.bsp"));
        const Bytes before = contentOf(map);
        const std::size_t files = filesIn(scratch.path()).size();
        std::optional<File> held(std::in_place, withSuffix(map, ".0003.bsp_lump"));
        const ProgramRun refused = lift(map, "tricoll/0");
        VERIFY_CONTAINS(refused.err, "hollow.bsp.0003.bsp_lump: cannot replace: another program has it open");
        QVERIFY(refused.status == 2 && contentOf(map) == before && filesIn(scratch.path()).size() == files);

        // Let go while the tool is retrying.
        QProcess tool;
        tool.start(programPath("trestle-cli"),
                   {"move", argumentOf(map), "tricoll/0", "--by", "0,0,2", "-o", argumentOf(map)});
        while (!fileExists(StagedFile::stagingPath(held->path())) && !tool.waitForFinished(5)) {
        }
        QTest::qSleep(100);
        held.reset();
        QVERIFY(tool.waitForFinished() && tool.exitCode() == 0);
    }

    void aDiscOfMoreThan4GiBIsSavedAndRestored() {
        constexpr std::uint64_t size = (std::uint64_t{4} << 30) + (64 << 20);
        const Scratch scratch;
        const Path image = scratch.copy(samplePath("totem/ps2_disc.iso"));
        const Bytes start = contentOf(image);
        File(image, File::Mode::Update).resize(size);
        const QString path = argumentOf(image);
        QCOMPARE(cli({"array", path, "node/TUBE0", "--count", "12", "-o", path}).status, 0);
        QVERIFY(stampOf(image).size > size);
        QCOMPARE(cli({"info", path, "--json"}).json()["counts"]["node"].toInt(), 22);
        QCOMPARE(cli({"restore", path}).status, 0);
        QVERIFY(stampOf(image).size == size && File(image).holds(0, start));
    }
};

TRESTLE_SUITE(SystemsTest)

} // namespace trestle::test

#include "systems_test.moc"
