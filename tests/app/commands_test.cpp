#include "core/io/file.h"
#include "tests/support/geometry_totals.h"
#include "tests/support/programs.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"
#include "tests/support/vpk_writer.h"

#include <QJsonArray>
#include <QProcess>

namespace trestle::test {

class CommandsTest : public QObject {
    Q_OBJECT

    static ProgramRun cli(const QStringList& arguments) { return runProgram("trestle-cli", arguments); }
    static QString sample(std::string_view name) { return argumentOf(samplePath(name)); }

    void verifyRefusal(const QStringList& arguments, const QString& cause) const {
        const ProgramRun run = cli(arguments);
        VERIFY_CONTAINS(run.err, cause);
        QCOMPARE(run.status, 2);
        QVERIFY2(run.err.count('\n') == 1, qPrintable(run.err));
        QCOMPARE(run.out, "");
        QVERIFY(!fileExists(scratch_->path("out é.bin")));
    }

    std::optional<Scratch> scratch_;
    QString out_;
    const QString court_ = sample("ratchet/rac1_level.wad");
    const QString disc_ = sample("ratchet/rac1_disc.iso");
    const QString valley_ = sample("titanfall/valley_v37.bsp");

private slots:
    void init() { out_ = argumentOf(scratch_.emplace().path("out é.bin")); }

    void infoListAndShowMatchTheSample() {
        const QJsonValue expected = readJson(samplePath("ratchet/expected.json"))["rac1_level.wad"];
        const QJsonValue info = cli({"info", court_, "--json"}).json();
        QCOMPARE(info["counts"]["tie"], expected["counts"]["instances"]);
        QCOMPARE(difference(vectorOf(info["bounds"]["max"]), vectorOf(expected["world"][0]["0"]["max"])), "");
        const QJsonValue rows = cli({"--json", "list", court_, "tie"}).json();
        for (const QJsonValue instance : expected["instances"].toArray()) {
            const QJsonValue row = rows[instance["index"].toInt()];
            QCOMPARE(row["uid"], instance["uid"]);
            QCOMPARE(row["lights"], instance["light"]);
            QCOMPARE(cli({"show", court_, row["id"].toString(), "--json"}).json()["matrix"],
                     instance["matrix"]);
        }
        QCOMPARE(cli({"info", disc_, "--json"}).json()["levels"][1]["name"], "Novalis");
    }

    void editsComposeAndKeepTheWayBack() {
        QCOMPARE(cli({"repack", court_, "-o", out_}).status, 0);
        QCOMPARE(cli({"move", out_, "tie/12", "--by", "-4,0,2", "-o", out_}).status, 0);
        QCOMPARE(cli({"rotate", out_, "tie/12", "--by", "0,0,90", "--pivot", "92,100,0", "-o", out_}).status,
                 0);
        QCOMPARE(cli({"scale", out_, "--where", "uid=7", "--by", "2", "-o", out_}).status, 0);
        QCOMPARE(cli({"set", out_, "tie/12", "draw_distance=99", "position.z=-1.5", "--keep-collision", "-o",
                      out_})
                     .status,
                 0);
        const QJsonValue tie = cli({"show", out_, "tie/12", "--json"}).json();
        QCOMPARE(vectorOf(tie["position"]), Vector3(74, 100, -1.5F));
        QCOMPARE(vectorOf(tie["scale"]), Vector3(2, 2, 2.3F));
        QCOMPARE(tie["draw_distance"], 99);
        QCOMPARE(cli({"restore", out_}).status, 0);
        QVERIFY(contentOf(scratch_->path("out é.bin")) == contentOf(samplePath("ratchet/rac1_level.wad")));
    }

    void copyGoesLastAmongItsClass() {
        const qsizetype ofClass =
            cli({"list", disc_, "--level", "1", "tie", "--where", "class=1102", "--json"})
                .json()
                .toArray()
                .size();
        const QJsonValue made =
            cli({"duplicate", disc_, "--level", "1", "tie/0", "--by", "1,0,0", "-o", out_, "--json"}).json();
        QCOMPARE(made["created"][0], QString("tie/%1").arg(ofClass));
        QCOMPARE(cli({"delete", out_, "--level", "1", "tie/1", "tie/2", "tie/1", "-o", out_}).status, 0);
        QCOMPARE(cli({"info", out_, "--level", "1", "--json"}).json()["counts"]["tie"], 29);
    }

