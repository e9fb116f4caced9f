#include "formats/ratchet/codec/derived_fields.h"

#include "formats/ratchet/codec/range.h"

namespace trestle::ratchet {
namespace {

constexpr std::int64_t unpackByteField = 0x22;
constexpr std::int64_t boxField = 0x80;
constexpr std::int64_t cornersField = 0xA0;
constexpr std::int64_t cornersEnd = 0x120;

/// The offsets count from the start of the class.
struct PacketPlace {
    const TiePacket* packet = nullptr;
    std::int64_t data = 0;
    /// Empty if the header gives it too little room.
    Range steps;
};

std::vector<PacketPlace> packetPlacesOf(ByteView blob, const TieClass& decoded) {
    std::vector<PacketPlace> places;
    for (std::size_t lod = 0; lod < lodCount; ++lod) {
        const std::int64_t table = loadUnchecked<std::int32_t>(&blob[4 * lod]);
        for (std::int64_t header = table; const TiePacket& packet : decoded.lods[lod]) {
            const std::int64_t data = table + loadUnchecked<std::int32_t>(&blob[header]);
            const Range steps{data + 16 * std::int64_t{blob[header + 12]}, std::ssize(packet.corners) + 1};
            const bool fits =
                steps.size <= 16 * std::int64_t{blob[header + 13]} && steps.end() <= std::ssize(blob);
            places.push_back({&packet, data, fits ? steps : Range()});
            header += packetHeaderSize;
        }
    }
    return places;
}

Bytes expectedStepsOf(ByteView blob, const PacketPlace& place) {
    std::vector<StripPlace> strips;
    for (std::size_t strip = 0; strip < place.packet->strips.size(); ++strip) {
        const ByteView stored = blob.subspan(place.data + 0x2C + 4 * strip, 4);
        strips.push_back({stored[2], stored[0]});
    }
    std::ranges::sort(strips, {}, &StripPlace::slot);
    return stepTableOf(strips);
}

/// One retail class of RAC1 has its first packet table where the others have their corners.
bool hasRoomForCorners(ByteView blob, std::int64_t end) {
    return std::ssize(blob) >= end && loadUnchecked<std::int32_t>(blob.data()) >= end;
}

Box boxOfStoredPoints(ByteView blob, std::int64_t offset, std::int64_t count) {
    const ByteReader reader(blob, "tie class");
    Box box;
    for (std::int64_t point = 0; point < count; ++point) {
        box.extend(reader.readVector(offset + 16 * point, "a corner"));
    }
    return box;
}

/// Loosely, as retail's corners are a fitted hull: this tells apart units that differ 1,024 times.
bool liesAround(const Box& stored, const Box& vertices) {
    const float size = vertices.diagonal().norm();
    const Vector3 slack = Vector3::Constant(size / 8 + 1);
    return Box(stored.min() - slack, stored.max() + slack).contains(vertices) &&
           stored.diagonal().norm() <= 16 * size;
}

Box reachedBox(const TieClass& tieClass) {
    const std::vector<Vector3> points = reachedPoints(tieClass);
    Box box(points.empty() ? Vector3::Zero() : points.front());
    for (const Vector3& point : points) {
        box.extend(point);
    }
    return box;
}

} // namespace

Bytes stepTableOf(std::span<const StripPlace> strips) {
    constexpr std::uint8_t lastStep = 0xF6;
    Bytes steps;
    std::size_t previous = 0;
    for (const StripPlace& strip : strips) {
        for (std::size_t corner = 0; corner < strip.corners; ++corner) {
            const std::size_t slot = strip.slot + 1 + slotsPerVertex * corner;
            steps.push_back(corner == 0 && !steps.empty() ? previous - slot : slot - previous);
            previous = slot;
        }
    }
    steps.push_back(lastStep);
    return steps;
}

std::uint8_t unpackByteOf(std::size_t setupCount) {
    return setupCount == 1 ? slotsPerSetup : 0;
}

std::vector<Vector3> reachedPoints(const TieClass& tieClass) {
    std::vector<Vector3> points;
    for (const std::vector<TiePacket>& lod : tieClass.lods) {
        for (const TiePacket& packet : lod) {
            for (const TieVertex& vertex : packet.vertices) {
                const Vector3 position(vertex.position[0], vertex.position[1], vertex.position[2]);
                points.push_back(position);
                if (vertex.fat) {
                    points.emplace_back(position +
                                        Vector3(vertex.delta[0], vertex.delta[1], vertex.delta[2]));
                }
            }
        }
    }
    return points;
}

void storeBoxAndCorners(Bytes& blob, const Box& box) {
    const auto storePoint = [&](std::int64_t offset, const Vector3& point) {
        for (std::int64_t axis = 0; axis < 4; ++axis) {
            store<float>(blob, offset + 4 * axis, axis < 3 ? point[axis] : 1);
        }
    };
    storePoint(boxField, box.min());
    storePoint(boxField + 16, box.max());
    for (std::int64_t corner = 0; corner < 8; ++corner) {
        storePoint(cornersField + 16 * corner, box.corner(static_cast<Box::CornerType>(corner)));
    }
}

void countDerivedFields(ByteView blob, const TieClass& decoded, Game game, DerivedFieldCounts& counts) {
    for (const PacketPlace& place : packetPlacesOf(blob, decoded)) {
        const ByteView steps = blob.subspan(place.steps.start, place.steps.size);
        counts.stepTables += sameBytes(steps, expectedStepsOf(blob, place)) ? 1 : 0;
        counts.unpackBytes +=
            blob[place.data + unpackByteField] == unpackByteOf(place.packet->setupCount) ? 1 : 0;
    }
    const Box vertices = reachedBox(decoded);
    if (game == Game::Rac1 && hasRoomForCorners(blob, cornersField)) {
        counts.boxes += liesAround(boxOfStoredPoints(blob, boxField, 2), vertices) ? 1 : 0;
    }
    // The sequels have no box.
    const std::int64_t first = game == Game::Rac1 ? cornersField : boxField;
    if (hasRoomForCorners(blob, first + cornersEnd - cornersField)) {
        const Box corners = boxOfStoredPoints(blob, first, 8);
        counts.corners += liesAround(corners, vertices) ? 1 : 0;
        counts.smallCorners += liesAround(Box(corners.min() * 1024, corners.max() * 1024), vertices) ? 1 : 0;
    }
}

bool isOutdatedClass(ByteView blob, const TieClass& decoded) {
    constexpr std::uint8_t outdatedLastStep = 0x80;
    return std::ranges::any_of(packetPlacesOf(blob, decoded), [&](const PacketPlace& place) {
        return place.steps.size > 0 && blob[place.steps.end() - 1] == outdatedLastStep;
    });
}

void rewriteDerivedFields(Bytes& blob, const TieClass& decoded) {
    // The packets of a damaged class may overlap, so all is read from the bytes that were decoded.
    const Bytes old = blob;
    for (const PacketPlace& place : packetPlacesOf(old, decoded)) {
        if (const Bytes steps = expectedStepsOf(old, place); std::ssize(steps) == place.steps.size) {
            storeBytes(blob, place.steps.start, steps);
        }
        blob[place.data + unpackByteField] = unpackByteOf(place.packet->setupCount);
    }
    if (hasRoomForCorners(old, cornersEnd)) {
        storeBoxAndCorners(blob, reachedBox(decoded));
    }
}

} // namespace trestle::ratchet
