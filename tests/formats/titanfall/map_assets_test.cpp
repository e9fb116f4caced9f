#include "core/base/color_set.h"
#include "formats/titanfall/assets/asset_library.h"
#include "formats/titanfall/document/map_assets.h"
#include "formats/titanfall/document/scene_nodes.h"
#include "tests/formats/titanfall/public_maps.h"
#include "tests/formats/titanfall/synthetic/synthetic_assets.h"

namespace trestle::titanfall {
namespace {

constexpr Color assetGreen{0, 200, 0};
constexpr Color assetBlue{0, 0, 200};

LoadedAssets loadedFrom(const MapSnapshot& map, const std::vector<Path>& places = {}) {
    return map->loadAssets(places, Progress::unwatched());
}

/// Of the problems that mention the text, a line each.
QString problemsAbout(const LoadedAssets& loaded, std::string_view text) {
    QStringList lines;
    for (const Problem& problem : loaded.problems) {
        if (problem.message.find(text) != std::string::npos) {
            lines << QString::fromStdString(problem.rule + ": " + problem.message);
        }
    }
    return lines.join("\n");
}

Node sceneNodeOf(const MapSnapshot& map, Handle object) {
    const Scene scene = sceneOf(*map);
    return *std::ranges::find(scene.nodes, object, &Node::object);
}

/// The valley's meshes 0, 1, 2, 5 and 8 are of glass, grating, canvas, concrete and plaster.
std::optional<Color> texelOfMesh(const MapSnapshot& map, std::size_t number) {
    const Node node = sceneNodeOf(map, handleOf(kind::mesh, number));
    const Mesh& mesh = node.model->lods[0].meshes[0];
    return mesh.material.texture && !mesh.uvs.empty() ? std::optional(mesh.material.texture->pixels[0])
                                                      : std::nullopt;
}

AssetFiles valleyAs(const std::string& name) {
    return {{name, contentOf(mapSample("valley_v37.bsp"))}};
}

Bytes vpkOfMaterial(const std::string& name, Color color) {
    return storedVpk(materialFiles({"world/sample/" + name}, plainVtf(color)));
}

} // namespace

class MapAssetsTest : public QObject {
    Q_OBJECT

private slots:
    void aMapWithNowhereToLookHasNoWarnings() {
        const LoadedAssets loaded = loadedFrom(openSample("valley_v37.bsp"));
        QVERIFY(loaded.problems.empty() && !loaded.changesScene);
        const Scratch scratch;
        writeAssets(scratch.path(), valleyAs("mod/maps/valley.bsp"));
        scratch.write("mod.json", asBytes("{}"));
        const LoadedAssets inMod = loadedFrom(openMap(scratch.path("mod/maps/valley.bsp")));
        QCOMPARE(inMod.problems.size(), 1);
        QCOMPARE(problemsAbout(inMod, "RPak").count("world/sample/canvas"), 1);
    }

    void aModLooksInItselfAndThenInTheGame() {
        const Scratch game;
        const Path mod = writeAssets(game.path("R2Northstar/mods/A.Valley"), valleyAs("mod/maps/valley.bsp"));
        writeAssets(mod,
                    {{"mod.json", textFile("{}")},
                     {"mod/Materials/World/Sample/GLASS.vmt", textFile("a { $basetexture /World\\\\B.vtf }")},
                     {"mod/Materials/World/b.VTF", plainVtf(withAlpha(assetGreen, 0))},
                     {"vpk/englishclient_any.bsp.pak000_dir.vpk", vpkOfMaterial("grating", assetGreen)}});
        writeAssets(
            game.path("vpk"),
            {{"englishclient_mp_common.bsp.pak000_dir.vpk",
              storedVpk(materialFiles({"world/sample/glass", "world/sample/canvas"}, plainVtf(assetBlue)))},
             {"englishclient_mp_other.bsp.pak000_dir.vpk", vpkOfMaterial("plaster", assetBlue)}});
        const MapSnapshot map = openMap(mod / "mod/maps/valley.bsp");
        QVERIFY(!texelOfMesh(map, 0));
        const LoadedAssets loaded = loadedFrom(map);
        QVERIFY(loaded.changesScene);
        QVERIFY(texelOfMesh(map, 0) == assetGreen && texelOfMesh(map, 1) == assetGreen);
        QVERIFY(texelOfMesh(map, 2) == assetBlue && !texelOfMesh(map, 8));
        QCOMPARE(
            problemsAbout(loaded, "plaster"),
            "material-missing: materials/world/sample/plaster.vmt was not found, so a flat colour stands in");
        const LoadedAssets again = loadedFrom(map);
        QVERIFY(!again.changesScene);
        QCOMPARE(again.problems.size(), loaded.problems.size());

        const Scratch given;
        QVERIFY(loadedFrom(map, {writeAssets(given.path(), valleyMaterials(assetBlue))}).changesScene);
        QVERIFY(texelOfMesh(map, 0) == assetBlue && texelOfMesh(map, 8) == assetBlue);
    }

