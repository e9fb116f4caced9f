#include "core/base/orientation.h"
#include "core/editing/adding.h"
#include "core/editing/command.h"
#include "core/editing/seams.h"
#include "tests/formats/titanfall/map_support.h"
#include "tests/formats/titanfall/synthetic/untidy_meshes.h"

namespace trestle::titanfall {
namespace {

MapSnapshot afterEdits(const MapSnapshot& map, const std::vector<Edit>& edits) {
    return std::static_pointer_cast<const MapDocument>(applyEdits(map, edits).snapshot);
}

/// Counter-clockwise from the front.
Mesh quadFrom(const Vector3& corner, const Vector3& along, const Vector3& across) {
    Mesh mesh;
    addFace(mesh, {corner, corner + along, corner + along + across});
    addFace(mesh, {corner, corner + along + across, corner + across});
    return mesh;
}

/// A map with nothing but these, a header each.
MapSnapshot mapOfMeshes(std::vector<Mesh> meshes) {
    MapSnapshot map = openSample("valley_v37.bsp");
    map = reopened(afterEdits(map, {Delete{map->objects(kind::tricoll)}, Delete{map->objects(kind::brush)}}));
    const ImportRequest request{.model = finishModel({"model", {Lod{std::move(meshes)}}}),
                                .keepsParts = true};
    return reopened(afterEdits(map, map->prepareImport(request, Progress::unwatched()).edits));
}

/// A floor of two halves, with walls and a ceiling that face inwards.
std::vector<Mesh> closedRoom() {
    const Vector3 x(512, 0, 0);
    const Vector3 y(0, 512, 0);
    const Vector3 z(0, 0, 256);
    const Vector3 origin = Vector3::Zero();
    // The halves end in the middle of the walls' edges.
    return {quadFrom(origin, x / 2, y), quadFrom(x / 2, x / 2, y), quadFrom(z, y, x), quadFrom(origin, z, x),
            quadFrom(y, x, z),          quadFrom(origin, y, z),    quadFrom(x, z, y)};
}

/// The rule and the start of the message of each.
QString holesIn(const MapSnapshot& map) {
    QStringList found;
    for (const Problem& problem : map->holes(Progress::unwatched())) {
        found << QString::fromStdString(problem.rule + ": " +
                                        problem.message.substr(0, problem.message.find(' ')));
    }
    return found.join("; ");
}

Handle vertexAtPoint(const MapSnapshot& map, Handle header, const Vector3& point) {
    const std::vector<Grip> grips = map->grips(header);
    const auto found = std::ranges::find(grips, point, &Grip::position);
    return found != grips.end() ? found->part : Handle();
}

class TriangleEditsTest : public QObject {
    Q_OBJECT

private slots:
    void aDeletedTriangleLeavesItsHeader_data() { addSoundSamples(); }
    void aDeletedTriangleLeavesItsHeader() {
        QFETCH(QString, sample);
        const MapSnapshot opened = openSample(sample.toStdString());
        const TriColl& before = opened->data(headerAt(opened, 12));
        const MapSnapshot saved =
            reopened(edited(opened, Delete{{{kind::triangle, 12, 0}, {kind::triangle, 12, 2}}}));
        const TriColl& after = saved->data(headerAt(saved, 12));
        QCOMPARE(after.triangleCount(), before.triangleCount() - 2);
        QVERIFY(after.corners(0) == before.corners(1) && after.corners(1) == before.corners(3));
        QCOMPARE(brokenRules(saved), "");
    }

    void theLastTriangleTakesItsHeaderAlong() {
        const MapSnapshot room = mapOfMeshes(closedRoom());
        const MapSnapshot map =
            reopened(edited(room, Delete{{{kind::triangle, 1, 0}, {kind::triangle, 1, 1}}}));
        QCOMPARE(map->state().headerCount(), 6);
        QCOMPARE(brokenRules(map), "");
    }

    void aFlipTurnsEachTriangleOnce() {
        const MapSnapshot room = mapOfMeshes(closedRoom());
        const std::vector<Handle> objects{headerAt(room, 0), {kind::triangle, 0, 1}, {kind::triangle, 1, 1}};
        const MapSnapshot map = reopened(afterEdits(room, room->flipEdits(objects)));
        QString ups;
        for (const Handle triangle : {Handle{kind::triangle, 0, 0},
                                      {kind::triangle, 0, 1},
                                      {kind::triangle, 1, 0},
                                      {kind::triangle, 1, 1}}) {
            ups += valueOf(map, triangle, "normal").as<Vector3>().z() > 0 ? '+' : '-';
        }
        QCOMPARE(ups, "--+-");
        QCOMPARE(brokenRules(map), "");
    }

