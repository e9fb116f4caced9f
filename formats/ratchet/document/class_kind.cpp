#include "core/base/text.h"
#include "formats/ratchet/check/level_problems.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/document/copying.h"
#include "formats/ratchet/document/object_kinds.h"
#include "formats/ratchet/document/packed_objects.h"
#include "formats/ratchet/import/class_copy.h"
#include "formats/ratchet/import/class_edits.h"
#include "formats/ratchet/level/collision_fit.h"
#include "formats/ratchet/level/level_collision.h"
#include "formats/ratchet/level/tie_edits.h"
#include "formats/ratchet/scenery/level_scene.h"

namespace trestle::ratchet {
namespace {

/// Throws an Error if the class is damaged.
std::int32_t readableClassNumber(const LevelState& state, Handle object) {
    if (state.decodedClass(classNumberOf(object)) == nullptr) {
        fail("tie class {} is damaged", classNumberOf(object));
    }
    return classNumberOf(object);
}

/// Null for a damaged class.
Property decodedProperty(std::string name, PropertyType type, std::string help,
                         const std::function<Value(const TieClass&)>& get) {
    return makeProperty(std::move(name), type, std::move(help),
                        [get](const LevelState& state, Handle object) {
                            const TieClass* decoded = state.decodedClass(classNumberOf(object));
                            return decoded != nullptr ? get(*decoded) : Value();
                        });
}

Property distanceProperty(const char* name, std::size_t which, const char* help) {
    return withRange(0, maxCoordinate,
                     makeProperty(
                         name, PropertyType::Number, help,
                         [which](const LevelState& state, Handle object) {
                             const std::int32_t number = classNumberOf(object);
                             return state.decodedClass(number) != nullptr
                                        ? Value(state.classes().distancesOf(number)[which])
                                        : Value();
                         },
                         [which](LevelState& state, Handle object, const Value& value) {
                             const std::int32_t number = readableClassNumber(state, object);
                             ClassDistances distances = state.classes().distancesOf(number);
                             distances[which] = value.as<float>();
                             state.classes().setDistances(number, distances);
                         }));
}

List textureNumbersOf(const LevelState& state, Handle object) {
    const std::vector<std::uint8_t> numbers =
        state.classes().textureNumbersOf(*state.findClass(classNumberOf(object)));
    return {numbers.begin(), numbers.end()};
}

std::size_t packetCountOf(const std::vector<TiePacket>& lod) {
    return lod.size();
}

std::size_t stripCountOf(const std::vector<TiePacket>& lod) {
    std::size_t count = 0;
    for (const TiePacket& packet : lod) {
        count += packet.strips.size();
    }
    return count;
}

void addLodCounts(std::vector<Property>& properties, const char* name,
                  std::size_t (*count)(const std::vector<TiePacket>&)) {
    for (std::size_t lod = 0; lod < lodCount; ++lod) {
        properties.push_back(
            decodedProperty(fmt::format("lod{}_{}", lod, name), PropertyType::Integer,
                            fmt::format("The number of {} in LOD {}", name, lod),
                            [=](const TieClass& tieClass) { return count(tieClass.lods[lod]); }));
        properties.back().group = "Geometry";
        properties.back().raw = count != triangleCountOf;
    }
}

Value sphereOf(const TieClass& tieClass) {
    const Sphere& sphere = tieClass.sphere;
    return List{sphere.centre.x(), sphere.centre.y(), sphere.centre.z(), sphere.radius};
}

Value packetTableOf(const TieClass& tieClass) {
    List rows;
    for (std::size_t lod = 0; lod < lodCount; ++lod) {
        for (std::size_t number = 0; const TiePacket& packet : tieClass.lods[lod]) {
            rows.emplace_back(Record{{"lod", lod},
                                     {"packet", number++},
                                     {"triangles", packet.triangleCount()},
                                     {"strips", packet.strips.size()},
                                     {"setups", packet.setupCount},
                                     {"dinky_single", packet.verticesByPhase[0]},
                                     {"dinky_double", packet.verticesByPhase[1]},
                                     {"fat_single", packet.verticesByPhase[2]},
                                     {"fat_double", packet.verticesByPhase[3]},
                                     {"gs_slots", packet.gsSlots}});
        }
    }
    return rows;
}

std::vector<Property> tieClassProperties() {
    std::vector<Property> properties{
        makeProperty("number", PropertyType::Integer, "Class number",
                     [](AnyLevel, Handle object) { return classNumberOf(object); }),
        withRole(PropertyRole::PlacementCount,
                 makeProperty("instances", PropertyType::Integer, "How many ties are of this class",
                              [](const LevelState& state, Handle object) {
                                  return countOfClass(state.ties(), object);
                              })),
        inGroup("LOD distances",
                distanceProperty("near", 0, "The depth at which LOD 0 starts to morph into LOD 1")),
        inGroup("LOD distances",
                distanceProperty("mid", 1,
                                 "The depth at which LOD 1 takes over, and starts to morph into LOD 2")),
        inGroup("LOD distances", distanceProperty("far", 2, "The depth beyond which LOD 2 is drawn")),
        asRaw(decodedProperty("scale", PropertyType::Number, "World size of 1024 stored coordinate units",
                              [](const TieClass& tieClass) { return tieClass.scale; })),
        asRaw(decodedProperty("mode", PropertyType::Integer,
                              "Bits 1 and 2 choose its sway; with bit 0 or 3 the game skips it",
                              [](const TieClass& tieClass) { return tieClass.mode; })),
    };
    addLodCounts(properties, "triangles", triangleCountOf);
    addLodCounts(properties, "packets", packetCountOf);
    addLodCounts(properties, "strips", stripCountOf);
    properties.insert(
        properties.end(),
        {makeProperty("textures", PropertyType::Table, "Each material's index into the level's tie textures",
                      textureNumbersOf),
         asRaw(asDetail(decodedProperty("sphere", PropertyType::Numbers,
                                        "Centre and radius, in units of its scale", sphereOf))),
         inGroup("Geometry", asDetail(decodedProperty("packets", PropertyType::Table,
                                                      "Contents of each packet sent to the vector unit",
                                                      packetTableOf)))});
    return properties;
}

Handle insertWholeClass(LevelState& state, PackedClass packed, Handle replaces) {
    if (!takesClasses(state.opened())) {
        fail("only a level with a readable core can take a tie class");
    }
    const std::int32_t number = replaces ? classNumberOf(replaces) : packed.number;
    if (!replaces && state.findClass(number) != nullptr) {
        fail("this level has a tie class {} already", number);
    }
    const bool newCollision = packed.newCollision;
    const ClassTable before = state.classes();
    putClass(state, number, std::move(packed));
    if (newCollision) {
        renewCollisionOfClass(state, number);
    } else if (const TieClass* old = before.decoded(number);
               old != nullptr && !haveSameShape(*old, *state.decodedClass(number))) {
        keepCollisionOfClass(state, number);
    }
    return classHandle(number);
}

/// Whether its ties have taken their collision from its present model since the level was opened.
bool hasNewCollision(const LevelState& state, std::int32_t number) {
    const CollisionState& collision = state.collision();
    return collision.isTouched() && collision.sharedEdits().renewedClasses.contains(number) &&
           !collision.sharedEdits().keptClasses.contains(number);
}

Keys changedClasses(const LevelState& state, const LevelState& before) {
    std::vector<std::int32_t> numbers = state.classes().differences(before.classes());
    for (const std::int32_t number : state.classes().order()) {
        if (hasNewCollision(state, number) != hasNewCollision(before, number) &&
            std::ranges::count(numbers, number) == 0) {
            numbers.push_back(number);
        }
    }
    return {numbers.begin(), numbers.end()};
}

Bytes packTieClass(const LevelState& state, Handle object) {
    const std::int32_t number = readableClassNumber(state, object);
    if (takesClasses(state.opened())) {
        PackedClass packed = wholeClass(state, number);
        packed.newCollision = hasNewCollision(state, number);
        return packClass(packed);
    }
    return packClassSettings({number, state.classes().distancesOf(number)});
}

Handle insertTieClass(LevelDocument& level, ByteView packed, Handle replaces) {
    LevelState& state = level.state();
    if (const std::optional<ByteView> needed = replaces ? std::nullopt : neededClassIn(packed)) {
        const std::optional<std::int32_t> added =
            insertCopiedClass(state, level.pasting(), unpackClass(*needed));
        return added ? classHandle(*added) : Handle();
    }
    if (isPackedClass(packed)) {
        return insertWholeClass(state, unpackClass(packed), replaces);
    }
    const ClassSettings settings = unpackClassSettings(packed);
    const Handle target = replaces ? replaces : classHandle(settings.number);
    state.classes().setDistances(readableClassNumber(state, target), settings.distances);
    return target;
}

} // namespace

ObjectKind kinds::tieClasses() {
    return {.description = {.name = "tie-class",
                            .title = "Tie classes",
                            .properties = tieClassProperties(),
                            .identity = "id",
                            .copiesToOtherLevels = true},
            .keys = {.all =
                         [](const LevelState& state) {
                             return Keys(state.classes().order().begin(), state.classes().order().end());
                         },
                     .has = [](const LevelState& state,
                               std::int32_t number) { return state.findClass(number) != nullptr; },
                     .changed = changedClasses},
            .isResource = true,
            .caption =
                [](const LevelState& state, Handle object) {
                    const TieClass* decoded = state.decodedClass(classNumberOf(object));
                    return decoded != nullptr ? counted(triangleCountOf(decoded->lods[0]), "triangle")
                                              : "damaged";
                },
            .classNode = [](const LevelState& state,
                            Handle object) { return neutralClassNode(state, classNumberOf(object)); },
            .pack = packTieClass,
            .insert = insertTieClass,
            .remove = forEachObject(
                [](LevelState& state, Handle object) { removeClass(state, classNumberOf(object)); }),
            .place =
                [](LevelState& state, Handle object, const Vector3& position) {
                    return tieHandle(placeTie(state, classNumberOf(object), position));
                },
            .fixes = {{outdatedClassRule,
                       [](LevelState& state, Handle object) {
                           rewriteOutdatedClass(state, readableClassNumber(state, object));
                       }},
                      {collisionMisfitRule, [](LevelState& state, Handle object) {
                           renewCollisionOfClass(state, readableClassNumber(state, object));
                       }}}};
}

} // namespace trestle::ratchet
