#include "core/base/text.h"
#include "core/editing/changes.h"
#include "formats/titanfall/codec/contents.h"
#include "tests/formats/titanfall/map_support.h"
#include "tests/formats/titanfall/synthetic/untidy_meshes.h"

#include <set>

namespace trestle::titanfall {
namespace {

/// A square that rises by a quarter of its side along X.
MapSnapshot withRamp(const MapSnapshot& map, const Vector3& at, float side) {
    Mesh mesh;
    addFace(mesh, {Vector3(0, 0, 0), Vector3(side, 0, side / 4), Vector3(side, side, side / 4)});
    addFace(mesh, {Vector3(0, 0, 0), Vector3(side, side, side / 4), Vector3(0, side, 0)});
    const ImportRequest request{.model = std::make_shared<const Model>(Model{"ramp", {Lod{{mesh}}}}),
                                .at = at};
    return std::static_pointer_cast<const MapDocument>(
        applyEdits(map, map->prepareImport(request, Progress::unwatched()).edits).snapshot);
}

/// Each brush with the column and row of each cell that lists it.
std::set<std::array<std::int64_t, 3>> brushListings(const MapSnapshot& map) {
    const Grid& grid = map->opened().collision->grid;
    std::set<std::array<std::int64_t, 3>> listings;
    grid.forListings([&](std::size_t cell, const GeoSet&, const Primitive& member) {
        const auto place = static_cast<std::int64_t>(cell);
        if (member.kind == Primitive::Kind::Brush && cell < grid.layout.worldCells()) {
            listings.insert({member.index, grid.layout.firstColumn + place % grid.layout.columns,
                             grid.layout.firstRow + place / grid.layout.columns});
        }
    });
    return listings;
}

void verifyUntouchedLumps(const MapFiles& before, const MapFiles& after) {
    const std::set<std::size_t> edited{lump::vertices, lump::triangles,   lump::nodes,
                                       lump::headers,  lump::bevelStarts, lump::bevelWords};
    const Lumps old = before.lumps();
    const Lumps now = after.lumps();
    QVERIFY(now[lump::vertices].part(0, old[lump::vertices].size()) == old[lump::vertices]);
    QVERIFY(sameBytes(now[lump::game].view(), movedGameLump(old, now.gameLumpOffset)));
    QVERIFY(
        std::ranges::equal(before.entityFiles, after.entityFiles, {}, &EntityFile::text, &EntityFile::text));
    std::vector<std::string> changed;
    for (std::size_t index = 0; index < lump::count; ++index) {
        if (edited.contains(index) || index == lump::game ||
            (index >= lump::grid && index <= lump::contents)) {
            continue;
        }
        if (old[index] != now[index]) {
            changed.push_back(lumpTitle(index));
        }
        if (before.innerLump(index) != after.innerLump(index)) {
            changed.push_back("inner " + lumpTitle(index));
        }
    }
    QVERIFY2(changed.empty(), fmt::format("{}", fmt::join(changed, ", ")).c_str());
}

/// Every Titanfall 2 map in the folders that TRESTLE_PUBLIC_SAMPLES and TRESTLE_RETAIL_FILES name.
class RealMapsTest : public QObject {
    Q_OBJECT

private slots:
    void aRampIsSolidInTheMod_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<float>("side");
        bool found = false;
        for (const char* variable : {"TRESTLE_PUBLIC_SAMPLES", "TRESTLE_RETAIL_FILES"}) {
            std::error_code ignored;
            const Path folder = toPath(qEnvironmentVariable(variable).toStdString());
            for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, ignored)) {
                if (extensionOf(entry.path()) != ".bsp" ||
                    !File(entry.path()).holds(0, Bytes{'r', 'B', 'S', 'P', 37})) {
                    continue;
                }
                // The large ramp takes a full grid past its limit of geo sets.
                for (const float side : {256.0F, 30000.0F}) {
                    QTest::addRow("%s, %g", toText(entry.path().lexically_relative(folder)).c_str(), side)
                        << QString::fromStdString(toText(entry.path())) << side;
                }
                found = true;
            }
        }
        if (!found) {
            QSKIP("neither TRESTLE_PUBLIC_SAMPLES nor TRESTLE_RETAIL_FILES names a folder with a map");
        }
    }
    void aRampIsSolidInTheMod() {
        QFETCH(QString, path);
        QFETCH(float, side);
        const MapSnapshot map = openMap(toPath(path.toStdString()));
        const Scratch scratch;
        const Vector3 at(-side / 2, -side / 2, 100);
        withRamp(map, at, side)->convert({"northstar-mod", scratch.path("out")}, Progress::unwatched());
        const MapSnapshot mod =
            openMap(scratch.path("out/mod/maps/" + lowerCase(toText(map->opened().files.path.filename()))));
        const Handle ramp = mod->objects(kind::tricoll).back();
        for (const float along : {0.1F, 0.5F, 0.9F}) {
            const Trace down = mod->trace(
                {at + side * Vector3(along, 0.3F, along / 4) + Vector3(0, 0, 2), -Vector3::UnitZ()});
            QVERIFY(down.hit && down.hit->object == ramp);
            VERIFY_NEAR(down.hit->distance, 2, 0.01);
            QCOMPARE(down.hole, "");
        }
        QVERIFY(isSolid(integerOf(mod, ramp, "contents")));
        QVERIFY(!isSkyOrTool(mod->opened().textures.at(integerOf(mod, ramp, "texture"))));
        QCOMPARE(brokenRules(mod), brokenRules(map));
        QVERIFY(brushListings(mod) == brushListings(map));
        verifyUntouchedLumps(map->opened().files, mod->opened().files);
    }
};

TRESTLE_SUITE(RealMapsTest)

} // namespace

} // namespace trestle::titanfall

#include "real_maps_test.moc"
