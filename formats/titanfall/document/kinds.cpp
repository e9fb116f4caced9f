#include "formats/titanfall/document/kinds.h"

#include "formats/titanfall/codec/contents.h"

namespace trestle::titanfall {

Property readOnly(std::string name, PropertyType type, std::string help, MapGetter get) {
    return {
        .name = std::move(name), .type = type, .help = std::move(help), .get = getterFor<MapDocument>(get)};
}

Property settable(Property property, MapSetter set) {
    property.set = setterFor<MapDocument>(set);
    return property;
}

Property asContents(Property property) {
    property.minimum = 0;
    property.maximum = UINT32_MAX;
    property.bitNames = contentsBitNames();
    property.bitPatterns.assign(retailContents.begin(), retailContents.end());
    return property;
}

Value finiteOrNull(const Vector3& vector) {
    return vector.allFinite() ? Value(vector) : Value();
}

Value finiteOrNull(float number) {
    return std::isfinite(number) ? Value(number) : Value();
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
