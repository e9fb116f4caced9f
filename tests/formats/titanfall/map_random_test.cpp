#include "core/base/orientation.h"
#include "core/document/object_id.h"
#include "core/document/property_value.h"
#include "core/editing/adding.h"
#include "core/editing/seams.h"
#include "tests/formats/titanfall/public_maps.h"
#include "tests/formats/titanfall/synthetic/plain_search.h"
#include "tests/formats/titanfall/synthetic/untidy_meshes.h"

#include <random>

namespace trestle::titanfall {
namespace {

/// The same on every platform, which the standard distributions are not.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    std::size_t below(std::size_t limit) { return engine_() % limit; }
    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_()) / 4294967296.0;
    }
    Vector3d vector(double reach) {
        return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
    }
    Handle header(const MapSnapshot& map) {
        return map->objects(kind::tricoll).at(below(map->state().headerCount()));
    }
    Handle brush(const MapSnapshot& map) {
        return map->objects(kind::brush).at(below(map->state().brushes().count()));
    }

private:
    std::mt19937 engine_;
};

Edit randomEdit(const MapSnapshot& map, const MapSnapshot& opened, Dice& dice) {
    const Handle header = dice.header(map);
    const TriColl& data = map->data(header);
    const Vector3d middle = data.bounds().center().cast<double>();
    const double cell = map->opened().collision->grid.layout.cellSize;
    switch (dice.below(11)) {
    case 0:
        return Transform{{header, dice.header(map)}, translationBy(dice.vector(2500))};
    case 1:
        return Transform{{header}, aboutPivot(rotationFromDegrees(dice.vector(180)), middle)};
    case 2:
        return Transform{{header}, aboutPivot(dice.vector(2).asDiagonal(), middle)};
    case 3:
        // Slivers, at a slant to the grid.
        return Transform{
            {header},
            aboutPivot(rotationFromDegrees({0, 0, dice.between(0, 90)}) * Vector3d(6, 0.002, 1).asDiagonal(),
                       middle)};
    case 4:
        // An edge or a wall in the border of a cell.
        return Transform{
            {header},
            translationBy((data.bounds().min().cast<double>() / cell).array().round().matrix() * cell -
                          data.bounds().min().cast<double>())};
    case 5:
        return Duplicate{{header}, dice.below(2) == 0 ? Vector3d::Zero() : dice.vector(600)};
    case 6:
        return Delete{{header}};
    case 7:
        return Transform{{handleOf(kind::vertex, header.key, dice.below(data.vertexCount()))},
                         translationBy(dice.vector(900))};
    case 8:
        return SetProperty{{header}, "contents", 1 + dice.below(9)};
    case 9: {
        const Handle reverted = dice.header(opened);
        return Insert{kind::tricoll, opened->pack(reverted), reverted};
    }
    default:
        return Insert{kind::tricoll, map->pack(dice.header(map)), dice.below(2) == 0 ? header : Handle()};
    }
}

/// At a corner, an edge or the inside of a triangle, or straight down the border of a cell.
Ray randomRay(const MapSnapshot& map, Dice& dice) {
    const TriColl& data = map->data(dice.header(map));
    const Triangle corners = data.corners(dice.below(data.triangleCount())).value_or(Triangle());
    const std::array<Vector3, 3> targets{corners[0], (corners[1] + corners[2]) / 2, middleOf(corners)};
    Vector3 target = targets.at(dice.below(3));
    const std::size_t sort = dice.below(4);
    if (sort == 0) {
        const float cell = map->opened().collision->grid.layout.cellSize;
        const auto axis = static_cast<int>(dice.below(2));
        target[axis] = std::round(target[axis] / cell) * cell;
    }
    const Vector3 direction =
        sort < 2 ? Vector3(-Vector3::UnitZ()) : Vector3(dice.vector(1).normalized().cast<float>());
    return {target - direction * static_cast<float>(dice.between(1, 6000)), direction};
}

