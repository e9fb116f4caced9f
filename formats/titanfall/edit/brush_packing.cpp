#include "formats/titanfall/edit/brush_packing.h"

#include "core/objects/packed_object.h"
#include "formats/titanfall/edit/brush_edits.h"

namespace trestle::titanfall {
namespace {

constexpr std::string_view packedBrushTag = "rBSP brush";

enum PackedBrushFlag : std::uint32_t { BrushHasContents = 1, BrushHasModel = 2, BrushIsDamaged = 4 };

class BrushUnpacker {
public:
    BrushUnpacker(const OpenedMap& map, ByteView packed)
        : map_(map), reader_(bodyOfPacked(packed, packedBrushTag, "packed brush")) {}

    MapBrush unpack() {
        const auto flags = next<std::uint32_t>("the flags");
        const auto wordIf = [&](PackedBrushFlag flag) {
            const auto word = next<std::uint32_t>("the grid entry");
            return (flags & flag) != 0 ? std::optional(word) : std::nullopt;
        };
        if ((flags & BrushIsDamaged) != 0) {
            fail("the brush is damaged");
        }
        MapBrush brush{.filing = {wordIf(BrushHasContents), wordIf(BrushHasModel)}};
        Brush& shape = brush.stored.shape;
        shape.centre = nextVector("the centre");
        shape.extents = nextVector("the extents");
        shape.planes.resize(next<std::uint8_t>("the plane count"));
        shape.cuttingPlanes =
            std::min<std::size_t>(next<std::uint8_t>("the plane count"), shape.planes.size());
        for (Eigen::Vector4f& plane : shape.planes) {
            plane.head<3>() = nextVector("a normal");
            plane.w() = next<float>("a distance");
        }
        std::vector<BrushSide> sides(boxSides + shape.planes.size());
        std::ranges::generate(sides, [this] { return nextSide(); });
        brush.stored.setSides(std::move(sides));
        return brush;
    }

private:
    template <Scalar T>
    T next(std::string_view field) {
        place_ += sizeof(T);
        return reader_.read<T>(place_ - sizeof(T), field);
    }

    Vector3 nextVector(std::string_view field) {
        place_ += vectorSize;
        return reader_.readVector(place_ - vectorSize, field);
    }

    ByteView nextRun(std::string_view field) {
        const std::int64_t length = next<std::uint32_t>("a length");
        place_ += length;
        return reader_.view(place_ - length, length, field);
    }

    BrushSide nextSide() {
        const auto word = next<std::uint16_t>("a side");
        const std::uint16_t texture = adoptedTexture(word & sideTextureMask, asText(nextRun("a texture")));
        const ByteView vectors = nextRun("the texture vectors");
        if (!vectors.empty() && vectors.size() != textureVectorsSize) {
            reader_.failAt(place_ - std::ssize(vectors), "the texture vectors have the wrong length");
        }
        return {static_cast<std::uint16_t>((word & ~sideTextureMask) | texture),
                SharedBytes(Bytes(vectors.begin(), vectors.end()))};
    }

    std::uint16_t adoptedTexture(std::uint16_t number, std::string_view name) {
        if (textureName(map_.textures, number) == name) {
            return number;
        }
        if (const auto known = findTexture(map_.textures, name); known && *known <= sideTextureMask) {
            return *known;
        }
        if (!usualTexture_) {
            usualTexture_ = usualSideTexture(map_);
        }
        return *usualTexture_;
    }

    const OpenedMap& map_;
    ByteReader reader_;
    std::int64_t place_ = 0;
    std::optional<std::uint16_t> usualTexture_;
};

} // namespace

Bytes packBrush(const MapState& state, const MapBrush& brush) {
    const Brush& shape = brush.stored.shape;
    const auto flagIf = [](bool set, PackedBrushFlag flag) { return set ? std::uint32_t{flag} : 0; };
    Bytes bytes = startPacked(packedBrushTag);
    append<std::uint32_t>(bytes, flagIf(brush.filing.contents.has_value(), BrushHasContents) |
                                     flagIf(brush.filing.model.has_value(), BrushHasModel) |
                                     flagIf(!shape.fault.empty(), BrushIsDamaged));
    append<std::uint32_t>(bytes, brush.filing.contents.value_or(0));
    append<std::uint32_t>(bytes, brush.filing.model.value_or(0));
    appendVector(bytes, shape.centre);
    appendVector(bytes, shape.extents);
    append<std::uint8_t>(bytes, shape.planes.size());
    append<std::uint8_t>(bytes, shape.cuttingPlanes);
    for (const Eigen::Vector4f& plane : shape.planes) {
        appendVector(bytes, plane.head<3>());
        append<float>(bytes, plane.w());
    }
    for (const BrushSide& side : brush.stored.sides) {
        append<std::uint16_t>(bytes, side.word);
        const std::string name = textureName(state.opened().textures, side.word & sideTextureMask);
        for (const ByteView run : {asBytes(name), side.textureVectors.view()}) {
            append<std::uint32_t>(bytes, run.size());
            append(bytes, run);
        }
    }
    return bytes;
}

void insertBrush(MapState& state, std::uint32_t key, ByteView packed) {
    if (key > state.brushes().rowCount() + mostRecords(lump::brushes)) {
        fail("the brush to replace was never in this map");
    }
    if (const MapBrush* opened = state.brushes().asOpened(key);
        opened != nullptr && sameBytes(packed, packBrush(state, *opened))) {
        state.changeBrushes().setExists(key, true);
        state.changeBrushes().change(key) = *opened;
        return;
    }
    MapBrush brush = BrushUnpacker(state.opened(), packed).unpack();
    if (!brush.filing.contents) {
        brush.filing.model.reset();
    }
    if (brush.filing.model && *brush.filing.model >= state.opened().lumps().count(lump::models)) {
        fail("the brush belongs to model {}, which this map does not have", *brush.filing.model);
    }
    putCheckedBrush(state, key, std::move(brush));
}

} // namespace trestle::titanfall
