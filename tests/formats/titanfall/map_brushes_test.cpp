#include "core/base/orientation.h"
#include "core/editing/editor.h"
#include "core/tools/arranging.h"
#include "core/view/face_style.h"
#include "formats/titanfall/document/scene_nodes.h"
#include "tests/formats/titanfall/public_maps.h"

#include <random>

namespace trestle::titanfall {
namespace {

/// Down onto the valley's door, a brush of model 1 that is 128 high.
Ray rayOntoDoor() {
    return {{-1074.875F, 654.625F, 180}, -Vector3::UnitZ()};
}

Brush cubeWithLaterPlane(float distance) {
    const Vector3 normal = Vector3(1, 0, 1).normalized();
    return {.extents = {64, 64, 64}, .planes = {{normal.x(), normal.y(), normal.z(), distance}}};
}

MapSnapshot withEntityClass(const MapSnapshot& map, std::string_view from, std::string_view to) {
    return withLumps(map, [&](Lumps& lumps) {
        std::string text(asText(lumps[lump::entities].view()));
        text.replace(text.find(from), from.size(), to);
        lumps.replace(lump::entities, Bytes(text.begin(), text.end()));
    });
}

class MapBrushesTest : public QObject {
    Q_OBJECT

private slots:
    void aLaterPlaneCutsToo() {
        const Brush wedge = cubeWithLaterPlane(0);
        QCOMPARE(facesOf(wedge).size(), 5);
        const BrushEntry entry = enterBrush(wedge, {{32, 0, 100}, -Vector3::UnitZ()}).value();
        QCOMPARE(entry.side, 6);
        VERIFY_NEAR(entry.distance, 132, 1e-4);
        QVERIFY(!enterBrush(wedge, {{32, -100, 32}, Vector3::UnitY()}));
        QVERIFY(!enterBrush(wedge, {{-32, 0, -32}, Vector3::UnitZ()}));
        QVERIFY(!enterBrush(wedge, {{0, 65, 100}, -Vector3::UnitZ()}));
    }

    void aPlaneThatOnlyTouchesAddsNoFace() {
        for (const float rounding : {-0.004F, 0.0F, 0.004F}) {
            QCOMPARE(facesOf(cubeWithLaterPlane(64 * std::numbers::sqrt2_v<float> + rounding)).size(), 6);
        }
    }

    void aTraceMeetsABrushOnlyIfAsked() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        const Trace all = map->traceAllShapes(rayOntoDoor());
        QVERIFY(all.hit.value().object == handleOf(kind::brush, 5));
        QVERIFY(!all.hit->face);
        QCOMPARE(difference(all.hit->point, {-1074.875F, 654.625F, 170}) +
                     difference(all.hit->normal, Vector3::UnitZ()),
                 "");
        QCOMPARE((all.hole + all.note).c_str(), "");
        QCOMPARE(all.overlay.faces.size(), 2);
        QCOMPARE(std::ranges::count(all.steps, all.hit->object, &Trace::Step::object), 1);

        const Trace faces = map->trace(rayOntoDoor());
        QCOMPARE(faces.hit.value().object.kind, kind::tricoll);
        VERIFY_CONTAINS(faces.note.c_str(), "brush/5 is nearer, at distance 10");
        const Trace miss = map->trace({{0, 0, -1000}, Vector3(-1, 0, 1).normalized()});
        QVERIFY(!miss.hit);
        VERIFY_CONTAINS(miss.note.c_str(), "brush/4");
    }

    void aNearerTriangleWins() {
        const MapSnapshot map = openSample("valley_v37.bsp");
        const Ray down{{208, -36, 1000}, -Vector3::UnitZ()};
        QVERIFY(map->traceAllShapes(down).hit.value().face == map->trace(down).hit.value().face);
        QCOMPARE(map->trace(down).note.c_str(), "");
    }

    void aTriggerIsNotSolid() {
        const MapSnapshot map = withEntityClass(openSample("valley_v37.bsp"), "func_brush", "trigger_hurt");
        QCOMPARE(map->traceAllShapes(rayOntoDoor()).hit.value().object.kind, kind::tricoll);
        const Node& node = brushNodeOf(map->opened(), 5);
        QVERIFY(node.shell == Shell::Tool);
        QCOMPARE(map->faceValues("visible_surface", node), std::vector(12, 2.0F));
    }