Edit randomBrushEdit(const MapSnapshot& map, Dice& dice) {
    const Handle brush = dice.brush(map);
    const Vector3d middle = map->frame(brush).value().translation().cast<double>();
    switch (dice.below(8)) {
    case 0:
        return Transform{{brush, dice.brush(map)}, translationBy(dice.vector(2500))};
    case 1:
        return Transform{{brush}, aboutPivot(rotationFromDegrees(dice.vector(180)), middle)};
    case 2:
        return Transform{{brush}, aboutPivot(dice.vector(2).asDiagonal(), middle)};
    case 3:
        return Duplicate{{brush}, dice.vector(600)};
    case 4:
        return Delete{map->state().brushes().count() > 1 ? std::vector{brush} : std::vector<Handle>()};
    case 5:
        return SetProperty{{brush}, "contents", 1 + dice.below(9)};
    case 6:
        return Insert{kind::brush, map->pack(dice.brush(map)), dice.below(2) == 0 ? brush : Handle()};
    default:
        return editToAdd(*map, kind::brush,
                         {{"centre", Vector3(dice.vector(6000).cast<float>())},
                          {"extents", Vector3(dice.vector(900).cast<float>().cwiseAbs().array() + 1)}});
    }
}

std::vector<Edit> randomTriangleEdits(const MapSnapshot& map, Dice& dice) {
    const Handle header = dice.header(map);
    std::vector<Handle> triangles(1 + dice.below(8));
    for (Handle& triangle : triangles) {
        triangle = handleOf(kind::triangle, header.key, dice.below(map->data(header).triangleCount()));
    }
    const Handle vertex = handleOf(kind::vertex, header.key, dice.below(map->data(header).vertexCount()));
    switch (dice.below(4)) {
    case 0:
        return {Delete{triangles}};
    case 1:
        return map->flipEdits(triangles);
    case 2:
        return map->flipEdits(std::array{header});
    default:
        return withCoincidentParts(*map, {Transform{{vertex}, translationBy(dice.vector(300))}});
    }
}

/// The distance to the first triangle or brush, by testing every one; infinite if there is none.
double plainDistance(const MapState& state, const Ray& ray) {
    const std::optional<RayHit> triangle = searchPlainly(state, ray);
    double nearest = triangle ? triangle->distance : std::numeric_limits<double>::infinity();
    for (const std::uint32_t key : state.brushes().existingRows()) {
        const std::optional<BrushHit> hit = meetBrush(state, key, ray);
        nearest = hit ? std::min(nearest, hit->entry.distance) : nearest;
    }
    return nearest;
}

/// At a triangle or into a brush's box.
Ray rayAtShape(const MapSnapshot& map, const MapSnapshot& opened, Dice& dice) {
    const std::vector<std::size_t> keys = map->state().editedBrushKeys();
    if (keys.empty() || dice.below(3) == 0) {
        return randomRay(map, dice);
    }
    // Also where an edited brush was before.
    const std::size_t key = dice.below(3) == 0 ? dice.brush(map).key : keys[dice.below(keys.size())];
    const MapState& state =
        (key < opened->state().brushes().count() && dice.below(3) == 0 ? opened : map)->state();
    const Brush& brush = state.brushes()[key].stored.shape;
    const Vector3 inside = brush.centre + brush.extents.cwiseProduct(dice.vector(1).cast<float>());
    const Vector3 direction = dice.vector(1).normalized().cast<float>();
    return {state.placementOfBrush(key) * inside - direction * static_cast<float>(dice.between(1, 3000)),
            direction};
}

/// A brush may well be moved onto a spawn.
QString rulesOfCollision(const MapSnapshot& map) {
    return brokenRules(map).remove("spawn-in-solid").trimmed();
}

/// The outer walls of mp_mirror_city reach beyond its grid, so the game misses their outsides before any
/// edit.
bool hitsUneditedBrushOffTheGrid(const MapSnapshot& map, const Ray& ray) {
    const std::optional<Trace::Hit> hit = map->traceAllShapes(ray).hit;
    const GridLayout& layout = map->opened().collision->grid.layout;
    return hit && hit->object.kind == kind::brush &&
           std::ranges::count(map->state().editedBrushKeys(), hit->object.key) == 0 &&
           !layout.cellAt(layout.cellOf(hit->point.x()), layout.cellOf(hit->point.y()));
}