    void arrayTurnsEachCopyAndThenMovesIt() {
        const QJsonArray made = cli({"array", court_, "tie/12", "--count", "3", "--turn", "90", "--pivot",
                                     "0,0,0", "--by", "300,200,1", "-o", out_, "--json"})
                                    .json()["created"]
                                    .toArray();
        QCOMPARE(made.size(), 3);
        const Vector3 start = vectorOf(cli({"show", court_, "tie/12", "--json"}).json()["position"]);
        const auto placeOf = [&](int copy) {
            return vectorOf(cli({"show", out_, made[copy].toString(), "--json"}).json()["position"]);
        };
        QCOMPARE(placeOf(0), Vector3(300 - start.y(), 200 + start.x(), start.z() + 1));
        QCOMPARE(placeOf(1), Vector3(600 - start.x(), 400 - start.y(), start.z() + 2));
        for (const char* count : {"0", "-1", "10001", "2.5"}) {
            const auto refused = cli({"array", court_, "tie/12", "--count", count, "-o", out_});
            QCOMPARE(refused.status, 2);
            VERIFY_CONTAINS(refused.err, "from 1 to 10000");
        }
    }

    void entitiesAreAddedAndKeysUnset() {
        const QString id = cli({"add", valley_, "entity", "classname=info_target", "origin=1,2,3.5",
                                "keys.a=1", "b=2", "-o", out_, "--json"})
                               .json()["created"][0]
                               .toString();
        QCOMPARE(vectorOf(cli({"show", out_, id, "--json"}).json()["origin"]), Vector3(1, 2, 3.5F));
        QCOMPARE(cli({"unset", out_, id, "a", "keys.b", "-o", out_}).status, 0);
        QCOMPARE(cli({"show", out_, id, "--json"}).json()["keys"].toArray().size(), 2);
        VERIFY_CONTAINS(cli({"unset", out_, id, "a", "-o", out_}).err, "has no key");
        VERIFY_CONTAINS(cli({"add", court_, "tie", "-o", out_}).err, "a tie cannot be added");
    }

    void archivesAreListedUnpackedAndOpened() {
        std::vector<VpkFile> files = mapFilesForVpk(samplePath("titanfall/external/hollow.bsp"), "mp_a");
        files.push_back({"maps/mp_b.bsp", contentOf(samplePath("titanfall/valley_v37.bsp"))});
        const QString vpk = argumentOf(writeVpk(scratch_->path(), "mp_a", files));
        const QJsonArray listed = cli({"files", vpk, "--json"}).json().toArray();
        QCOMPARE(listed.size(), std::ssize(files));
        QCOMPARE(listed.last(), QJsonValue(QJsonObject{{"path", "maps/mp_b.bsp"}, {"size", 122200}}));
        QCOMPARE(cli({"unpack", vpk, "maps/mp_b.bsp", "-o", argumentOf(scratch_->path("all"))}).status, 0);
        QVERIFY(contentOf(scratch_->path("all/maps/mp_b.bsp")) == files.back().content);
        QCOMPARE(cli({"info", vpk, "--json"}).json()["entries"][1]["name"], "mp_b");
        QCOMPARE(cli({"info", vpk, "--entry", "mp_b", "--json"}).json()["counts"],
                 cli({"info", valley_, "--json"}).json()["counts"]);
        VERIFY_CONTAINS(cli({"list", vpk, "entity"}).err, "choose a level with --entry: mp_a, mp_b");
        files.back().content = contentOf(samplePath("titanfall/fault_node_too_small.bsp"));
        VERIFY_CONTAINS(cli({"check", argumentOf(writeVpk(scratch_->path(), "mp_a", files))}).out,
                        "mp_b.bsp: error");
        QVERIFY(!cli({"files", disc_, "--json"}).json().toArray().isEmpty());
        VERIFY_CONTAINS(cli({"files", valley_}).err, "is not an archive");
    }

