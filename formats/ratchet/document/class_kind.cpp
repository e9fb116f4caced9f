#include "formats/ratchet/document/class_kind.h"

#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/document/level_document.h"
#include "formats/ratchet/level/handles.h"

namespace trestle::ratchet {
namespace {

/// Null for a damaged class.
Property decodedProperty(std::string name, PropertyType type, std::string help,
                         std::function<Value(const TieClass&)> get) {
    return {.name = std::move(name),
            .type = type,
            .help = std::move(help),
            .get = [get = std::move(get)](const Document& document, Handle object) {
                const TieClass* decoded = stateOf(document).decodedClass(classNumberOf(object));
                return decoded != nullptr ? get(*decoded) : Value();
            }};
}

Property distanceProperty(const char* name, std::size_t which, const char* help) {
    return {.name = name,
            .type = PropertyType::Number,
            .help = help,
            .get =
                [which](const Document& document, Handle object) {
                    const LevelState& state = stateOf(document);
                    const std::int32_t number = classNumberOf(object);
                    return state.decodedClass(number) != nullptr
                               ? Value(state.classes().distancesOf(number)[which])
                               : Value();
                },
            .set =
                [which](Document& document, Handle object, const Value& value) {
                    LevelState& state = stateOf(document);
                    const std::int32_t number = classNumberOf(object);
                    if (state.decodedClass(number) == nullptr) {
                        fail("the class is damaged");
                    }
                    ClassDistances distances = state.classes().distancesOf(number);
                    distances[which] = value.as<float>();
                    state.classes().setDistances(number, distances);
                },
            .minimum = 0,
            .maximum = maxCoordinate};
}

Value instanceCountOf(const Document& document, Handle object) {
    const TieTable& ties = stateOf(document).ties();
    std::size_t count = 0;
    for (std::size_t row = 0; row < ties.rowCount(); ++row) {
        count += ties[row].classNumber == classNumberOf(object) && ties.exists(row) ? 1 : 0;
    }
    return count;
}

Value textureNumbersOf(const Document& document, Handle object) {
    const ClassTable& classes = stateOf(document).classes();
    const std::vector<std::uint8_t> numbers = classes.textureNumbersOf(*classes.find(classNumberOf(object)));
    return List(numbers.begin(), numbers.end());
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

} // namespace

Kind describeTieClasses() {
    std::vector<Property> properties{
        {.name = "number",
         .help = "The number by which ties name it",
         .get = [](const Document& /*document*/, Handle object) { return classNumberOf(object); }},
        {.name = "instances",
         .help = "How many ties are of this class",
         .get = instanceCountOf,
         .role = PropertyRole::PlacementCount},
        distanceProperty("near", 0, "The depth at which LOD 0 starts to morph into LOD 1"),
        distanceProperty("mid", 1, "The depth at which LOD 1 takes over, and starts to morph into LOD 2"),
        distanceProperty("far", 2, "The depth beyond which LOD 2 is drawn"),
        decodedProperty("scale", PropertyType::Number, "The length of 1024 steps of a stored coordinate",
                        [](const TieClass& tieClass) { return tieClass.scale; }),
        decodedProperty("mode", PropertyType::Integer,
                        "Bits 1 and 2 choose its sway; with bit 0 or 3 the game skips it",
                        [](const TieClass& tieClass) { return tieClass.mode; }),
    };
    addLodCounts(properties, "triangles", triangleCountOf);
    addLodCounts(properties, "packets", packetCountOf);
    addLodCounts(properties, "strips", stripCountOf);
    properties.insert(
        properties.end(),
        {{.name = "textures",
          .type = PropertyType::Table,
          .help = "For each material, its place in the level's tie textures",
          .get = textureNumbersOf},
         asDetail(decodedProperty("sphere", PropertyType::Numbers, "Centre and radius, in units of its scale",
                                  sphereOf)),
         asDetail(decodedProperty("packets", PropertyType::Table, "What each upload to the vector unit holds",
                                  packetTableOf))});
    return {.name = "tie-class", .title = "Tie classes", .properties = std::move(properties)};
}

} // namespace trestle::ratchet
