#include "formats/titanfall/codec/brush_table.h"

#include "formats/titanfall/codec/vectors.h"

#include <map>

namespace trestle::titanfall {
namespace {

/// How many planes must keep their places: those before the brushes', and any that no brush refers to.
std::size_t planesToKeep(const Lumps& lumps, std::int64_t firstPlane) {
    std::vector<bool> ofBrush(lumps.count(lump::planes));
    for (std::int64_t side = 0, count = lumps.count(lump::brushPlaneOffsets); side < count; ++side) {
        const std::int64_t plane =
            firstPlane + side -
            loadUnchecked<std::uint16_t>(lumps[lump::brushPlaneOffsets].data() + 2 * side);
        if (plane >= std::max<std::int64_t>(firstPlane, 0) && plane < std::ssize(ofBrush)) {
            ofBrush[plane] = true;
        }
    }
    return ofBrush.rend() - std::find(ofBrush.rbegin(), ofBrush.rend(), false);
}

/// Sides share a plane as far as an offset of 16 bits reaches back.
class BrushPlaneWriter {
public:
    explicit BrushPlaneWriter(ByteView kept) : planes(kept.begin(), kept.end()) {}

    std::size_t sideCount() const { return offsets.size() / 2; }

    void add(const Eigen::Vector4f& plane) {
        const std::size_t side = sideCount();
        const auto [known, isNew] = numbers_.try_emplace({plane.x(), plane.y(), plane.z(), plane.w()});
        // Each shared plane also lengthens the offset of every new one after it.
        if (isNew || side - known->second > UINT16_MAX || side - count_ >= UINT16_MAX) {
            known->second = count_++;
            appendVector(planes, plane.head<3>());
            append<float>(planes, plane.w());
        }
        append<std::uint16_t>(offsets, side - known->second);
    }

    Bytes planes;
    Bytes offsets;

private:
    std::map<std::array<float, 4>, std::size_t> numbers_;
    std::size_t count_ = 0;
};

/// A side that has none is mapped along the other two axes, a texel to a unit.
void appendTextureVectors(Bytes& bytes, const StoredBrush& brush, std::size_t side) {
    if (const SharedBytes& own = brush.sides[side].textureVectors; !own.empty()) {
        append(bytes, own.view());
        return;
    }
    auto axis = static_cast<int>(side / 2);
    if (side >= boxSides) {
        brush.shape.planes[side - boxSides].head<3>().cwiseAbs().maxCoeff(&axis);
    }
    for (const int step : {1, 2}) {
        appendVector(bytes, Vector3::Unit((axis + step) % 3));
        append<float>(bytes, 0);
    }
}

} // namespace

void StoredBrush::setSides(std::vector<BrushSide> newSides) {
    sides = std::move(newSides);
    shape.sideTextures.clear();
    for (const BrushSide& side : sides) {
        shape.sideTextures.push_back(side.word & sideTextureMask);
    }
}

std::vector<StoredBrush> withSides(const Lumps& lumps, std::span<const Brush> brushes) {
    std::vector<StoredBrush> stored;
    stored.reserve(brushes.size());
    for (const Brush& brush : brushes) {
        const ByteReader record = lumps.record(lump::brushes, std::ssize(stored));
        const std::int64_t first = 6 * std::int64_t{record.read<std::uint16_t>(14, "the index")} +
                                   record.read<std::int32_t>(28, "the first plane");
        std::vector<BrushSide> sides(brush.sideTextures.size());
        for (std::size_t side = 0; side < sides.size(); ++side) {
            if (const std::size_t place = first + side; brush.sideTextures[side] >= 0) {
                sides[side] = {
                    loadUnchecked<std::uint16_t>(lumps[lump::brushSides].data() + 2 * place),
                    lumps[lump::brushTextureVectors].part(place * textureVectorsSize, textureVectorsSize)};
            }
        }
        stored.push_back({brush, std::move(sides)});
    }
    return stored;
}

std::int32_t writeBrushes(Lumps& lumps, std::int32_t firstPlane,
                          std::span<const StoredBrush* const> brushes) {
    const std::size_t kept = planesToKeep(lumps, firstPlane);
    BrushPlaneWriter writer(lumps[lump::planes].view().first(kept * recordSize(lump::planes)));
    // Community maps have sides without texture vectors.
    const bool hasVectors = !lumps[lump::brushTextureVectors].empty() || lumps[lump::brushSides].empty();
    Bytes records;
    Bytes sides;
    Bytes vectors;
    for (std::size_t number = 0; number < brushes.size(); ++number) {
        const StoredBrush& brush = *brushes[number];
        if (!brush.shape.fault.empty()) {
            fail("brush/{} is damaged; delete it before other brushes are changed", number);
        }
        appendVector(records, brush.shape.centre);
        append<std::uint8_t>(records, brush.shape.cuttingPlanes);
        append<std::uint8_t>(records, brush.shape.planes.size());
        append<std::uint16_t>(records, number);
        appendVector(records, brush.shape.extents);
        append<std::int32_t>(records, writer.sideCount());
        for (const Eigen::Vector4f& plane : brush.shape.planes) {
            writer.add(plane);
        }
        for (std::size_t side = 0; side < brush.sides.size(); ++side) {
            append<std::uint16_t>(sides, brush.sides[side].word);
            if (hasVectors) {
                appendTextureVectors(vectors, brush, side);
            }
        }
        if (const std::size_t most = mostRecords(lump::brushPlaneOffsets); writer.sideCount() > most) {
            fail("the brushes exceed their limit of {} planes", most);
        }
    }
    lumps.replace(lump::planes, std::move(writer.planes));
    lumps.replace(lump::brushPlaneOffsets, std::move(writer.offsets));
    lumps.replace(lump::brushes, std::move(records));
    lumps.replace(lump::brushSides, std::move(sides));
    lumps.replace(lump::brushTextureVectors, std::move(vectors));
    return static_cast<std::int32_t>(kept);
}

} // namespace trestle::titanfall
