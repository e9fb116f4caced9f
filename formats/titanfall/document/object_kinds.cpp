#include "formats/titanfall/document/object_kinds.h"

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
    return withRange(0, UINT32_MAX, std::move(property));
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