    void wholeDiscIsRepackedAndChecked() {
        QCOMPARE(cli({"repack", disc_, "-o", out_}).status, 0);
        QVERIFY(contentOf(scratch_->path("out é.bin")) == contentOf(samplePath("ratchet/rac1_disc.iso")));
        QCOMPARE(cli({"check", out_, "--json"}).json(), QJsonArray());
        QCOMPARE(cli({"set", out_, "--level", "1", "tie-class/1102", "near=5000", "-o", out_}).status, 0);
        const QJsonValue problem = cli({"check", out_, "--json"}).json()[0];
        QCOMPARE(problem["rule"], "distances-order");
        QCOMPARE(problem["level"], 1);
    }

    void applyReadsAFileOfEdits() {
        const Path edits =
            scratch_->write("edits.json", asBytes(R"({"version": 1, "edits": [{"op": "keep-collision"},
            {"op": "delete", "ids": ["tie/0"]},
            {"op": "set", "ids": ["tie/12"], "properties": {"position": [1, 2, 3.5]}}]})"));
        QCOMPARE(cli({"apply", court_, argumentOf(edits), "-o", out_}).status, 0);
        QCOMPARE(vectorOf(cli({"show", out_, "tie/11", "--json"}).json()["position"]), Vector3(1, 2, 3.5F));
    }

    void textureTakesItsFlagsAlong() {
        QCOMPARE(
            cli({"set", valley_, "tricoll/2", R"(texture=world\sample\glass)", "flags=3", "-o", out_}).status,
            0);
        const QJsonValue header = cli({"show", out_, "tricoll/2", "--json"}).json();
        QCOMPARE(header["texture"], 3);
        QCOMPARE(header["texture_flags"], 1552);
        QCOMPARE(header["flags"], 3);
    }

    void solidIsFoundInBothOfItsForms() {
        const auto solidCount = [&] {
            return cli({"list", out_, "tricoll", "--where", "contents.solid=true", "--json"})
                .json()
                .toArray()
                .size();
        };
        const auto contentsAfter = [&](const QString& start, const QString& change) {
            cli({"set", valley_, "tricoll/2", "contents=" + start, change, "-o", out_});
            return cli({"show", out_, "tricoll/2", "--json"}).json()["contents"].toInt();
        };
        QCOMPARE(contentsAfter("0xEB0280", "contents.solid=false"), 0);
        const qsizetype others = solidCount();
        QCOMPARE(contentsAfter("0xA30000", "contents.solid=false"), 0xA30000);
        QCOMPARE(solidCount(), others);
        QCOMPARE(contentsAfter("0", "contents.solid=true"), 1);
        QCOMPARE(solidCount(), others + 1);
        QCOMPARE(contentsAfter("0xFB0280", "contents.solid=true"), 0xFB0280);
        QCOMPARE(solidCount(), others + 1);
        QCOMPARE(contentsAfter("0xEB0280", "contents.0=true"), 0xEB0281);
    }

    void checkFindsAndMends() {
        const QString faulty = sample("titanfall/fault_v29_bevels.bsp");
        const ProgramRun found = cli({"check", faulty, "--json"});
        QCOMPARE(found.status, 1);
        QCOMPARE(found.json()[0]["rule"], "bevel-width");
        QCOMPARE(cli({"check", faulty, "--fix", "-o", out_}).status, 0);
        QCOMPARE(cli({"check", out_, "--json"}).json(), QJsonArray());
    }

    void modOfABrokenMapSaysSo() {
        const ProgramRun run =
            cli({"northstar-mod", sample("titanfall/fault_v29_bevels.bsp"), "-o", out_, "--json"});
        QCOMPARE(run.json()["errors"][0], "bevel-width (1)");
    }

