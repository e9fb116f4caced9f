#include "core/base/text.h"
#include "core/document/property_value.h"
#include "core/objects/packed_object.h"
#include "formats/ratchet/document/list_kind.h"
#include "formats/ratchet/scenery/object_nodes.h"

namespace trestle::ratchet {
namespace {

// u32 the path's number, and the position.
constexpr std::string_view newPointTag = "Ratchet new path point";
constexpr std::uint32_t pathKind = kindOfList(Section::Paths);

std::size_t offsetOfPoint(std::size_t point) {
    return listHeaderSize + pathPointSize * point;
}

std::vector<Vector3> pathPointsAt(const LevelState& state, std::size_t row) {
    return pointsOfPath(state.lists()[Section::Paths][row]);
}

float fourthOfPoint(ByteView record, std::size_t point) {
    return loadUnchecked<float>(&record[offsetOfPoint(point) + 12]);
}

/// Changes a path. Where each point's fourth number was the distance to the next, it stays so.
void changePath(LevelState& state, std::size_t row, const std::function<void(Bytes&)>& change) {
    changeRecord(state, Section::Paths, row, [&](Bytes& record) {
        const auto isDistance = [&](const std::vector<Vector3>& points, std::size_t point) {
            const float distance = (points[(point + 1) % points.size()] - points[point]).norm();
            return std::abs(fourthOfPoint(record, point) - distance) <= 1e-3F + 1e-4F * distance;
        };
        const std::vector<Vector3> before = pointsOfPath(record);
        bool hasDistances = before.size() > 1;
        for (std::size_t point = 0; point + 1 < before.size(); ++point) {
            hasDistances = hasDistances && isDistance(before, point);
        }
        const bool isLoop = hasDistances && isDistance(before, before.size() - 1);
        const float last = before.empty() ? 0 : fourthOfPoint(record, before.size() - 1);
        change(record);
        const std::vector<Vector3> after = pointsOfPath(record);
        store<std::int32_t>(record, 0, static_cast<std::int32_t>(after.size()));
        for (std::size_t point = 0; hasDistances && point < after.size(); ++point) {
            if (point + 1 == after.size() && !isLoop) {
                store<float>(record, offsetOfPoint(point) + 12, last);
            } else if (!isDistance(after, point)) {
                store<float>(record, offsetOfPoint(point) + 12,
                             (after[(point + 1) % after.size()] - after[point]).norm());
            }
        }
    });
}

/// Where a new point lengthens the path least, and by how much.
std::pair<float, std::size_t> bestPlaceInPath(const std::vector<Vector3>& points, const Vector3& position) {
    std::pair best(points.empty() ? 1e30F : (position - points.back()).norm(), points.size());
    for (std::size_t next = 0; points.size() > 1 && next < points.size(); ++next) {
        const float detour =
            (position - points[next]).norm() +
            (next == 0 ? 0 : (position - points[next - 1]).norm() - (points[next] - points[next - 1]).norm());
        best = std::min(best, {detour, next});
    }
    return best;
}

Handle addPathPoint(LevelState& state, Handle path, const Vector3& position) {
    const std::size_t place = bestPlaceInPath(pathPointsAt(state, path.key), position).second;
    changePath(state, path.key, [&](Bytes& record) {
        const float fourth =
            record.size() > listHeaderSize ? fourthOfPoint(record, std::max<std::size_t>(place, 1) - 1) : -1;
        record.insert(record.begin() + offsetOfPoint(place), pathPointSize, 0);
        storeVectorIn(record, offsetOfPoint(place), position);
        store<float>(record, offsetOfPoint(place) + 12, fourth);
    });
    return {pathPointKind, path.key, static_cast<std::uint32_t>(place)};
}

/// A point whose path is among the objects moves only once.
void transformPaths(LevelState& state, ObjectKind::Objects objects, const Eigen::Affine3d& change) {
    std::map<std::size_t, std::vector<bool>> moved;
    for (const Handle object : objects) {
        std::vector<bool>& points = moved[object.key];
        points.resize((state.lists()[Section::Paths][object.key].size() - listHeaderSize) / pathPointSize);
        object.kind == pathKind ? points.assign(points.size(), true) : void(points[object.part] = true);
    }
    for (const auto& path : moved) {
        changePath(state, path.first, [&](Bytes& record) {
            for (std::size_t point = 0; point < path.second.size(); ++point) {
                if (const std::size_t offset = offsetOfPoint(point); path.second[point]) {
                    storeVectorIn(record, offset,
                                  (change * usableVectorIn(record, offset).cast<double>()).cast<float>());
                }
            }
        });
    }
}

std::vector<Grip> gripsOfPath(const LevelState& state, Handle path) {
    std::vector<Grip> grips;
    for (const Vector3& point : pathPointsAt(state, path.key)) {
        grips.push_back({{pathPointKind, path.key, static_cast<std::uint32_t>(grips.size())}, point});
    }
    return grips;
}

Bytes packNewPoint(const Document& level, const Record& fields) {
    const RecordTable<Bytes>& paths = stateOf(level).lists()[Section::Paths];
    const Vector3 position =
        parseVector(requiredField(fields, "position", {"position", "path"})).cast<float>();
    std::pair best(std::numeric_limits<float>::infinity(), std::optional<std::uint32_t>());
    for (const std::uint32_t row : paths.existingRows()) {
        best =
            std::min(best, {bestPlaceInPath(pointsOfPath(paths[row]), position).first, paths.numberOf(row)});
    }
    const Value* given = findField(fields, "path");
    const std::string text = given != nullptr ? given->as<std::string>() : "";
    const auto number = given != nullptr
                            ? parseNumberBelow(text.substr(text.starts_with("path/") ? 5 : 0), paths.count())
                            : best.second;
    if (!number) {
        fail("the level has {}, and no path {}", counted(paths.count(), "path"),
             given != nullptr ? printable(text) : "to add it to");
    }
    Bytes packed = startPacked(newPointTag);
    append<std::uint32_t>(packed, *number);
    for (const float coordinate : position) {
        append<float>(packed, coordinate);
    }
    return packed;
}

Handle insertNewPoint(LevelState& state, ByteView packed, Handle replaces) {
    const ByteReader body = bodyOfPacked(packed, newPointTag, "path point");
    const auto number = body.read<std::uint32_t>(0, "the path");
    if (replaces || number >= state.lists()[Section::Paths].count()) {
        fail("a point can only be added to a path that the level has");
    }
    return addPathPoint(state, rowHandle(pathKind, state.lists()[Section::Paths].rowAt(number)),
                        body.readVector(4, "the position"));
}

Vector3 positionOfPoint(const LevelState& state, Handle point) {
    return usableVectorIn(state.lists()[Section::Paths][point.key], offsetOfPoint(point.part));
}

} // namespace

ObjectKind kinds::paths() {
    using enum PropertyType;
    const auto countOf = [](const LevelState& state, Handle path) {
        return pathPointsAt(state, path.key).size();
    };
    const auto lengthOf = [](const LevelState& state, Handle path) {
        const std::vector<Vector3> points = pathPointsAt(state, path.key);
        float length = 0;
        for (std::size_t point = 1; point < points.size(); ++point) {
            length += (points[point] - points[point - 1]).norm();
        }
        return length;
    };
    const auto startOf = [](const LevelState& state, Handle path) {
        const std::vector<Vector3> points = pathPointsAt(state, path.key);
        return points.empty() ? Value() : Value(points.front());
    };
    const auto moveStart = [](LevelState& state, Handle path, const Value& value) {
        const Vector3 start =
            frameOfObject(state, Section::Paths, path.key).value_or(Affine::Identity()).translation();
        transformPaths(
            state, {&path, 1},
            Eigen::Affine3d(Eigen::Translation3d(value.as<Vector3>().cast<double>() - start.cast<double>())));
    };
    ObjectKind kind =
        listKind({.name = "path",
                  .title = "Paths",
                  .properties = {makeProperty("points", Integer, "How many points it has", countOf),
                                 makeProperty("length", Number, "From its first point to its last", lengthOf),
                                 withRole(PropertyRole::Position,
                                          makeProperty("position", Vector,
                                                       "Its first point; setting it moves the path", startOf,
                                                       moveStart))}},
                 Section::Paths, {});
    kind.caption = [countOf](const LevelState& state, Handle path) {
        return counted(countOf(state, path), "point");
    };
    kind.grips = gripsOfPath;
    kind.transform = transformPaths;
    kind.place = addPathPoint;
    const auto make = [](const LevelState& /*state*/, const Vector3& position) {
        Bytes record = startList(2, {});
        for (const Vector3& point : {position, Vector3(position + 4 * Vector3::UnitX())}) {
            for (const float number : {point.x(), point.y(), point.z(), 4.0F}) {
                append<float>(record, number);
            }
        }
        return record;
    };
    return withNewRecords(make,
                          withAppending(Section::Paths, withObjectNode(Section::Paths, std::move(kind))));
}

ObjectKind kinds::pathPoints() {
    using enum PropertyType;
    const auto move = [](LevelState& state, Handle point, const Value& value) {
        changePath(state, point.key, [&](Bytes& record) {
            storeVectorIn(record, offsetOfPoint(point.part), value.as<Vector3>());
        });
    };
    const auto fourthOf = [](const LevelState& state, Handle point) {
        const float number = fourthOfPoint(state.lists()[Section::Paths][point.key], point.part);
        return std::isfinite(number) ? Value(number) : Value();
    };
    const auto setFourth = [](LevelState& state, Handle point, const Value& value) {
        changeRecord(state, Section::Paths, point.key, [&](Bytes& record) {
            store<float>(record, offsetOfPoint(point.part) + 12, value.as<float>());
        });
    };
    return {
        .description =
            {.name = "point",
             .title = "Path points",
             .properties = {withRole(PropertyRole::Position,
                                     makeProperty("position", Vector, "Its place in the world; Z is up",
                                                  positionOfPoint, move)),
                            makeProperty("w", Number, "A fourth number; often the distance to the next point",
                                         fourthOf, setFourth)},
             .ownerKind = pathKind,
             .packNew = packNewPoint,
             .newFields =
                 [](const Document&) {
                     return std::vector<NewField>{
                         {.name = "position", .help = "Where it goes", .isPosition = true},
                         {"path", "The path's number; if empty, the nearest"}};
                 }},
        .partCount =
            [](const LevelState& state, Handle path) {
                return (state.lists()[Section::Paths][path.key].size() - listHeaderSize) / pathPointSize;
            },
        .frame = [](const LevelState& state,
                    Handle point) { return Affine(Eigen::Translation3f(positionOfPoint(state, point))); },
        .insert = insertNewPoint,
        .transformedWith = pathKind,
        .remove = forEachObject([](LevelState& state, Handle point) {
            if (pathPointsAt(state, point.key).size() == 1) {
                fail("a path keeps at least one point");
            }
            changePath(state, point.key, [&](Bytes& record) {
                record.erase(record.begin() + offsetOfPoint(point.part),
                             record.begin() + offsetOfPoint(point.part + 1));
            });
        })};
}

} // namespace trestle::ratchet
