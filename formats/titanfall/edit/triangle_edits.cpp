#include "formats/titanfall/edit/triangle_edits.h"

#include "formats/titanfall/derive/node_fit.h"
#include "formats/titanfall/edit/header_edits.h"

namespace trestle::titanfall {

void removeTriangles(MapState& state, std::uint32_t key, const TriangleNumbers& triangles) {
    const TriColl& old = state.header(key).data;
    Bytes words;
    for (std::uint32_t triangle = 0; triangle < old.triangleCount(); ++triangle) {
        if (!triangles.contains(triangle)) {
            append<std::uint32_t>(words, old.word(triangle).bits);
        }
    }
    if (words.empty()) {
        removeHeaders(state, std::array{key});
        return;
    }
    state.opened().requireSoundGrid();
    Header& header = state.change(key);
    header.data.record.triangleCount = words.size() / 4;
    header.data.triangles = SharedBytes(std::move(words));
    header.keepsHull = false;
    fitNodes(header.data);
    ensureContents(state, header);
}

Header withTrianglesFlipped(Header header, const TriangleNumbers& triangles) {
    TriColl& data = header.data;
    Bytes words = data.triangles.copy();
    for (const std::uint32_t triangle : triangles) {
        store<std::uint32_t>(words, 4 * triangle, data.word(triangle).flipped().bits);
    }
    data.triangles = SharedBytes(std::move(words));
    setHeightBits(data);
    return header;
}

std::vector<Handle> coincidentVertices(const MapState& state, std::span<const Handle> vertices) {
    // Far from the origin, a float is no finer than 1/256.
    constexpr float samePlace = 1.0F / 128;
    const auto modelOfHeader = [&](std::uint32_t key) { return state.header(key).filing.model.value_or(0); };
    std::vector<Box> places;
    Box all;
    for (const Handle vertex : vertices) {
        const Vector3 position = state.header(vertex.key).data.vertex(vertex.part);
        all.extend(places.emplace_back(
            isUsable(position) ? Box(position.array() - samePlace, position.array() + samePlace) : Box()));
    }
    const BoxTree tree(places);
    const std::set<Handle> given(vertices.begin(), vertices.end());
    std::vector<Handle> others;
    for (const std::uint32_t key : state.keys()) {
        const TriColl& data = state.header(key).data;
        const std::size_t count = state.boundsOf(key).intersects(all) ? data.vertexCount() : 0;
        for (std::uint32_t number = 0; number < count; ++number) {
            const Vector3 position = data.vertex(number);
            bool coincides = false;
            tree.touching(Box(position), [&](std::uint32_t item) {
                coincides = coincides || (places[item].contains(position) &&
                                          modelOfHeader(vertices[item].key) == modelOfHeader(key));
            });
            if (const Handle vertex{kind::vertex, key, number}; coincides && !given.contains(vertex)) {
                others.push_back(vertex);
            }
        }
    }
    return others;
}

} // namespace trestle::titanfall