    void lumpsOfAReplacedMapCanBeRestored() {
        const QString map = argumentOf(scratch_->copy(samplePath("titanfall/external/hollow.bsp")));
        const Path lump = scratch_->copy(samplePath("titanfall/external/hollow.bsp.0003.bsp_lump"));
        QCOMPARE(cli({"repack", valley_, "-o", map}).status, 0);
        QVERIFY(!fileExists(lump));
        QCOMPARE(cli({"restore", map}).status, 0);
        QVERIFY(contentOf(lump) == contentOf(samplePath("titanfall/external/hollow.bsp.0003.bsp_lump")));
    }

    void portedMapPassesAndTraces() {
        QCOMPARE(cli({"port", sample("titanfall/valley_v29.bsp"), "-o", out_}).status, 0);
        QCOMPARE(cli({"check", out_}).status, 0);
        const QJsonValue hit =
            cli({"trace", out_, "--from", "10.3,20.7,4000", "--direction", "0,0,-5", "--json"}).json();
        QCOMPARE(hit["id"], "tricoll/20");
        QCOMPARE(hit["triangle"], 56);
        VERIFY_NEAR(hit["distance"].toDouble(), 3918.916, 0.01);
        const ProgramRun miss = cli({"trace", out_, "--from", "0,0,4000", "--direction", "0,0,1", "--json"});
        QCOMPARE(miss.status, 1);
        QVERIFY(miss.json().isNull());
    }

    void traceNamesABrushOrHitsIt() {
        QStringList up{"trace", valley_, "--from", "0,0,-1000", "--direction", "0,0,1"};
        const ProgramRun miss = cli(up);
        QCOMPARE(miss.status, 1);
        VERIFY_CONTAINS(miss.out, "brush/4");
        up << "--json";
        QCOMPARE(cli(up).out, "null\n");
        const QJsonValue hit = cli(up << "--brushes").json();
        QCOMPARE(hit["id"], "brush/4");
        QCOMPARE(hit["distance"], 616);
        QVERIFY(hit["triangle"].isNull());
    }

    void collisionIsAddedFlippedAndSearchedForHoles() {
        verifyRefusal({"flip", valley_, "brush/0", "-o", out_}, "brush/0 cannot be flipped");
        verifyRefusal({"check", court_, "--holes"}, "--holes does not apply");
        QCOMPARE(cli({"add", valley_, "brush", "centre=0,0,900", "extents=8,8,8", "contents=player_clip",
                      "-o", out_, "--json"})
                     .json()["created"][0],
                 "brush/6");
        QCOMPARE(cli({"show", out_, "brush/6", "--json"}).json()["contents"], 0x10000);
        QCOMPARE(cli({"flip", valley_, "tricoll/17/triangle/3", "-o", out_}).status, 0);
        QCOMPARE(cli({"check", out_, "--json"}).json().toArray().size(), 0);
        const ProgramRun holes = cli({"check", out_, "--holes"});
        QCOMPARE(holes.status, 0);
        VERIFY_CONTAINS(holes.out, "tricoll/17: floor-faces-down");
    }

    void aVertexTakesItsNeighboursUnlessItGoesAlone() {
        QStringList move{"move", valley_, "tricoll/17/vertex/2", "--by", "0,0,8", "-o", out_, "--json"};
        QVERIFY(cli(move).json()["changed"].toInt() > 1);
        QCOMPARE(cli(move << "--alone").json()["changed"], 1);
    }

    void archiveIsEditedByShortNames() {
        QCOMPARE(
            cli({"move", sample("totem/LVL_1.NGC"), "surface/hills0/point/12", "--by", "0,2,0", "-o", out_})
                .status,
            0);
        const auto height = [](const QString& file) {
            return cli({"show", file, "surface/DB:>LEVELS>LVL_1>HILLS0.TSURFACE/point/12", "--json"})
                .json()["position"][1]
                .toDouble();
        };
        VERIFY_NEAR(height(out_), height(sample("totem/LVL_1.DGC")) + 2, 1e-5);
        QCOMPARE(cli({"check", out_}).status, 0);
        QCOMPARE(cli({"verify", out_, "--json"}).json()["disagreements"], QJsonArray());
        VERIFY_CONTAINS(cli({"show", out_, "file/CRATE"}).err, "may mean");
    }

