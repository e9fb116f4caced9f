#include "core/base/text.h"
#include "core/io/file.h"
#include "tests/support/geometry_totals.h"
#include "tests/support/programs.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QJsonArray>

namespace trestle::test {
namespace {

/// An OBJ as a reader of our own, and not Assimp, sees it.
struct ObjContent {
    GeometryTotals totals;
    /// Faces whose winding goes against the sum of their normals.
    std::size_t insideOut = 0;
    std::string materialFile;

    explicit ObjContent(const Path& path) {
        std::map<std::string_view, std::vector<Vector3>> vectors;
        const Bytes bytes = contentOf(path);
        for (const std::string_view line : split(asText(bytes), '\n')) {
            std::vector<std::string_view> words = split(line, ' ');
            std::erase(words, "");
            if (line.starts_with("v ") || line.starts_with("vn ")) {
                vectors[words[0]].emplace_back(*parseNumber(words[1]), *parseNumber(words[2]),
                                               *parseNumber(words[3]));
            } else if (line.starts_with("mtllib ")) {
                materialFile = line.substr(7);
            } else if (line.starts_with("f ")) {
                Triangle corners;
                Vector3 normals = Vector3::Zero();
                for (std::size_t corner = 0; corner < 3; ++corner) {
                    const auto numbers = split(words.at(corner + 1), '/');
                    corners[corner] = vectors["v"].at(*parseInteger(numbers.at(0)) - 1);
                    normals += vectors["vn"].at(*parseInteger(numbers.at(2)) - 1);
                }
                totals.add(corners);
                insideOut +=
                    (corners[1] - corners[0]).cross(corners[2] - corners[0]).dot(normals) < 0 ? 1 : 0;
            }
        }
    }
};

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

    ObjContent exported(const Path& level, const QStringList& options) const {
        const Path target = scratch_.path("my model.obj");
        const ProgramRun run = runProgram(
            "trestle-cli", QStringList{"export", argumentOf(level), "-o", argumentOf(target)} + options);
        if (run.status != 0) {
            qFatal("%s", qPrintable(run.err));
        }
        return ObjContent(target);
    }

    Scratch scratch_;
    const Path court_ = samplePath("ratchet/rac1_level.wad");
    const QJsonValue expected_ = readJson(samplePath("ratchet/expected.json"))["rac1_level.wad"];

private slots:
    void tiesMatchAtEachLodAndMorph() {
        for (const auto& [lod, morph] : {std::pair(0, "0"), {0, "0.5"}, {1, "1"}, {2, "0"}}) {
            const QStringList detail{"--native-axes", "--lod", QString::number(lod), "--morph", morph};
            QCOMPARE(exported(court_, detail + QStringList{"--layer", "ties"})
                         .totals.differenceFrom(expected_["world"][lod][morph]),
                     "");
            QCOMPARE(exported(court_, detail + QStringList{"tie-class/259"})
                         .totals.differenceFrom(expected_["classes"][0]["lods"][lod]["morph"][morph]),
                     "");
        }
    }

    void yIsUpAndMirroredTiesFaceOut() {
        const ObjContent obj = exported(court_, {"--layer", "ties"});
        const QJsonValue world = expected_["world"][0]["0"];
        const Vector3 low = vectorOf(world["min"]);
        QCOMPARE(difference(obj.totals.bounds.min(), {low.x(), low.z(), -vectorOf(world["max"]).y()}), "");
        QCOMPARE(obj.insideOut, 0U);
    }

    void materialsNameTheirTextures() {
        const Bytes materials = contentOf(scratch_.path(exported(court_, {"tie-class/259"}).materialFile));
        int textures = 0;
        for (const std::string_view line : split(asText(materials), '\n')) {
            if (line.starts_with("map_Kd ")) {
                QVERIFY(File(scratch_.path(line.substr(7))).holds(1, asBytes("PNG")));
                ++textures;
            }
        }
        QCOMPARE(textures, expected_["classes"][0]["textures"].toArray().size());
    }

    void mapLayersMatch() {
        const QJsonValue valley = readJson(samplePath("titanfall/expected.json"))["valley_v37.bsp"];
        const ObjContent collision =
            exported(samplePath("titanfall/valley_v37.bsp"), {"--layer", "tricoll", "--native-axes"});
        QCOMPARE(qint64(collision.totals.triangles), valley["counts"]["triangles"].toInteger());
        QCOMPARE(difference(collision.totals.bounds.max(), vectorOf(valley["tricoll_bounds"][1])), "");
    }

    void surfacesMatchAtEachStepCount() {
        const QJsonValue archive = readJson(samplePath("totem/expected.json"))["LVL_1.DGC"];
        for (const char* steps : {"1", "4", "8"}) {
            const ObjContent world =
                exported(samplePath("totem/LVL_1.DGC"), {"--layer", "surfaces", "--steps", steps});
            QCOMPARE(world.totals.differenceFrom(archive["world_steps"][steps]), "");
        }
    }

    void realMapExportsWithItsHiddenSky() {
        const auto map = publicSamplePath("mp_crossfire.bsp");
        if (!map) {
            QSKIP("TRESTLE_PUBLIC_SAMPLES does not hold mp_crossfire.bsp");
        }
        const ObjContent world = exported(*map, {"--layer", "world"});
        QCOMPARE(world.totals.triangles, 5408U);
        QCOMPARE(world.insideOut, 0U);
    }
};

TRESTLE_SUITE(ExportTest)

} // namespace trestle::test

#include "export_test.moc"
