#include "formats/titanfall/codec/meshes.h"

#include "formats/titanfall/codec/vectors.h"

namespace trestle::titanfall {
namespace {

/// By bits 9 and 10 of a mesh's flags.
constexpr std::array renderVertexLumps{lump::litFlatVertices, lump::litBumpVertices, lump::unlitVertices,
                                       lump::unlitTangentVertices};

void assignMeshModels(const Lumps& lumps, std::vector<MeshRecord>& meshes) {
    RunBudget budget(meshes.size());
    for (std::uint32_t model = 1; model < lumps.count(lump::models); ++model) {
        const ByteReader record = lumps.record(lump::models, model);
        const std::size_t first =
            std::min<std::size_t>(record.read<std::uint32_t>(24, "the first mesh"), meshes.size());
        const std::size_t count =
            std::min<std::size_t>(record.read<std::uint32_t>(28, "the mesh count"), meshes.size() - first);
        for (MeshRecord& mesh : std::span(meshes).subspan(first, budget.take(count) ? count : 0)) {
            mesh.model = model;
        }
    }
}

Vector3 vectorOrNan(const SharedBytes& table, std::size_t number) {
    return number < table.size() / vectorSize ? loadVector(table.data() + number * vectorSize)
                                              : Vector3::Constant(NAN);
}

void addRenderVertex(Mesh& mesh, const Lumps& lumps, std::size_t vertexLump, std::int64_t number,
                     bool withUvs) {
    if (number < 0 || static_cast<std::size_t>(number) >= lumps.count(vertexLump)) {
        fail("it uses vertex {}, but there are only {}, which has {}", number, lumpTitle(vertexLump),
             lumps.count(vertexLump));
    }
    const std::uint8_t* vertex = lumps[vertexLump].data() + number * recordSize(vertexLump);
    mesh.positions.push_back(vectorOrNan(lumps[lump::vertices], loadUnchecked<std::uint32_t>(vertex)));
    mesh.normals.push_back(vectorOrNan(lumps[lump::normals], loadUnchecked<std::uint32_t>(vertex + 4)));
    if (withUvs) {
        const Vector2 uv(loadUnchecked<float>(vertex + 8), loadUnchecked<float>(vertex + 12));
        mesh.uvs.push_back(uv.allFinite() ? uv : Vector2::Zero());
    }
    if (!isUsable(mesh.positions.back())) {
        fail("position {} is missing or invalid", loadUnchecked<std::uint32_t>(vertex));
    }
}

struct MeshSource {
    ByteView indices;
    std::size_t vertexLump = 0;
    std::int64_t vertexOffset = 0;
};

MeshSource sourceOf(const Lumps& lumps, const MeshRecord& record) {
    if (record.excessive) {
        fail("the meshes claim far more triangles than {} holds", lumpTitle(lump::meshIndices));
    }
    const std::int64_t vertexOffset =
        lumps.record(lump::materialSorts, record.materialSort).read<std::int32_t>(8, "the vertex offset");
    return {lumps.reader(lump::meshIndices)
                .view(2 * std::int64_t{record.firstIndex}, 6 * std::int64_t{record.triangles}, "the mesh"),
            renderVertexLumps.at(record.flags >> 9 & 3), vertexOffset};
}

Mesh decodeMesh(const Lumps& lumps, const MeshRecord& record, bool withUvs) {
    const auto [stored, vertexLump, vertexOffset] = sourceOf(lumps, record);
    Mesh mesh;
    mesh.indices.resize(stored.size() / 2);
    if (mesh.indices.empty()) {
        return mesh;
    }
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        mesh.indices[corner] = loadUnchecked<std::uint16_t>(&stored[2 * corner]);
    }
    const auto [lowest, highest] = std::ranges::minmax(mesh.indices);
    std::vector<std::uint32_t> numbers(highest - lowest + 1, UINT32_MAX);
    for (std::uint32_t& index : mesh.indices) {
        std::uint32_t& number = numbers[index - lowest];
        if (number == UINT32_MAX) {
            number = mesh.positions.size();
            addRenderVertex(mesh, lumps, vertexLump, vertexOffset + index, withUvs);
        }
        index = number;
    }
    for (std::size_t corner = 0; corner < mesh.indices.size(); corner += 3) {
        std::swap(mesh.indices[corner + 1], mesh.indices[corner + 2]);
    }
    if (!std::ranges::all_of(
            mesh.normals, [](const Vector3& normal) { return std::abs(normal.squaredNorm() - 1) < 0.1F; })) {
        mesh.normals.clear();
    }
    return mesh;
}

} // namespace

