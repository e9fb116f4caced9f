#include "formats/ratchet/document/packed_objects.h"

#include "formats/ratchet/codec/limits.h"

namespace trestle::ratchet {
namespace {

constexpr std::uint32_t packVersion = 1;
constexpr std::string_view tieTag = "RAC1 tie";
constexpr std::string_view classTag = "RAC1 tie class";

Bytes startPack(std::string_view tag) {
    Bytes bytes;
    append<std::uint32_t>(bytes, packVersion);
    append(bytes, asBytes(tag));
    return bytes;
}

ByteReader bodyOfPack(ByteView packed, std::string_view tag, std::size_t size) {
    const Bytes start = startPack(tag);
    if (packed.size() != start.size() + size || !sameBytes(packed.first(start.size()), start)) {
        fail("the data is no {} from this version of Trestle", tag);
    }
    return {packed.last(size), std::string(tag)};
}

} // namespace

Bytes packTie(const TieInstance& tie) {
    Bytes bytes = startPack(tieTag);
    appendTieInstance(bytes, tie);
    return bytes;
}

TieInstance unpackTie(ByteView packed) {
    return readTieInstance(bodyOfPack(packed, tieTag, tieInstanceSize), 0);
}

Bytes packClassSettings(const ClassSettings& settings) {
    Bytes bytes = startPack(classTag);
    append<std::int32_t>(bytes, settings.number);
    for (const float distance : settings.distances) {
        append<float>(bytes, distance);
    }
    return bytes;
}

ClassSettings unpackClassSettings(ByteView packed) {
    const ByteReader body = bodyOfPack(packed, classTag, 16);
    const Vector3 distances = body.readVector(4, "distances");
    if (!(distances.array().abs() <= maxCoordinate).all()) {
        body.failAt(4, "a distance is too large, or no number");
    }
    return {body.read<std::int32_t>(0, "class number"), {distances[0], distances[1], distances[2]}};
}

} // namespace trestle::ratchet