    void nodeKeepsItsHeadingAndItsChildren() {
        QCOMPARE(cli({"set", sample("totem/LVL_1.DGC"), "node/DOME0", "rotation.y=120", "rotation.y=130",
                      "-o", out_})
                     .status,
                 0);
        QCOMPARE(
            difference(vectorOf(cli({"show", out_, "node/DOME0", "--json"}).json()["rotation"]), {0, 130, 0}),
            "");
        const QString model = argumentOf(scratch_->path("group.obj"));
        QCOMPARE(
            cli({"export", sample("totem/LVL_1.DGC"), "node/PROPS0", "--steps", "1", "-o", model, "--json"})
                .json()["triangles"],
            3 * 48 * 2);
    }

    void archiveIsNotLostToOtherOutput() {
        const QString data = argumentOf(scratch_->copy(samplePath("totem/LVL_1.DGC")));
        const QString names = argumentOf(scratch_->copy(samplePath("totem/LVL_1.NGC")));
        verifyRefusal({"payload", names, "file/HILLS0.TSURFACE", "-o", data}, "level itself");
        verifyRefusal({"payload", data, "file/HILLS0.TSURFACE", "-o", names}, "level itself");
        const QString other = argumentOf(scratch_->copy(samplePath("totem/LVL_2.DPS")));
        const Path otherNames = scratch_->copy(samplePath("totem/LVL_2.NPS"));
        VERIFY_CONTAINS(cli({"repack", data, "-o", other}).out, "other console");
        QCOMPARE(cli({"restore", other}).status, 0);
        QVERIFY(contentOf(otherNames) == contentOf(samplePath("totem/LVL_2.NPS")));
        QCOMPARE(cli({"set", data, "surface/HILLS0/patch/3", "material=stone", "-o", data}).status, 0);
    }

    void payloadIsExtractedAndReplaced() {
        const QString archive = sample("totem/LVL_1.DGC");
        const QString payload = argumentOf(scratch_->path("payload"));
        const QString sand = "file/DB:>LEVELS>LVL_1>SAND.TMATANIM";
        QCOMPARE(cli({"payload", archive, "file/DB:>LEVELS>LVL_1>GRASS.TMATANIM", "-o", payload}).status, 0);
        verifyRefusal({"replace", archive, "file/DB:>LEVELS>LVL_1>HILLS0.TSURFACE", payload, "-o", out_},
                      "HILLS0");
        QCOMPARE(cli({"replace", archive, sand, payload, "-o", out_}).status, 0);
        QCOMPARE(cli({"payload", out_, sand, "-o", payload + "2"}).status, 0);
        QVERIFY(contentOf(scratch_->path("payload")) == contentOf(scratch_->path("payload2")));
    }

    void csvSpreadsVectorsAndDefusesFormulas() {
        VERIFY_CONTAINS(cli({"list", court_, "tie", "--csv"}).out,
                        "id,class,position.x,position.y,position.z,");
        Bytes map = contentOf(samplePath("titanfall/valley_v37.bsp"));
        map[asText(map).find("WORLD\\SAMPLE\\GLASS")] = '=';
        VERIFY_CONTAINS(
            cli({"list", argumentOf(scratch_->write("formula.bsp", map)), "triangle", "--csv"}).out,
            ",'=ORLD");
    }

    void demoKeepsEditedFiles() {
        scratch_->write("rac1_level.wad", asBytes("mine"));
        QCOMPARE(cli({"demo", argumentOf(scratch_->path())}).status, 0);
        QCOMPARE(asText(contentOf(scratch_->path("rac1_level.wad"))), "mine");
        QVERIFY(contentOf(scratch_->path("rac1_disc.iso")) == contentOf(samplePath("ratchet/rac1_disc.iso")));
    }