/// All that the window and the tool may ask of a map. Only an edit or a save may refuse; `done` counts
/// the fixes, saves, ports and edits that do not.
void exercise(const MapSnapshot& map, Dice& dice, const Scratch& scratch, std::array<int, 4>& done) {
    map->summary();
    const Scene scene = sceneOf(*map);
    for (const Node& node : scene.nodes) {
        QVERIFY(!node.model || node.bounds().sizes().allFinite());
    }
    for (std::uint32_t ofKind = 0; ofKind < map->kinds().size(); ++ofKind) {
        const std::vector<Handle> all = allOfKind(*map, ofKind);
        for (std::size_t sample = 0; sample < std::min<std::size_t>(all.size(), 6); ++sample) {
            const Handle object = all[dice.below(all.size())];
            describeObject(*map, object, true);
            const Overlay overlay = map->overlay(object, {});
            QVERIFY(overlay.lines.empty() || overlay.bounds().sizes().allFinite());
        }
    }
    const auto header = std::find_if(scene.nodes.rbegin(), scene.nodes.rend(),
                                     [](const Node& node) { return node.object.kind == kind::tricoll; });
    for (const FaceAttribute& attribute : map->faceAttributes()) {
        map->faceValues(attribute.name, header != scene.nodes.rend() ? *header : scene.nodes.back());
    }
    map->trace({dice.vector(900).cast<float>(), dice.vector(1).normalized().cast<float>()});
    map->problems(Progress::unwatched());
    map->holes(Progress::unwatched());
    if (map->state().brushes().count() > 0) {
        errorOf([&] { reopened(edited(map, Duplicate{{dice.brush(map)}, dice.vector(99)})); });
    }
    done[0] += errorOf([&] { withAllFixes(map)->problems(Progress::unwatched()); }).isEmpty() ? 1 : 0;
    done[1] += errorOf([&] { saveMap(map, scratch.path("out.bsp"), true); }).isEmpty() ? 1 : 0;
    done[2] += errorOf([&] {
                   map->convert({"port", scratch.path("out.bsp")}, Progress::unwatched());
               }).isEmpty()
                   ? 1
                   : 0;
    if (map->state().headerCount() > 1) {
        done[3] += errorOf([&] {
                       reopened(edited(edited(map, Duplicate{{dice.header(map)}, dice.vector(99)}),
                                       Delete{{dice.header(map)}}));
                   }).isEmpty()
                       ? 1
                       : 0;
    }
}

class MapRandomTest : public QObject {
    Q_OBJECT

private slots:
    void anySequenceOfEditsLeavesNoHole_data() { addSoundSamples(); }
    void anySequenceOfEditsLeavesNoHole() {
        QFETCH(QString, sample);
        const MapSnapshot opened = openSample(sample.toStdString());
        int hits = 0;
        for (unsigned seed = 0; seed < 12; ++seed) {
            const QString label = QString("seed %1: ").arg(seed);
            Dice dice(seed);
            MapSnapshot map = opened;
            for (int step = 0; step < 20; ++step) {
                const QString refusal = errorOf([&] { map = edited(map, randomEdit(map, opened, dice)); });
                QVERIFY2(refusal.isEmpty() || refusal.contains("32,767"), qPrintable(label + refusal));
                QCOMPARE(label + brokenRules(map), label);
            }
            const MapSnapshot saved = reopened(map, seed % 4 == 0);
            QCOMPARE(label + brokenRules(saved), label);
            QCOMPARE(saved->state().headerCount(), map->state().headerCount());
            for (int count = 0; count < 200; ++count) {
                const Ray ray = randomRay(saved, dice);
                const Trace trace = saved->trace(ray);
                const std::optional<RayHit> plain = searchPlainly(map->state(), ray);
                QCOMPARE(label + trace.hole.c_str(), label);
                QCOMPARE(trace.hit.has_value(), plain.has_value());
                if (trace.hit && plain) {
                    VERIFY_NEAR(trace.hit->distance, plain->distance, 0.01);
                    ++hits;
                }
            }
        }
        QVERIFY(hits > 700);
    }

