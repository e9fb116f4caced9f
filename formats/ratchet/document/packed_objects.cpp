#include "formats/ratchet/document/packed_objects.h"

#include "core/objects/packed_object.h"
#include "formats/ratchet/codec/limits.h"

namespace trestle::ratchet {
namespace {

constexpr std::string_view shrubTag = "Ratchet shrub";
constexpr std::string_view mobyTag = "Ratchet moby";
constexpr std::string_view classTag = "RAC1 tie class";

std::string_view tieTagOf(Game game) {
    return game == Game::Rac1 ? "RAC1 tie" : "sequel's tie";
}

ByteReader bodyOfPack(ByteView packed, std::string_view tag, std::int64_t size) {
    ByteReader body = bodyOfPacked(packed, tag, std::string(tag));
    if (body.size() != size) {
        body.failAt(0, fmt::format("it has {} bytes instead of {}", body.size(), size));
    }
    return body;
}

} // namespace

Bytes packTie(const TieInstance& tie, Game game) {
    Bytes bytes = startPacked(tieTagOf(game));
    appendTieInstance(bytes, tie, game);
    for (const std::uint16_t color : tie.colors) {
        append<std::uint16_t>(bytes, color);
    }
    return bytes;
}

Game gameOfPackedTie(ByteView packed) {
    return hasPackedTag(packed, tieTagOf(Game::Rac1)) ? Game::Rac1 : Game::Rac2Or3;
}

TieInstance unpackTie(ByteView packed, Game game) {
    const std::int64_t size = tieInstanceSize(game);
    const std::int64_t rest = std::ssize(packed) - std::ssize(startPacked(tieTagOf(game))) - size;
    const std::int64_t colorCount =
        game == Game::Rac1 ? 0 : std::clamp<std::int64_t>(rest / 2, 0, UINT16_MAX);
    const ByteReader body = bodyOfPack(packed, tieTagOf(game), size + 2 * colorCount);
    TieInstance tie = readTieInstance(body, 0, game);
    for (std::int64_t color = 0; color < colorCount; ++color) {
        tie.colors.push_back(body.read<std::uint16_t>(size + 2 * color, "a colour"));
    }
    return tie;
}

Bytes packShrub(const ShrubInstance& shrub) {
    Bytes bytes = startPacked(shrubTag);
    appendWordRecord(bytes, shrub, shrubSize);
    return bytes;
}

ShrubInstance unpackShrub(ByteView packed) {
    return readWordRecord<ShrubInstance>(bodyOfPack(packed, shrubTag, shrubSize).bytes());
}

Bytes packMobyPose(const MobyPose& pose) {
    Bytes bytes = startPacked(mobyTag);
    for (const float number : {pose.position.x(), pose.position.y(), pose.position.z(), pose.angles.x(),
                               pose.angles.y(), pose.angles.z(), pose.scale}) {
        append<float>(bytes, number);
    }
    return bytes;
}

MobyPose unpackMobyPose(ByteView packed) {
    const ByteReader body = bodyOfPack(packed, mobyTag, 28);
    MobyPose pose{body.readVector(0, "position"), body.readVector(12, "angles"),
                  body.read<float>(24, "scale")};
    if (!(pose.angles.array().abs() <= maxCoordinate).all()) {
        body.failAt(12, "an angle is too large, or not a number");
    }
    return pose;
}

Bytes packClassSettings(const ClassSettings& settings) {
    Bytes bytes = startPacked(classTag);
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
        body.failAt(4, "a distance is too large, or not a number");
    }
    return {body.read<std::int32_t>(0, "class number"), {distances[0], distances[1], distances[2]}};
}

} // namespace trestle::ratchet
