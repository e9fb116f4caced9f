#include "formats/ratchet/import/welded_model.h"

#include "core/base/text.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/packet_load.h"

namespace trestle::ratchet {
namespace {

/// Faces without normals that meet at less than this are one smooth surface.
constexpr float creaseDegrees = 30;

std::span<const Lod> usedLodsOf(const Model& model) {
    return std::span(model.lods).first(std::min(model.lods.size(), lodCount));
}

/// Every position, and every step from one to another, then fits 16 bits.
float chooseScale(const Model& model) {
    Box box;
    for (const Lod& lod : usedLodsOf(model)) {
        if (constexpr std::size_t most = maxPacketsInLod * maxTrianglesInPacket; lod.triangleCount() > most) {
            fail("the model has {} triangles, and a tie class can never hold more than {}; reduce it, or "
                 "import it in parts",
                 lod.triangleCount(), most);
        }
        for (const Mesh& mesh : lod.meshes) {
            for (const std::uint32_t vertex : mesh.indices) {
                if (!mesh.positions[vertex].allFinite()) {
                    fail("the model has a coordinate that is not a finite number");
                }
                box.extend(mesh.positions[vertex]);
            }
        }
    }
    constexpr float steps = 32766;
    const float reach = box.extend(Vector3::Zero()).sizes().maxCoeff();
    if (reach / steps * 1024 > maxClassScale) {
        fail("the model and its origin span {:g} units, and a tie class can span {:.0f}", reach,
             maxClassScale / 1024 * steps);
    }
    return std::max(reach / steps * 1024, minInstanceScale);
}

struct WeldFaults {
    std::size_t flatFaces = 0;
    std::size_t badUvs = 0;
};

WeldedLod weldMesh(const Mesh& mesh, std::uint8_t material, std::span<const std::uint32_t> pointOfVertex,
                   const WeldedPoints& points, WeldFaults& faults) {
    WeldedLod corners;
    corners.reserve(mesh.indices.size());
    for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
        const std::span<const std::uint32_t> vertices(&mesh.indices[first], 3);
        const Vector3 area =
            areaVectorOf({points[pointOfVertex[vertices[0]]], points[pointOfVertex[vertices[1]]],
                          points[pointOfVertex[vertices[2]]]});
        if (area.isZero(0)) {
            ++faults.flatFaces;
            continue;
        }
        for (const std::uint32_t vertex : vertices) {
            WeldedCorner corner{.point = pointOfVertex[vertex], .material = material};
            const bool hasNormal = !mesh.normals.empty() && std::isnormal(mesh.normals[vertex].squaredNorm());
            corner.normal = (hasNormal ? mesh.normals[vertex] : area).normalized();
            // A plain colour needs no coordinates, and has no seams without them.
            if (mesh.material.texture && !mesh.uvs.empty()) {
                const bool usable = (mesh.uvs[vertex].array().abs() < maxCoordinate).all();
                corner.uv = usable ? mesh.uvs[vertex] : Vector2::Zero();
                faults.badUvs += usable ? 0 : 1;
            }
            corners.push_back(corner);
        }
    }
    return corners;
}

/// Fills the model's points, and returns the point of each vertex, through all the meshes.
Numbers weldPoints(const Model& model, WeldedModel& welded) {
    std::vector<std::array<std::int32_t, 3>> keys;
    for (const Lod& lod : usedLodsOf(model)) {
        for (const Mesh& mesh : lod.meshes) {
            const std::size_t first = keys.size();
            keys.resize(first + mesh.positions.size());
            std::vector<bool> done(mesh.positions.size());
            for (const std::uint32_t vertex : mesh.indices) {
                if (!done[vertex]) {
                    done[vertex] = true;
                    const Eigen::Array3i stored =
                        (mesh.positions[vertex].array() * (1024 / welded.scale)).round().cast<int>();
                    keys[first + vertex] = {stored[0], stored[1], stored[2]};
                }
            }
        }
    }
    Numbering numbering = numberKeys(keys);
    for (const std::uint32_t first : numbering.firsts) {
        welded.points.emplace_back(keys[first][0], keys[first][1], keys[first][2]);
    }
    return std::move(numbering.numbers);
}

} // namespace

WeldedModel weldModel(const Model& model, const MeshMaterials& materials,
                      std::vector<std::string>& warnings) {
    if (model.lods.empty() || model.lods[0].triangleCount() == 0) {
        fail("the model has no faces for LOD 0");
    }
    WeldedModel welded{.scale = chooseScale(model)};
    const Numbers pointOfVertex = weldPoints(model, welded);
    std::span<const std::uint32_t> rest = pointOfVertex;
    WeldFaults faults;
    for (std::size_t lod = 0; lod < usedLodsOf(model).size(); ++lod) {
        bool hasNormals = false;
        for (std::size_t number = 0; const Mesh& mesh : model.lods[lod].meshes) {
            const WeldedLod corners = weldMesh(mesh, materials[lod][number++], rest, welded.points, faults);
            welded.lods[lod].insert(welded.lods[lod].end(), corners.begin(), corners.end());
            rest = rest.subspan(mesh.positions.size());
            hasNormals = hasNormals || !mesh.normals.empty();
        }
        if (!hasNormals) {
            smoothNormals(welded.lods[lod], welded.points.size(), creaseDegrees);
        }
    }
    const float step = welded.scale / 1024;
    if (welded.lods[0].empty()) {
        fail("no face of the model has an area at the class's precision of {:.2g} units", step);
    }
    if (faults.flatFaces > 0) {
        warnings.push_back(fmt::format("Skipped {} with zero area at the class's precision of {:.2g} units.",
                                       counted(faults.flatFaces, "face"), step));
    }
    if (faults.badUvs > 0) {
        warnings.push_back(fmt::format("The texture coordinates of {} are invalid and were set to 0.",
                                       counted(faults.badUvs, "corner")));
    }
    return welded;
}

Places cornersByPoint(const WeldedLod& lod, std::size_t pointCount) {
    Numbers points(lod.size());
    std::ranges::transform(lod, points.begin(), &WeldedCorner::point);
    return {points, pointCount};
}

void smoothNormals(WeldedLod& lod, std::size_t pointCount, float degrees) {
    const auto least = static_cast<float>(std::cos(degrees * radiansPerDegree));
    const Places corners = cornersByPoint(lod, pointCount);
    std::vector<Vector3> sums;
    Numbers groups;
    for (std::size_t point = 0; point < pointCount; ++point) {
        sums.clear();
        groups.clear();
        for (const std::uint32_t corner : corners[point]) {
            const Vector3& normal = lod[corner].normal;
            const auto agrees = [&](const Vector3& sum) { return sum.dot(normal) >= least * sum.norm(); };
            groups.push_back(std::ranges::find_if(sums, agrees) - sums.begin());
            if (groups.back() == sums.size()) {
                sums.emplace_back(Vector3::Zero());
            }
            sums[groups.back()] += normal;
        }
        for (std::size_t place = 0; const std::uint32_t corner : corners[point]) {
            lod[corner].normal = sums[groups[place++]].normalized();
        }
    }
}

} // namespace trestle::ratchet
