#include "formats/titanfall/codec/lumps.h"

namespace trestle::titanfall {
namespace {

struct LumpFacts {
    std::size_t index = 0;
    std::string_view name = "UNKNOWN";
    std::size_t recordSize = 1;
    std::size_t mostRecords = SIZE_MAX;
};

constexpr auto knownLumps = std::to_array<LumpFacts>({
    {0x00, "ENTITIES", 1, 1 << 24},
    {0x01, "PLANES", 16},
    {0x02, "TEXTURE_DATA", 36, 1 << 16},
    {0x03, "VERTICES", 12, 1 << 25},
    {0x04, "LIGHTPROBE_PARENT_INFOS"},
    {0x05, "SHADOW_ENVIRONMENTS"},
    {0x06, "LIGHTPROBE_BSP_NODES"},
    {0x07, "LIGHTPROBE_BSP_REF_IDS"},
    {0x0E, "MODELS", 32, 1 << 16},
    {0x18, "ENTITY_PARTITIONS"},
    {0x1D, "PHYSICS_COLLIDE", 1, 1 << 27},
    {0x1E, "VERTEX_NORMALS", 12},
    {0x23, "GAME_LUMP", 1, 1 << 26},
    {0x28, "PAKFILE"},
    {0x2A, "CUBEMAPS"},
    {0x2B, "TEXTURE_DATA_STRING_DATA"},
    {0x2C, "TEXTURE_DATA_STRING_TABLE", 4},
    {0x36, "WORLD_LIGHTS"},
    {0x37, "WORLD_LIGHT_PARENT_INFOS"},
    {0x3E, "PHYSICS_LEVEL"},
    {0x42, "TRICOLL_TRIANGLES", 4, 1 << 25},
    {0x44, "TRICOLL_NODES", 16},
    {0x45, "TRICOLL_HEADERS", 44, 1 << 16},
    {0x46, "PHYSICS_TRIANGLES"},
    {0x47, "VERTEX_UNLIT", 20},
    {0x48, "VERTEX_LIT_FLAT", 36},
    {0x49, "VERTEX_LIT_BUMP", 44},
    {0x4A, "VERTEX_UNLIT_TS", 28},
    {0x4B, "VERTEX_BLINN_PHONG"},
    {0x4F, "MESH_INDICES", 2},
    {0x50, "MESHES", 28, 1 << 18},
    {0x51, "MESH_BOUNDS"},
    {0x52, "MATERIAL_SORTS", 12},
    {0x53, "LIGHTMAP_HEADERS"},
    {0x55, "CM_GRID", 28},
    {0x56, "CM_GRID_CELLS", 4, 1 << 21},
    {0x57, "CM_GEO_SETS", 8, 1 << 17},
    {0x58, "CM_GEO_SET_BOUNDS", 16},
    {0x59, "CM_PRIMITIVES", 4, 1 << 21},
    {0x5A, "CM_PRIMITIVE_BOUNDS", 16},
    {0x5B, "CM_UNIQUE_CONTENTS", 4, 1 << 16},
    {0x5C, "CM_BRUSHES", 32, 1 << 16},
    {0x5D, "CM_BRUSH_SIDE_PLANE_OFFSETS", 2, 1 << 22},
    {0x5E, "CM_BRUSH_SIDE_PROPERTIES", 2},
    {0x5F, "CM_BRUSH_SIDE_TEXTURE_VECTORS"},
    {0x60, "TRICOLL_BEVEL_STARTS", 2},
    {0x61, "TRICOLL_BEVEL_INDICES", 4},
    {0x62, "LIGHTMAP_DATA_SKY"},
    {0x63, "CSM_AABB_NODES"},
    {0x64, "CSM_OBJ_REFERENCES"},
    {0x65, "LIGHTPROBES"},
    {0x66, "STATIC_PROP_LIGHTPROBE_INDICES"},
    {0x67, "LIGHTPROBE_TREE"},
    {0x68, "LIGHTPROBE_REFERENCES"},
    {0x69, "LIGHTMAP_DATA_REAL_TIME_LIGHTS"},
    {0x6A, "CELL_BSP_NODES"},
    {0x6B, "CELLS"},
    {0x6C, "PORTALS"},
    {0x6D, "PORTAL_VERTICES"},
    {0x6E, "PORTAL_EDGES"},
    {0x6F, "PORTAL_VERTEX_EDGES"},
    {0x70, "PORTAL_VERTEX_REFERENCES"},
    {0x71, "PORTAL_EDGE_REFERENCES"},
    {0x72, "PORTAL_EDGE_INTERSECT_AT_EDGE"},
    {0x73, "PORTAL_EDGE_INTERSECT_AT_VERTEX"},
    {0x74, "PORTAL_EDGE_INTERSECT_HEADER"},
    {0x75, "OCCLUSION_MESH_VERTICES"},
    {0x76, "OCCLUSION_MESH_INDICES"},
    {0x77, "CELL_AABB_NODES"},
    {0x78, "OBJ_REFERENCES"},
    {0x79, "OBJ_REFERENCE_BOUNDS"},
    {0x7A, "LIGHTMAP_DATA_RTL_PAGE"},
    {0x7B, "LEVEL_INFO"},
    {0x7C, "SHADOW_MESH_OPAQUE_VERTICES"},
    {0x7D, "SHADOW_MESH_ALPHA_VERTICES"},
    {0x7E, "SHADOW_MESH_INDICES"},
    {0x7F, "SHADOW_MESHES"},
});

constexpr auto factsByIndex = [] {
    std::array<LumpFacts, lump::count> table;
    table.fill(LumpFacts{});
    for (const LumpFacts& facts : knownLumps) {
        table[facts.index] = facts;
    }
    return table;
}();

} // namespace

std::string_view lumpName(std::size_t index) {
    return factsByIndex.at(index).name;
}

std::string lumpTitle(std::size_t index) {
    return fmt::format("lump 0x{:02X} ({})", index, lumpName(index));
}

std::size_t recordSize(std::size_t index) {
    return factsByIndex.at(index).recordSize;
}

std::size_t mostRecords(std::size_t index) {
    return factsByIndex.at(index).mostRecords;
}

std::int64_t Lumps::totalSize() const {
    std::size_t total = 0;
    for (const SharedBytes& content : bytes) {
        total += content.size();
    }
    return static_cast<std::int64_t>(total);
}

ByteReader Lumps::record(std::size_t index, std::int64_t number) const {
    if (number < 0 || static_cast<std::uint64_t>(number) >= count(index)) {
        fail("record {} of {} is referenced, but there are {}", number, lumpTitle(index), count(index));
    }
    const std::size_t offset = number * recordSize(index);
    return {bytes.at(index).view().subspan(offset, recordSize(index)), std::string(lumpName(index)), offset};
}

} // namespace trestle::titanfall
