#include "core/view/first_view.h"
#include "core/view/view_probe.h"
#include "formats/titanfall/document/scene_nodes.h"
#include "tests/formats/titanfall/public_maps.h"

#include <set>

namespace trestle::titanfall {
namespace {

/// The valley with another name for its concrete, which a TriColl header, meshes and the brushes have.
MapSnapshot valleyWithConcreteNamed(const std::string& name, const std::function<void(Lumps&)>& change = {}) {
    return withLumps(openSample("valley_v37.bsp"), [&](Lumps& lumps) {
        appendTexture(lumps, {name});
        patch<std::uint32_t>(lumps, lump::textures, 5 * 36 + 12, lumps.count(lump::textureNameOffsets) - 1);
        if (change) {
            change(lumps);
        }
    });
}

std::size_t placeInScene(const Stage& stage, Handle object) {
    return std::ranges::find(stage.scene().nodes, object, &Node::object) - stage.scene().nodes.begin();
}

/// How many faces of the map a coarse picture shows.
std::size_t facesInView(const Stage& stage, const Camera& camera) {
    Picker picker(stage);
    std::set<std::pair<std::size_t, std::uint32_t>> faces;
    for (int y = 0; y < 600; y += 10) {
        for (int x = 0; x < 800; x += 10) {
            if (const std::optional<Pick> hit = picker.pick(camera.rayThrough(Vector2(x, y)), camera)) {
                faces.emplace(hit->node, hit->face);
            }
        }
    }
    return faces.size();
}

class MapViewTest : public QObject {
    Q_OBJECT

private slots:
    void theShellIsHiddenInEveryLayer_data() {
        QTest::addColumn<QString>("texture");
        QTest::addColumn<int>("shell");
        for (const auto& [name, shell] : {std::pair("TOOLS\\TOOLSSKYBOX", Shell::Sky),
                                          {"skybox\\sky_lightblue", Shell::Sky},
                                          {"tools/toolsclip", Shell::Tool},
                                          {"common\\caulk", Shell::Tool},
                                          {"NULL", Shell::Tool},
                                          {"world/skybox_wall", Shell::None}}) {
            QTest::newRow(name) << name << static_cast<int>(shell);
        }
    }
    void theShellIsHiddenInEveryLayer() {
        QFETCH(QString, texture);
        QFETCH(int, shell);
        const MapSnapshot map = valleyWithConcreteNamed(texture.toStdString());
        Stage stage(map);
        stage.settings.layerShown[layer::brushes] = true;
        for (const Handle object : {handleOf(kind::mesh, 24), handleOf(kind::brush, 0), headerAt(map, 5)}) {
            const std::size_t node = placeInScene(stage, object);
            QCOMPARE(static_cast<int>(stage.scene().nodes[node].shell), shell);
            stage.settings.layerShown[layer::sky] = false;
            QCOMPARE(stage.isShown(node), shell == static_cast<int>(Shell::None));
            stage.settings.layerShown[layer::sky] = true;
            QVERIFY(stage.isShown(node));
        }
        QVERIFY(map->summary().bounds.isApprox(openSample("valley_v37.bsp")->summary().bounds));
    }

    void aBrushWithOneTextureNumberEverywhereFollowsItsMeshes() {
        const MapSnapshot map = valleyWithConcreteNamed("skybox/blue", [](Lumps& lumps) {
            lumps.replace(lump::brushSides, Bytes(lumps[lump::brushSides].size()));
        });
        QVERIFY(brushNodeOf(map->opened(), 5).shell == Shell::Sky);
    }

    void aNewHeaderIsNeverHidden() {
        const MapSnapshot map = valleyWithConcreteNamed("tools/toolsclip");
        const Stage stage(edited(map, Duplicate{{headerAt(map, 5)}}));
        QVERIFY(stage.isShown(placeInScene(stage, handleOf(kind::tricoll, map->state().headerCount()))));
    }

    void theWindowsProbePassesThroughWhatIsHidden() {
        const MapSnapshot map = valleyWithConcreteNamed("tools/toolsskybox");
        const Handle door = handleOf(kind::brush, 5);
        const Ray down{{-1074.875F, 654.625F, 180}, -Vector3::UnitZ()};
        Stage stage(map);
        const Trace passing = ViewProbe(stage).trace(*map, down);
        QVERIFY(passing.steps.front().object == door);
        VERIFY_NEAR(passing.hit.value().distance, map->trace(down).hit.value().distance, 1e-3);
        stage.settings.layerShown[layer::sky] = true;
        QVERIFY(ViewProbe(stage).trace(*map, down).hit.value().object == door);
        stage.settings.section = SectionPlane{2, 160};
        QVERIFY(ViewProbe(stage).trace(*map, down).hit.value().object != door);
    }

    void aRealMapOpensOnItsLayout_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("skyBrushes");
        QTest::newRow("mp_couloire") << "mp_couloire" << 6;
        QTest::newRow("mp_crossfire") << "mp_crossfire" << 5;
        QTest::newRow("mp_hippodrome") << "mp_hippodrome" << 87;
        QTest::newRow("mp_mirror_city") << "mp_mirror_city" << 0;
        QTest::newRow("mp_sahel") << "mp_sahel" << 6;
    }
    void aRealMapOpensOnItsLayout() {
        QFETCH(QString, name);
        QFETCH(int, skyBrushes);
        const MapSnapshot map = openPublicMap(name);
        if (!map) {
            QSKIP("TRESTLE_PUBLIC_SAMPLES does not name a folder with this map");
        }
        Stage stage(map);
        stage.settings.layerShown[layer::brushes] = true;
        stage.settings.layerShown[layer::entities] = false;
        Picker picker(stage);
        const Camera camera = firstView(stage, picker, {.viewSize = {800, 600}});
        // A closed box shows six triangles.
        const std::size_t faces = facesInView(stage, camera);
        QVERIFY2(faces >= 20, qPrintable(QString::number(faces)));
        QCOMPARE(std::ranges::count_if(stage.scene().nodes,
                                       [](const Node& node) {
                                           return node.layer == layer::brushes && node.shell == Shell::Sky;
                                       }),
                 skyBrushes);
    }
};

TRESTLE_SUITE(MapViewTest)

} // namespace

} // namespace trestle::titanfall

#include "map_view_test.moc"