    void unreadableFilesAreNamed() {
        const Bytes level = contentOf(samplePath("ratchet/rac1_level.wad"));
        const std::vector<std::pair<std::string, QString>> files{
            {"", "is empty"},
            {"hello", "68 65 6C 6C 6F"},
            {std::string(asText(level).substr(0, 5000)), " at 0x"},
            {"MComprHD", "chdman"},
            {"MComprHD", "extractcd"},
            {std::string("CISO\x18\0\0\0", 8), "maxcso"},
            {std::string("CISO\0\0\x20\0", 8), "GameCube"},
            {"BZh91AY&SY", "bzip2"},
            {"FILE \"a.bin\" BINARY\r\n  TRACK 01 MODE2/2352\r\n    INDEX 01 00:00:00\r\n", "cue sheet"},
            {"RVZ\x01", "dolphin-tool convert"},
            {std::string(28, 'G') + "\xC2\x33\x9F\x3D", "disc header at 0x424"},
            {"\x34\x12\xAA\x55", "VPK"},
            {"VBSP" + std::string(3000, 'x'), "Source"}};
        for (const auto& [content, cause] : files) {
            const QString path = argumentOf(scratch_->write("strange.iso", asBytes(content)));
            verifyRefusal({"repack", path, "-o", out_}, cause);
            verifyRefusal({"info", path}, path + ": ");
        }
        verifyRefusal({"info", argumentOf(scratch_->path())}, "folder");
    }

    void mistakesWriteNothing() {
        verifyRefusal({"frobnicate"}, "no command \"frobnicate\"");
        verifyRefusal({"move", court_, "tie/0", "-o", out_}, "--by");
        verifyRefusal({"move", court_, "tie/0", "--by", "1,x,3", "-o", out_}, "not three numbers");
        verifyRefusal({"move", court_, "tie-class/259", "--by", "1,2,3", "-o", out_}, "cannot be moved");
        verifyRefusal({"set", court_, "tie/0", "uid=5000", "scale=0,1,1", "-o", out_}, "tie/0 scale");
        verifyRefusal({"delete", court_, "--where", "class=1", "-o", out_}, "nothing matches");
        verifyRefusal({"delete", disc_, "tie/0", "-o", out_}, "--level: 0 (Veldin), 1 (Novalis)");
        verifyRefusal({"delete", court_, "--where", "class", "-o", out_}, "only terms");
        verifyRefusal({"repack", court_, "--level", "5", "-o", out_}, "no level 5");
        verifyRefusal({"port", court_, "-o", out_}, "does not apply");
        verifyRefusal({"repack", court_, "-o", out_ + "/nowhere/x"}, "folder does not exist");
    }

    void levelNeverReplacesADisc() {
        const Path disc = scratch_->copy(samplePath("ratchet/rac1_disc.iso"));
        verifyRefusal({"repack", court_, "-o", argumentOf(disc)}, "is a disc image");
        verifyRefusal({"extract", disc_, "--level", "1", "-o", argumentOf(disc)}, "is a disc image");
        QVERIFY(contentOf(disc) == contentOf(samplePath("ratchet/rac1_disc.iso")));
    }

    void writeThatStopsHalfWayNamesItsCause() {
        SKIP_ON_WINDOWS("it needs ulimit");
        QProcess shell;
        shell.start("bash", {"-c", R"(ulimit -f 100; LC_ALL=C exec "$@")", "bash", programPath("trestle-cli"),
                             "repack", court_, "-o", argumentOf(scratch_->path("out.wad"))});
        QVERIFY(shell.waitForFinished(120000));
        VERIFY_CONTAINS(QString(shell.readAllStandardError()), "out.wad: cannot write: File too large");
        QCOMPARE(shell.exitCode(), 2);
        QVERIFY(std::filesystem::is_empty(scratch_->path()));
    }

    void editorWithoutADisplaySaysSo() {
        SKIP_ON_WINDOWS("there is always a display");
        QProcess editor;
        editor.start("env", {"-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "QT_QPA_PLATFORM",
                             programPath("trestle")});
        QVERIFY(editor.waitForFinished(120000));
        VERIFY_CONTAINS(QString(editor.readAllStandardError()), "there is no display");
        QCOMPARE(editor.exitCode(), 2);
    }
};

TRESTLE_SUITE(CommandsTest)

} // namespace trestle::test

#include "commands_test.moc"
