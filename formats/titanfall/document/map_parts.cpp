#include "formats/titanfall/document/map_document.h"
#include "formats/titanfall/edit/header_packing.h"
#include "formats/titanfall/edit/triangle_edits.h"

// Edits that a command asks the document to work out for triangles and vertices.
namespace trestle::titanfall {

std::vector<Edit> MapDocument::flipEdits(std::span<const Handle> objects) const {
    std::map<std::uint32_t, TriangleNumbers> byHeader;
    for (const Handle object : objects) {
        TriangleNumbers& triangles = byHeader[object.key];
        if (object.kind == kind::triangle) {
            triangles.insert(object.part);
        }
        for (std::uint32_t number = 0; object.kind == kind::tricoll && number < data(object).triangleCount();
             ++number) {
            triangles.insert(triangles.end(), number);
        }
    }
    std::vector<Edit> edits;
    edits.reserve(byHeader.size());
    for (const auto& [key, triangles] : byHeader) {
        edits.emplace_back(Insert{kind::tricoll,
                                  packHeader(state_, withTrianglesFlipped(state_.header(key), triangles)),
                                  handleOf(kind::tricoll, key)});
    }
    return edits;
}

std::vector<Handle> MapDocument::coincidentParts(std::span<const Handle> parts) const {
    return coincidentVertices(state_, parts);
}

} // namespace trestle::titanfall
