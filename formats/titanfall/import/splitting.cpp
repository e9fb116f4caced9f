#include "formats/titanfall/import/splitting.h"

#include "core/base/parallel.h"
#include "formats/titanfall/derive/node_fit.h"

#include <map>
#include <unordered_map>

namespace trestle::titanfall {
namespace {

struct PlacedFace {
    Vector3 middle;
    std::uint32_t face = 0;
};

using FaceGroup = std::span<PlacedFace>;

/// A header is listed in every cell that its box touches. Long triangles are therefore kept with their like:
/// one in each header would fill the grid.
int lengthClassOf(const Box& bounds, float cellSize) {
    const float cells = bounds.sizes().head<2>().maxCoeff() / cellSize;
    return cells < 4 ? 0 : std::ilogb(cells) / 2;
}

/// Halves along the longest spread, so that the groups are as few as can be and about as large.
void halveIntoGroups(FaceGroup faces, std::vector<FaceGroup>& groups) {
    const std::size_t count = (faces.size() + trianglesPerNewHeader - 1) / trianglesPerNewHeader;
    if (count == 1) {
        groups.push_back(faces);
        return;
    }
    Box spread;
    for (const PlacedFace& face : faces) {
        spread.extend(face.middle);
    }
    int axis = 0;
    spread.sizes().maxCoeff(&axis);
    const std::size_t lower = faces.size() * (count / 2) / count;
    std::ranges::nth_element(faces, faces.begin() + lower, {},
                             [&](const PlacedFace& face) { return std::pair(face.middle[axis], face.face); });
    halveIntoGroups(faces.first(lower), groups);
    halveIntoGroups(faces.subspan(lower), groups);
}

/// Numbers vertices in the order of their use, and repeats one that lies too far back for a triangle's word.
class HeaderWriter {
public:
    explicit HeaderWriter(const WeldedMesh& mesh) : mesh_(mesh) {}

    void add(const WeldedMesh::Face& face) {
        // Beside a vertex that is used again, at most two are new.
        const std::size_t highest = vertexCount() + 1;
        std::array<std::uint32_t, 3> corners{};
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const auto [known, isNew] = numbers_.try_emplace(face.vertices[corner]);
            if (isNew || known->second + farthestCorner < highest) {
                known->second = vertexCount();
                appendVector(vertices_, mesh_.positions[face.vertices[corner]]);
            }
            corners[corner] = known->second;
        }
        std::rotate(corners.begin(), std::ranges::min_element(corners), corners.end());
        const std::optional<TriangleWord> word = TriangleWord::fromCorners(corners);
        expect(word.has_value(), "the corners fit a word");
        append<std::uint32_t>(words_, word.value_or(TriangleWord()).bits);
    }

    TriColl finish(std::uint16_t texture) {
        TriColl header{{.texture = texture,
                        .vertexCount = static_cast<std::uint16_t>(vertexCount()),
                        .triangleCount = static_cast<std::uint16_t>(words_.size() / 4)},
                       SharedBytes(std::move(vertices_)),
                       SharedBytes(std::move(words_))};
        setHeightBits(header);
        fitNodes(header);
        return header;
    }

private:
    static constexpr std::size_t farthestCorner = 127;

    std::size_t vertexCount() const { return vertices_.size() / vectorSize; }

    const WeldedMesh& mesh_;
    std::unordered_map<std::uint32_t, std::uint32_t> numbers_;
    Bytes vertices_;
    Bytes words_;
};

TriColl headerOfGroup(const WeldedMesh& mesh, FaceGroup group, std::uint16_t texture) {
    // Libraries differ in the order that halving leaves.
    std::ranges::sort(group, {}, &PlacedFace::face);
    std::vector<Vector3> middles;
    std::ranges::transform(group, std::back_inserter(middles), &PlacedFace::middle);
    HeaderWriter writer(mesh);
    for (const std::size_t place : treeOrder(middles)) {
        writer.add(mesh.faces[group[place].face]);
    }
    return writer.finish(texture);
}

/// With `apart`, each mesh is split as a model of its own would be.
std::vector<TriColl> splitFaces(const WeldedMesh& mesh, std::span<const std::uint16_t> textures,
                                float cellSize, bool apart, Progress& progress) {
    std::vector<std::size_t> sizes(textures.size(), apart ? 0 : mesh.faces.size());
    for (const WeldedMesh::Face& face : mesh.faces) {
        sizes[face.mesh] += apart ? 1 : 0;
    }
    std::map<std::pair<std::uint32_t, int>, std::vector<PlacedFace>> alike;
    for (std::uint32_t face = 0; face < mesh.faces.size(); ++face) {
        const Box bounds = boundsOf(mesh.corners(mesh.faces[face]));
        const std::uint32_t own = mesh.faces[face].mesh;
        const bool fitsOneHeader = sizes[own] <= trianglesPerNewHeader;
        alike[{apart ? own : textures[own], fitsOneHeader ? 0 : lengthClassOf(bounds, cellSize)}].push_back(
            {bounds.center(), face});
    }
    std::vector<FaceGroup> groups;
    for (auto& [sort, faces] : alike) {
        halveIntoGroups(faces, groups);
    }
    std::vector<TriColl> headers(groups.size());
    parallelFor(groups.size(), [&](std::size_t number) {
        progress.report(0.2 + 0.3 * static_cast<double>(number) / static_cast<double>(groups.size()));
        const FaceGroup group = groups[number];
        headers[number] = headerOfGroup(mesh, group, textures[mesh.faces[group.front().face].mesh]);
    });
    return headers;
}

} // namespace

std::vector<TriColl> splitIntoHeaders(const WeldedMesh& mesh, std::span<const std::uint16_t> textures,
                                      float cellSize, Progress& progress) {
    return splitFaces(mesh, textures, cellSize, false, progress);
}

std::vector<TriColl> splitEachMesh(const WeldedMesh& mesh, std::span<const std::uint16_t> textures,
                                   float cellSize, Progress& progress) {
    return splitFaces(mesh, textures, cellSize, true, progress);
}

} // namespace trestle::titanfall