    void aBrushOutsideItsGridBoxIsAHole() {
        const MapSnapshot map = withLumps(openSample("valley_v37.bsp"), [](Lumps& lumps) {
            patch<float>(lumps, lump::brushes, 5 * 32 + 8, 2000);
        });
        const Trace trace = map->traceAllShapes({{-1074.875F, 0, 2042}, Vector3::UnitY()});
        VERIFY_CONTAINS(trace.hole.c_str(), "does not lead to brush 5");
    }

    void theInvisibleWallFilterCountsBrushes() {
        const MapSnapshot map = withLumps(openSample("valley_v37.bsp"), [](Lumps& lumps) {
            patch<float>(lumps, lump::brushes, 5 * 32 + 8, 2000);
        });
        const std::vector<FaceAttribute> attributes = map->faceAttributes();
        const FaceStyle invisible{
            .filterBy = *std::ranges::find(attributes, "visible_surface", &FaceAttribute::name)};
        const auto facesLeft = [&](const MapSnapshot& filtered) {
            const Scene scene = sceneOf(*filtered);
            const FaceColors colors =
                styleFaces(*filtered, scene, invisible, Progress::unwatched())
                    .at(std::ranges::find(scene.nodes, handleOf(kind::brush, 5), &Node::object) -
                        scene.nodes.begin());
            return colors ? std::ranges::count(*colors, 255, &Color::a) : -1;
        };
        QCOMPARE(facesLeft(map), 12);
        QCOMPARE(facesLeft(openSample("valley_v37.bsp")), 0);
    }

    void thingsDropOntoABrushThatIsNotDrawn() {
        const MapSnapshot map = withLumps(openSample("valley_v37.bsp"), [](Lumps& lumps) {
            patch<float>(lumps, lump::brushes, 4 * 32 + 8, 1000);
        });
        Editor editor(edited(map, Transform{{headerAt(map, 4)}, translationBy({0, 0, 3000})}));
        editor.select({headerAt(map, 4)});
        editor.perform({"drop", dropToGround(editor)});
        VERIFY_NEAR(editor.stage().boundsOf(editor.selection()).min().z(), 1032, 0.01);
    }

    void realBrushesHaveTheShapeThatIsDrawn_data() {
        QTest::addColumn<QString>("name");
        for (const char* name :
             {"mp_couloire", "mp_crossfire", "mp_hippodrome", "mp_mirror_city", "mp_sahel"}) {
            QTest::newRow(name) << name;
        }
    }
    void realBrushesHaveTheShapeThatIsDrawn() {
        QFETCH(QString, name);
        const MapSnapshot map = openPublicMap(name);
        if (!map) {
            QSKIP("TRESTLE_PUBLIC_SAMPLES does not name a folder with this map");
        }
        const std::vector<Node>& nodes = fixedNodesOf(map->opened());
        std::vector<Box> bounds;
        std::ranges::transform(std::span(nodes).first(map->opened().meshes.size()),
                               std::back_inserter(bounds), &Node::bounds);
        const TriangleIndex drawn(bounds, [&](std::size_t mesh) { return worldFacesOf(nodes[mesh]); });
        QStringList misshapen;
        for (std::size_t number = 0; number < map->opened().brushes.size(); ++number) {
            for (const BrushFace& face : facesOf(map->opened().brushes[number])) {
                if (map->opened().isSolidBrush(number) &&
                    !std::ranges::all_of(face.corners, [&](const Vector3& corner) {
                        return drawn.hasTriangleNear(corner, 1);
                    })) {
                    misshapen << QString::number(number);
                }
            }
        }
        QCOMPARE(misshapen.join(' '), "");

        std::mt19937 random(1);
        std::normal_distribution<float> spread;
        const std::vector<Vector3> spawns = spawnsOf(map->opened());
        int hits = 0;
        for (std::size_t ray = 0; ray < 300; ++ray) {
            const Vector3 direction{spread(random), spread(random), spread(random)};
            const Trace trace = map->traceAllShapes({spawns[ray % spawns.size()], direction.normalized()});
            QCOMPARE(trace.hole.c_str(), "");
            hits += trace.hit && drawn.hasTriangleNear(trace.hit->point, 1) ? 1 : 0;
        }
        QCOMPARE(hits, 300);
    }
};

TRESTLE_SUITE(MapBrushesTest)

} // namespace

} // namespace trestle::titanfall

#include "map_brushes_test.moc"
