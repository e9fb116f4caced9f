#include "core/document/object_id.h"
#include "core/editing/resources.h"
#include "formats/totem/codec/bitmap.h"
#include "formats/totem/codec/mesh.h"
#include "formats/totem/level/handles.h"
#include "formats/totem/shape/enclosing.h"
#include "tests/formats/totem/stored_rules.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

namespace trestle::totem {
namespace {

Image gradientPicture(int width, int height) {
    Image image{{}, width, height};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            image.pixels.push_back({static_cast<std::uint8_t>(255 * x / width),
                                    static_cast<std::uint8_t>(255 * y / height), 40});
        }
    }
    return image;
}

int largestError(const Image& first, const Image& second) {
    int largest = 0;
    for (std::size_t place = 0; place < first.pixels.size(); ++place) {
        const Color one = first.pixels[place];
        const Color other = second.pixels.at(place);
        largest = std::max({largest, std::abs(one.r - other.r), std::abs(one.g - other.g),
                            std::abs(one.b - other.b), std::abs(one.a - other.a)});
    }
    return largest;
}

double signedVolumeOf(const Model& model) {
    double volume = 0;
    for (const Mesh& mesh : model.lods.front().meshes) {
        for (std::size_t face = 0; face < mesh.triangleCount(); ++face) {
            const Triangle corners = mesh.triangle(face);
            volume += corners[0].dot(corners[1].cross(corners[2])) / 6;
        }
    }
    return volume;
}

/// Bitmaps and meshes.
class PicturesTest : public QObject {
    Q_OBJECT

private slots:
    void everyFormatTakesAPicture_data() {
        QTest::addColumn<QString>("sample");
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("tolerance");
        for (const char* sample : {gameCubeSample, ps2Sample}) {
            for (const auto& [name, tolerance] : {std::pair{"GRASS", 48},
                                                  {"SAND", 16},
                                                  {"TILE", 12},
                                                  {"PIPE", 4},
                                                  {"GLASS", 4},
                                                  {"WOOD", 0},
                                                  {"STONE", 0}}) {
                QTest::addRow("%s %s", sample, name) << sample << name << tolerance;
            }
        }
    }

    void everyFormatTakesAPicture() {
        QFETCH(QString, sample);
        QFETCH(QString, name);
        QFETCH(int, tolerance);
        const Snapshot level = openSample(sample.toStdString());
        const Handle bitmap = findObject(*level, "bitmap/" + name.toStdString());
        const Image own = *level->picture(bitmap);
        QVERIFY(edited(level, {editToRepaint(*level, bitmap, own)})->changedSince(*level).empty());

        const Snapshot painted = edited(level, {editToRepaint(*level, bitmap, gradientPicture(64, 32))});
        const Bytes saved = savedBytes(*painted);
        QCOMPARE(saved.size(), sampleBytes(sample.toStdString()).size());
        const Snapshot again = openBytes(saved);
        QVERIFY2(largestError(*again->picture(bitmap), gradientPicture(32, 16)) <= tolerance + 5,
                 qPrintable(QString::number(largestError(*again->picture(bitmap), gradientPicture(32, 16)))));
        // What the format could hold before, it holds again.
        QCOMPARE(largestError(*edited(painted, {editToRepaint(*painted, bitmap, own)})->picture(bitmap), own),
                 0);
    }

    void mipsAndOpacityFollow() {
        Writer out(gameCubeOrder);
        out(std::uint32_t{8}, std::uint32_t{8}, std::uint32_t{0}, Opaque<6>{10, 4, 3, 0, 2, 1});
        out.raw(Bytes(128 + 32 + 8 + 4));
        Image red{{}, 8, 8, std::vector<Color>(64, {255, 0, 0})};
        const Bytes painted = withPicture(out.finish(), gameCubeOrder, red);
        for (std::size_t offset = 18; offset < 18 + 168; offset += 2) {
            QCOMPARE(loadUnchecked<std::uint16_t>(&painted[offset], gameCubeOrder), 0xFC00);
        }
        QCOMPARE(readBitmap(painted, gameCubeOrder).opacity, 0);
        red.pixels[3].a = 0;
        QCOMPARE(readBitmap(withPicture(painted, gameCubeOrder, red), gameCubeOrder).opacity, 1);
    }

    void aBitmapKnowsItsNodes() {
        const Snapshot level = openSample(gameCubeSample);
        QVERIFY((usersOfTexture(*level, findObject(*level, "bitmap/WOOD")) ==
                 std::vector{findObject(*level, "node/TOP"), findObject(*level, "node/CRATE")}));
    }

    void aModelReplacesAMesh() {
        const Snapshot level = openSample(gameCubeSample);
        const Handle crate = findObject(*level, "file/CRATE.TMESH");
        const auto dome = level->curvedNode(findObject(*level, "surface/DOME0"), 3)->model;
        const Import import = level->prepareImport({.model = dome, .into = crate}, Progress::unwatched());
        QCOMPARE(import.warnings.size(), 1);
        VERIFY_CONTAINS(QString::fromStdString(import.warnings.front()), "collision shapes stay");

        const RawArchive before(sampleBytes(gameCubeSample));
        const RawArchive after(savedBytes(*edited(level, import.edits)));
        const Snapshot again = after.open();
        const auto stored = again->classNode(findObject(*again, "file/CRATE.TMESH"))->model;
        QCOMPARE(stored->lods[0].triangleCount(), dome->lods[0].triangleCount());
        QCOMPARE(stored->lods[0].meshes.size(), dome->lods[0].meshes.size());
        VERIFY_NEAR(signedVolumeOf(*stored), signedVolumeOf(*dome), 1e-2);
        const auto shapesOf = [](const RawArchive& raw) {
            const ByteView payload = raw.payload(raw.find("CRATE.TMESH"));
            return payload.subspan(readMesh(payload, gameCubeOrder).shapesOffset).first(12);
        };
        QVERIFY(sameBytes(shapesOf(before), shapesOf(after)));
        const MeshRecord mesh = readMesh(after.payload(after.find("CRATE.TMESH")), gameCubeOrder);
        QVERIFY(mesh.endsExactly && encloses(mesh.header.sphere, mesh.positions) &&
                encloses(mesh.header.box, mesh.positions));
        QVERIFY(encloses(readLod(after.payload(after.find("CRATE.TLOD")), gameCubeOrder).header.sphere,
                         mesh.positions));
        QVERIFY((after.node("TOP.T3DNODE").flags & fileAgainFlag) != 0);
        VERIFY_CONTAINS(test::errorOf([&] {
                            level->prepareImport(
                                {.model = dome, .into = findObject(*level, "file/CRATE.TLOD")},
                                Progress::unwatched());
                        }),
                        "rigid MESH");
    }

    void aRayMeetsAMesh() {
        const Snapshot level = openSample(gameCubeSample);
        const Handle top = findObject(*level, "node/TOP");
        const Trace trace =
            level->trace({level->frame(top)->translation() + Vector3(0, 2, 0), -Vector3::UnitY()});
        QVERIFY(trace.hit && trace.hit->object == top && trace.hit->normal.y() > 0.9F && !trace.note.empty());
    }
};

TRESTLE_SUITE(PicturesTest)

} // namespace
} // namespace trestle::totem

#include "pictures_test.moc"
