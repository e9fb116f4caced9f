#include "formats/titanfall/edit/header_packing.h"

#include "core/base/text.h"
#include "core/objects/packed_object.h"
#include "formats/titanfall/check/header_checks.h"
#include "formats/titanfall/derive/node_fit.h"
#include "formats/titanfall/derive/refile.h"
#include "formats/titanfall/edit/header_edits.h"

namespace trestle::titanfall {
namespace {

enum PackedFlag : std::uint32_t {
    HasContents = 1,
    HasModel = 2,
    NeedsBevels = 4,
    NeedsFiling = 8,
    BringsTexture = 16
};

struct Unpacked {
    Header header;
    std::string texture;
    /// The texture came with an import, and so a map that lacks it gains it.
    bool bringsTexture = false;
};

Unpacked unpackHeader(ByteView packed) {
    const ByteReader reader = bodyOfPacked(packed, {}, "packed header");
    const auto flags = reader.read<std::uint32_t>(0, "the flags");
    const auto wordIf = [&](PackedFlag flag, std::int64_t offset) {
        return (flags & flag) != 0 ? std::optional(reader.read<std::uint32_t>(offset, "the grid entry"))
                                   : std::nullopt;
    };
    Header header{.exists = true,
                  .data = {readHeaderRecord(reader.rest(12, "packed header"))},
                  .filing = {wordIf(HasContents, 4), wordIf(HasModel, 8)},
                  .needsBevels = (flags & NeedsBevels) != 0,
                  .needsFiling = (flags & NeedsFiling) != 0};
    std::int64_t place = 12 + static_cast<std::int64_t>(recordSize(lump::headers));
    const auto nextRun = [&] {
        const ByteView run = reader.view(place + 4, reader.read<std::uint32_t>(place, "a length"), "a run");
        place += 4 + std::ssize(run);
        return SharedBytes(Bytes(run.begin(), run.end()));
    };
    header.data.vertices = nextRun();
    header.data.triangles = nextRun();
    header.data.nodes = nextRun();
    return {header, std::string(asText(nextRun().view())), (flags & BringsTexture) != 0};
}

void adoptTexture(MapState& state, Unpacked& unpacked) {
    HeaderRecord& record = unpacked.header.data.record;
    if (record.texture < state.textures().size() &&
        state.textures()[record.texture].name == unpacked.texture) {
        return;
    }
    const std::optional<std::uint16_t> known = findTexture(state.textures(), unpacked.texture);
    if (!known && !unpacked.bringsTexture) {
        fail("this map does not have the texture \"{}\"", printable(unpacked.texture));
    }
    record.texture = known ? *known : state.addTexture(unpacked.texture);
    record.textureFlags = state.textures()[record.texture].flags;
}

/// Refuses a shape that is damaged, and works out again what follows from it.
void vetShape(TriColl& data) {
    std::size_t valid = 0;
    data.forSoundTriangles([&](std::size_t, const Triangle&) { ++valid; });
    const HeaderRecord& record = data.record;
    if (valid == 0 || valid != record.triangleCount || data.triangles.size() != 4 * valid ||
        data.vertices.size() != vectorSize * record.vertexCount) {
        fail("the packed header's triangles or vertices are damaged");
    }
    gridBoxOf(data.bounds());
    setHeightBits(data);
    if (data.nodes.size() % packedBoxSize != 0 || !nodesEnclose(data, nodeMargin)) {
        fitNodes(data);
    }
}

/// Makes the header the heir of the one that the opened map has at its key.
void inherit(Header& header, const Header& opened) {
    const TriColl& old = opened.data;
    HeaderRecord& record = header.data.record;
    record.bevelValueCount = old.record.bevelValueCount;
    record.firstVertex = old.record.firstVertex;
    record.firstTriangle = old.record.firstTriangle;
    record.firstNode = old.record.firstNode;
    record.firstBevelWord = old.record.firstBevelWord;
    header.data.bevelStarts = old.bevelStarts;
    header.data.bevelWords = old.bevelWords;
    header.ancestor = opened.ancestor;
    header.keepsHull = header.data.vertices == old.vertices && header.data.triangles == old.triangles;
    // The bevel counts in other triangle words do not go with the old lists.
    header.needsBevels = header.needsBevels || header.data.triangles != old.triangles;
}

} // namespace

Bytes packHeader(const MapState& state, const Header& header) {
    const std::size_t texture = header.data.record.texture;
    const bool bringsTexture = texture >= state.opened().textures.size() && texture < state.textures().size();
    const auto flagIf = [](bool set, PackedFlag flag) { return set ? std::uint32_t{flag} : 0; };
    Bytes bytes = startPacked();
    append<std::uint32_t>(bytes, flagIf(header.filing.contents.has_value(), HasContents) |
                                     flagIf(header.filing.model.has_value(), HasModel) |
                                     flagIf(header.needsBevels, NeedsBevels) |
                                     flagIf(header.needsFiling, NeedsFiling) |
                                     flagIf(bringsTexture, BringsTexture));
    append<std::uint32_t>(bytes, header.filing.contents.value_or(0));
    append<std::uint32_t>(bytes, header.filing.model.value_or(0));
    appendHeaderRecord(bytes, header.data.record);
    const std::string name = textureName(state.textures(), header.data.record.texture);
    for (const ByteView run : {header.data.vertices.view(), header.data.triangles.view(),
                               header.data.nodes.view(), asBytes(name)}) {
        append<std::uint32_t>(bytes, run.size());
        append(bytes, run);
    }
    return bytes;
}

void insertHeader(MapState& state, std::uint32_t key, ByteView packed) {
    constexpr std::size_t farthestNewKey = 1 << 16;
    const OpenedMap& map = state.opened();
    if (key > state.headers().size() + farthestNewKey) {
        fail("the header to replace was never in this map");
    }
    const bool wasOpened = key < map.headers.size();
    if (wasOpened && sameBytes(packed, packHeader(state, map.headers[key]))) {
        state.put(key, map.headers[key]);
        return;
    }
    if (key >= state.headers().size() || !state.header(key).exists) {
        requireRoomForHeaders(state, 1);
    }
    map.requireSoundGrid();
    Unpacked unpacked = unpackHeader(packed);
    adoptTexture(state, unpacked);
    Header& header = unpacked.header;
    vetShape(header.data);
    ensureContents(state, header);
    requireRoomForContents(state, header.filing.contents.value_or(0));
    if (header.filing.model && *header.filing.model >= map.lumps().count(lump::models)) {
        fail("the header belongs to model {}, which this map does not have", *header.filing.model);
    }
    if (wasOpened) {
        inherit(header, map.headers[key]);
    }
    state.put(key, std::move(header));
}

} // namespace trestle::titanfall