    void aMapInAVpkLooksThereAndInTheCommonOne() {
        const Scratch game;
        AssetFiles own = valleyAs("maps/mp_a.bsp");
        own.merge(materialFiles({"world/sample/glass"}, plainVtf(assetGreen)));
        writeAssets(game.path(),
                    {{"englishclient_mp_a.bsp.pak000_dir.vpk", storedVpk(own)},
                     {"englishclient_mp_common.bsp.pak000_dir.vpk", storedVpk(valleyMaterials(assetBlue))}});
        const MapSnapshot map = openMap(game.path("englishclient_mp_a.bsp.pak000_dir.vpk/maps/mp_a.bsp"));
        loadedFrom(map);
        QVERIFY(texelOfMesh(map, 0) == assetGreen && texelOfMesh(map, 8) == assetBlue);
    }

    void damageIsListedAndTheRestLoads() {
        const Scratch scratch;
        const Path folder = writeAssets(scratch.path("assets"), valleyMaterials(assetGreen));
        scratch.write("outside.vtf", plainVtf(assetBlue));
        writeAssets(folder, {{"vpk/cut_dir.vpk", Bytes(3)}, {"models/sample/crate.mdl", textFile("IDST")}});
        writeAssets(
            folder / "materials/world/sample",
            {{"glass.vmt", textFile("patch { include materials/world/sample/loop.vmt }")},
             {"loop.vmt", textFile("patch { include Materials\\World/./sample/glass.vmt }")},
             {"grating.vmt", textFile("a { $basetexture ../../outside }")},
             {"canvas.vtf", Bytes(100)},
             {"holes.vtf", vtfFile(0, 2, 1, {{0, 0, 200, 0, 0, 0, 200, 255}})},
             {"concrete.vmt", textFile("patch { include materials/world/sample/plaster.vmt "
                                       "insert { $basetexture world/sample/holes $alphatest 1 } }")}});
        const MapSnapshot map = openSample("valley_v37.bsp");
        const LoadedAssets loaded = loadedFrom(map, {folder});
        VERIFY_CONTAINS(problemsAbout(loaded, "loop.vmt"), "makes a loop");
        VERIFY_CONTAINS(problemsAbout(loaded, "grating.vmt"), "leads out of its folder");
        QCOMPARE(problemsAbout(loaded, "canvas.vtf").count("material-damaged"), 1);
        VERIFY_CONTAINS(problemsAbout(loaded, "crate.mdl"), "model-damaged");
        VERIFY_CONTAINS(problemsAbout(loaded, "cut_dir.vpk"), "archive-damaged");
        QVERIFY(!texelOfMesh(map, 0) && !texelOfMesh(map, 1) && !texelOfMesh(map, 2));
        QVERIFY(texelOfMesh(map, 5) == withAlpha(assetBlue, 0) && texelOfMesh(map, 8) == assetGreen);
    }