    void theGridFollowsBrushAndTriangleEdits_data() {
        addSoundSamples();
        for (const char* name :
             {"mp_couloire", "mp_crossfire", "mp_hippodrome", "mp_mirror_city", "mp_sahel"}) {
            QTest::newRow(name) << name;
        }
    }
    void theGridFollowsBrushAndTriangleEdits() {
        QFETCH(QString, sample);
        const bool isReal = sample.startsWith("mp_");
        MapSnapshot opened = isReal ? openPublicMap(sample) : openSample(sample.toStdString());
        if (!opened) {
            QSKIP("TRESTLE_PUBLIC_SAMPLES does not name a folder with this map");
        }
        if (isReal) {
            const ImportRequest ground{finishModel({"ground", {Lod{{untidyGround(1500)}}}})};
            for (const Edit& edit : opened->prepareImport(ground, Progress::unwatched()).edits) {
                opened = edited(opened, edit);
            }
        }
        int brushHits = 0;
        for (unsigned seed = 0; seed < 6; ++seed) {
            const QString label = QString("seed %1: ").arg(seed);
            Dice dice(seed);
            MapSnapshot map = opened;
            for (int step = 0; step < 30; ++step) {
                const QString refusal = errorOf([&] {
                    for (const Edit& edit : step % 3 == 0 ? randomTriangleEdits(map, dice)
                                                          : std::vector{randomBrushEdit(map, dice)}) {
                        map = edited(map, edit);
                    }
                });
                QVERIFY2(refusal.isEmpty() || refusal.contains("32,767") || refusal.contains("at least") ||
                             refusal.contains("too thin"),
                         qPrintable(label + refusal));
            }
            const MapSnapshot saved = reopened(map);
            QCOMPARE(label + rulesOfCollision(saved), label + rulesOfCollision(opened));
            for (int count = 0; count < 300; ++count) {
                const Ray ray = rayAtShape(map, opened, dice);
                const double plain = plainDistance(map->state(), ray);
                for (const Trace& trace : {saved->traceAllShapes(ray), map->traceAllShapes(ray)}) {
                    QVERIFY2(trace.hole.empty() || (isReal && hitsUneditedBrushOffTheGrid(map, ray)),
                             qPrintable(label + trace.hole.c_str()));
                    QCOMPARE(trace.hit.has_value(), std::isfinite(plain));
                    if (trace.hit) {
                        VERIFY_NEAR(trace.hit->distance, plain, 0.01);
                        brushHits += trace.hit->object.kind == kind::brush ? 1 : 0;
                    }
                }
            }
        }
        QVERIFY(brushHits > 1000);
    }

    void mutatedMapsAreRefusedOrWork() {
        const Scratch scratch;
        int openedCount = 0;
        std::array<int, 4> done{};
        for (unsigned seed = 0; seed < 400 && !QTest::currentTestFailed(); ++seed) {
            Dice dice(seed);
            Bytes bytes = contentOf(mapSample(seed % 2 == 0 ? "hollow_v37.bsp" : "valley_v29.bsp"));
            const Directory directory = readDirectory(bytes);
            for (std::size_t mutation = 0, count = 1 + dice.below(12); mutation < count;) {
                const std::size_t index = dice.below(lump::count);
                const LumpEntry& entry = directory.lumps.at(index);
                if (entry.length > 0 &&
                    (recordSize(index) > 1 || index <= lump::game || index == lump::physicsHulls)) {
                    const std::size_t place = dice.below(6) == 0 ? 16 + 16 * index + dice.below(8)
                                                                 : entry.offset + dice.below(entry.length);
                    bytes[place] =
                        std::array<std::size_t, 4>{0, 0x7F, 0xFF, dice.below(256)}.at(dice.below(4));
                    ++mutation;
                }
            }
            MapSnapshot map;
            if (errorOf([&] { map = openBytes(bytes); }).isEmpty()) {
                ++openedCount;
                QVERIFY2(savedBytes(map) == bytes, qPrintable(QString("seed %1").arg(seed)));
                exercise(map, dice, scratch, done);
            }
        }
        QVERIFY(openedCount > 350);
        // Only half of the maps are of the version that is ported.
        QVERIFY2(done[0] > 250 && done[1] > 250 && done[2] > 60 && done[3] > 200,
                 fmt::format("{}", fmt::join(done, " ")).c_str());
    }

    void mutatedPastesAreRefusedOrSound() {
        const MapSnapshot map = openSample("hollow_v37.bsp");
        const Bytes packed = map->pack(headerAt(map, 5));
        for (std::size_t length = 0; length < packed.size(); ++length) {
            QVERIFY(!errorOf([&] {
                         edited(map, Insert{kind::tricoll, Bytes(packed.begin(), packed.begin() + length)});
                     }).isEmpty());
        }
        Dice dice(1);
        for (std::size_t place = 0; place < packed.size(); ++place) {
            Bytes mutated = packed;
            mutated[place] ^= 1 + dice.below(255);
            MapSnapshot after = map;
            errorOf([&] {
                after =
                    edited(map, Insert{kind::tricoll, mutated, place % 2 == 0 ? Handle() : headerAt(map, 5)});
            });
            QCOMPARE(QString::number(place) + brokenRules(after), QString::number(place));
        }
    }
};

TRESTLE_SUITE(MapRandomTest)

} // namespace

} // namespace trestle::titanfall

#include "map_random_test.moc"