std::vector<MeshRecord> readMeshRecords(const Lumps& lumps) {
    std::vector<MeshRecord> meshes(lumps.count(lump::meshes));
    RunBudget budget(lumps.count(lump::meshIndices) / 3);
    for (std::size_t number = 0; number < meshes.size(); ++number) {
        const ByteReader record = lumps.record(lump::meshes, number);
        MeshRecord& mesh = meshes[number];
        mesh = {record.read<std::uint32_t>(0, "the first index"),
                record.read<std::uint16_t>(4, "the triangle count"),
                record.read<std::uint16_t>(22, "the material sort"),
                record.read<std::uint32_t>(24, "the flags")};
        mesh.excessive = !budget.take(mesh.triangles);
        if (mesh.materialSort < lumps.count(lump::materialSorts)) {
            mesh.texture =
                lumps.record(lump::materialSorts, mesh.materialSort).read<std::int16_t>(0, "the texture");
        }
    }
    assignMeshModels(lumps, meshes);
    return meshes;
}

Mesh readMesh(const Lumps& lumps, const MeshRecord& record) {
    return decodeMesh(lumps, record, false);
}

Mesh readMeshWithUvs(const Lumps& lumps, const MeshRecord& record) {
    return decodeMesh(lumps, record, true);
}

void requireSoundMesh(const Lumps& lumps, const MeshRecord& record) {
    const MeshSource source = sourceOf(lumps, record);
    std::int64_t lowest = UINT16_MAX;
    std::int64_t highest = 0;
    for (std::size_t offset = 0; offset < source.indices.size(); offset += 6) {
        const auto index = [&](std::size_t corner) -> std::int64_t {
            return loadUnchecked<std::uint16_t>(&source.indices[offset + 2 * corner]);
        };
        lowest = std::min(lowest, std::min(index(0), std::min(index(1), index(2))));
        highest = std::max(highest, std::max(index(0), std::max(index(1), index(2))));
    }
    // If every vertex in its range is valid, it does not matter which of them it uses.
    const SharedBytes& vertices = lumps[source.vertexLump];
    const SharedBytes& positions = lumps[lump::vertices];
    const std::size_t stride = recordSize(source.vertexLump);
    bool sound = highest - lowest < std::ssize(source.indices) && source.vertexOffset + lowest >= 0 &&
                 static_cast<std::size_t>(source.vertexOffset + highest) < lumps.count(source.vertexLump);
    for (std::int64_t index = lowest; sound && index <= highest; ++index) {
        sound =
            isUsable(vectorOrNan(positions, loadUnchecked<std::uint32_t>(
                                                vertices.data() + (source.vertexOffset + index) * stride)));
    }
    if (!sound) {
        readMesh(lumps, record);
    }
}

std::vector<bool> drawnVertices(const Lumps& lumps) {
    // Lumps 0x4B to 0x4E are render vertices of layouts that nobody has described.
    const bool unknownUsers = std::ranges::any_of(std::span(lumps.bytes).subspan(0x4B, 4),
                                                  [](const SharedBytes& bytes) { return !bytes.empty(); });
    std::vector<bool> drawn(lumps.count(lump::vertices), unknownUsers);
    for (const std::size_t index : renderVertexLumps) {
        const ByteView table = lumps[index].view();
        for (std::size_t offset = 0, stride = recordSize(index); offset + stride <= table.size();
             offset += stride) {
            if (const std::size_t position = loadUnchecked<std::uint32_t>(&table[offset]);
                position < drawn.size()) {
                drawn[position] = true;
            }
        }
    }
    return drawn;
}

} // namespace trestle::titanfall