    void propsHaveTheirModelOrABox() {
        for (const int version : {52, 53}) {
            const Scratch scratch;
            writeAssets(scratch.path(), modelFiles("models/sample/crate", version));
            writeAssets(scratch.path(), materialFiles({"models/sample/wood"}, plainVtf(assetGreen)));
            const MapSnapshot map = openSample("valley_v37.bsp");
            QCOMPARE(sceneNodeOf(map, handleOf(kind::prop, 4)).model->name, "box");
            QCOMPARE(problemsAbout(loadedFrom(map, {scratch.path()}), ".mdl"),
                     "model-missing: models/sample/fern.mdl was not found, so a box stands in");
            const Node crate = sceneNodeOf(map, handleOf(kind::prop, 4));
            QVERIFY(crate.model->lods[0].meshes.at(0).material.texture != nullptr);
            VERIFY_NEAR(crate.transform.linear().col(0).norm(), 2, 1e-5);
            QCOMPARE(modelNodeOf(map->opened(), "Models\\Sample/CRATE.mdl").value_or(Node()).model,
                     crate.model);
            QCOMPARE(sceneNodeOf(map, handleOf(kind::prop, 1)).model->lods[0].triangleCount(), 12);
            QVERIFY(!modelNodeOf(map->opened(), "*1"));
        }
    }

    void anEntityHasTheModelThatItNames() {
        const Scratch scratch;
        const MapSnapshot map = withLumps(openSample("hollow_v37.bsp"), [](Lumps& lumps) {
            lumps.replace(lump::entities,
                          textFile("{\n\"origin\" \"1 2 3\"\n\"model\" \"models/a.mdl\"\n}\n"));
        });
        loadedFrom(map, {writeAssets(scratch.path(), modelFiles("models/a", 53))});
        const Node node = sceneNodeOf(map, handleOf(kind::entity, 0));
        QCOMPARE(node.layer, layer::props);
        QVERIFY(node.bounds().max() == Vector3(101, 102, 3));
    }

    void memoryStaysWithinItsLimits() {
        const Scratch scratch;
        writeAssets(scratch.path(), materialFiles({"a", "b", "c"}, plainVtf(assetGreen, 64)));
        writeAssets(scratch.path(), modelFiles("models/a", 53));
        writeAssets(scratch.path(), modelFiles("models/b", 53));
        AssetLibrary library(scratch.path("map.bsp"), {.textureBytes = 32 << 10, .modelBytes = 150});
        const AssetNeeds needs{{{"a", {}}, {"b", {}}, {"c", {}}},
                               {{"models/a.mdl", {}}, {"models/b.mdl", {}}}};
        Progress cancelled;
        cancelled.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, library.load(needs, {}, cancelled));
        library.load(needs, {}, Progress::unwatched());
        QCOMPARE(library.material("c").texture->width, 32);
        QCOMPARE(library.models().size(), 1);
        QCOMPARE(library.problems(needs).at(0).rule, "model-limit");
    }

    void theCommunityMapsHaveTheRealTextures() {
        const std::optional<Path> vpk =
            publicSamplePath("mods/mp_mirror_city/vpk/englishclient_mp_mirror_city.bsp.pak000_dir.vpk");
        if (!vpk) {
            QSKIP("TRESTLE_PUBLIC_SAMPLES lacks the mods");
        }
        for (const QString name : {"mp_couloire", "mp_hippodrome", "mp_mirror_city", "mp_sahel"}) {
            const MapSnapshot map = openPublicMap(name);
            const LoadedAssets loaded =
                loadedFrom(map, name == "mp_mirror_city" ? std::vector<Path>() : std::vector{*vpk});
            // The VPK lacks the texture of its glass.
            QCOMPARE(problemsAbout(loaded, "materials/").count("material-"),
                     name == "mp_mirror_city" ? 1 : 0);
            for (const Node& node : sceneOf(*map).nodes) {
                if (node.layer == layer::world && node.model) {
                    const Material& material = node.model->lods[0].meshes[0].material;
                    QVERIFY2(material.texture || material.name.ends_with("glass_col"), material.name.c_str());
                }
            }
        }
    }
};

TRESTLE_SUITE(MapAssetsTest)

} // namespace trestle::titanfall

#include "map_assets_test.moc"