    void aVertexTakesItsNeighboursAlongIfAsked() {
        const MapSnapshot room = mapOfMeshes(closedRoom());
        const Handle first = vertexAtPoint(room, headerAt(room, 0), {256, 0, 0});
        const Handle second = vertexAtPoint(room, headerAt(room, 1), {256, 0, 0});
        const auto heightAfter = [&](const std::vector<Edit>& edits) {
            return valueOf(afterEdits(room, edits), second, "position").as<Vector3>().z();
        };
        const Transform lift{{first}, translationBy({0, 0, 20})};
        QCOMPARE(heightAfter({lift}), 0);
        QCOMPARE(heightAfter(withCoincidentParts(*room, {lift})), 20);
        QCOMPARE(heightAfter(withCoincidentParts(*room, {SetProperty{{first}, "position.z", "30"}})), 30);
        QCOMPARE(heightAfter(withCoincidentParts(*room, {lift, Transform{{second}, lift.change}})), 20);
        QCOMPARE(heightAfter(withCoincidentParts(*room, {lift, Transform{{headerAt(room, 1)}, lift.change}})),
                 20);
    }

    void keptPartsKeepMaterialsThatHaveAFolder() {
        std::vector<Mesh> meshes = closedRoom();
        meshes[0].material.name = "world/new/floor";
        meshes[1].material.name = "Material.001";
        const MapSnapshot map = mapOfMeshes(meshes);
        QCOMPARE(map->state().headerCount(), 7);
        QCOMPARE(valueOf(map, headerAt(map, 0), "material").as<std::string>(), "world/new/floor");
        QVERIFY(valueOf(map, headerAt(map, 1), "material") == valueOf(map, headerAt(map, 2), "material"));
    }

    void aClosedRoomHasNoHoles() { QCOMPARE(holesIn(mapOfMeshes(closedRoom())), ""); }

    void theRimOfAHoleIsOneProblemUntilABrushFillsIt() {
        const MapSnapshot map = edited(mapOfMeshes(closedRoom()), Delete{{{kind::triangle, 2, 0}}});
        QCOMPARE(holesIn(map), "open-edge: 3");
        const Overlay marks = map->holes(Progress::unwatched()).front().marks();
        QCOMPARE(std::ranges::count(marks.strokes, faultColor, &Line::color), 3);
        QCOMPARE(marks.legend.size(), 1);
        QCOMPARE(holesIn(edited(map, editToAdd(*map, kind::brush,
                                               {{"centre", "256,256,264"}, {"extents", "256,256,8"}}))),
                 "");
    }

    void anEdgeUnderTheFloorOrBehindAWallIsNoHole() {
        std::vector<Mesh> meshes = closedRoom();
        meshes[0] = quadFrom({-32, -32, 0}, {288, 0, 0}, {0, 576, 0});
        meshes[6] = quadFrom({512, 0, -32}, {0, 0, 288}, {0, 512, 0});
        QCOMPARE(holesIn(mapOfMeshes(meshes)), "");
    }

    void aFloorThatFacesDownIsFound() {
        const MapSnapshot room = mapOfMeshes(closedRoom());
        QCOMPARE(holesIn(afterEdits(room, room->flipEdits(std::array{headerAt(room, 0)}))),
                 "floor-faces-down: 2");
        // With a floor below it, only its neighbour tells it from a ceiling.
        std::vector<Mesh> meshes = closedRoom();
        meshes.push_back(quadFrom({0, 0, 128}, {512, 0, 0}, {0, 512, 0}));
        const MapSnapshot storeys = mapOfMeshes(meshes);
        QCOMPARE(holesIn(afterEdits(storeys, storeys->flipEdits(std::array{Handle{kind::triangle, 7, 0}}))),
                 "floor-faces-down: 1");
    }

    void manyHolesMakeAShortList() {
        Mesh scraps;
        for (int scrap = 0; scrap < 900; ++scrap) {
            const Vector3 corner = 300 * Eigen::Vector3i(scrap % 30, scrap / 30, 0).cast<float>();
            addFace(scraps, {corner, corner + Vector3(50, 0, 0), corner + Vector3(0, 50, 0)});
        }
        const std::vector<Problem> holes = mapOfMeshes({scraps})->holes(Progress::unwatched());
        std::size_t edges = 0;
        for (const Problem& problem : holes) {
            edges += problem.marks().strokes.size();
        }
        QCOMPARE(edges, 2700);
        QVERIFY(holes.size() > 25 && holes.size() <= 100);
    }

    void missingCellsAreMarked() {
        const Problem problem = openSample("fault_not_in_grid.bsp")->problems(Progress::unwatched()).at(0);
        const Overlay marks = problem.marks();
        VERIFY_CONTAINS(problem.message.c_str(), QString("from %1 of").arg(marks.strokes.size() / 12));
        QVERIFY(marks.legend.at(0).color == faultColor);
    }

    void anInspectedTriangleShowsItsFront() {
        const MapSnapshot room = mapOfMeshes(closedRoom());
        QVERIFY(room->overlay({kind::triangle, 0, 0}, {}).dots.at(0).position.z() > 0);
        QVERIFY(room->overlay({kind::triangle, 2, 0}, {}).dots.at(0).position.z() < 256);
    }
};

TRESTLE_SUITE(TriangleEditsTest)

} // namespace

} // namespace trestle::titanfall

#include "triangle_edits_test.moc"
