#include "formats/titanfall/document/object_kinds.h"

#include "core/document/property_value.h"
#include "formats/titanfall/codec/contents.h"

namespace trestle::titanfall {

const KindList& mapKindList() {
    using namespace kinds;
    static const KindList list(
        {headers(), triangles(), nodes(), vertices(), meshes(), brushes(), props(), entities(), lumps()});
    return list;
}

Property asContents(Property property) {
    property.bitNames = contentsBitNames();
    property.bitPatterns.assign(retailContents.begin(), retailContents.end());
    property.describe = [get = property.get](const Document& map, Handle object) {
        const Value mask = get(map, object);
        return mask.number() ? contentsText(mask.as<std::int64_t>()) : "Not in the collision grid";
    };
    return withRange(0, UINT32_MAX, std::move(property));
}

std::string contentsText(std::uint32_t mask) {
    std::string text = fmt::format("0x{:X}", mask);
    for (const std::string& name : namesOfBits(asContents({}), mask)) {
        text += " " + name;
    }
    return text;
}

Property inWords(std::function<std::string(const MapDocument&, Handle)> describe, Property property) {
    property.describe = [words = std::move(describe)](const Document& map, Handle object) {
        return words(AnyLevel(map), object);
    };
    return property;
}

Property withValueInWords(std::string (*describe)(std::int64_t), Property property) {
    property.describe = [describe, get = property.get](const Document& map, Handle object) {
        return describe(get(map, object).as<std::int64_t>());
    };
    return property;
}

Property modelProperty(std::function<std::int64_t(const MapDocument&, Handle)> get) {
    return withValueInWords(
        [](std::int64_t model) { return model == 0 ? "0, the world" : std::to_string(model); },
        makeProperty("model", PropertyType::Integer, "The model that it moves with; 0 is the world",
                     std::move(get)));
}

Value finiteOrNull(const Vector3& vector) {
    return vector.allFinite() ? Value(vector) : Value();
}

Value finiteOrNull(float number) {
    return std::isfinite(number) ? Value(number) : Value();
}

Affine frameAround(const MapState& state, std::uint32_t key, const Box& bounds) {
    const bool hasPlace = !bounds.isEmpty() && isUsable(bounds.center());
    return state.placementOf(key) *
           Eigen::Translation3f(hasPlace ? Vector3(bounds.center()) : Vector3::Zero());
}

std::vector<Handle> partHandles(std::uint32_t partKind, std::uint32_t key, NodeTree::Numbers numbers) {
    std::vector<Handle> parts;
    for (const std::size_t number : numbers) {
        parts.push_back(handleOf(partKind, key, number));
    }
    return parts;
}

List bevelLinks(const MapState& state, const Collision& collision, Handle triangle) {
    const std::vector<TriColl>& headers = collision.table.headers;
    List links;
    for (const Bevel& bevel : collision.bevels(state.numberOf(triangle.key)).list(triangle.part)) {
        if (bevel.header < headers.size() && bevel.triangle < headers[bevel.header].triangleCount()) {
            links.emplace_back(handleOf(kind::triangle, state.keyOf(bevel.header), bevel.triangle));
        } else {
            links.emplace_back(
                fmt::format("missing: triangle {} of header {}", bevel.triangle, bevel.header));
        }
    }
    return links;
}

} // namespace trestle::titanfall
