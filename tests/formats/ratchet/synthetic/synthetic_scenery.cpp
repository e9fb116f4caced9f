#include "tests/formats/ratchet/synthetic/synthetic_scenery.h"

#include "formats/ratchet/codec/lighting.h"
#include "formats/ratchet/codec/shrub_class.h"
#include "formats/ratchet/codec/terrain.h"
#include "tests/formats/ratchet/synthetic/dice.h"

namespace trestle::ratchet {
namespace {

constexpr float fullTurn = 2 * std::numbers::pi_v<float>;
constexpr int fragmentSteps = 8;
constexpr int fragmentPoints = (fragmentSteps + 1) * (fragmentSteps + 1);
constexpr float fragmentSide = 11;

void appendVifCode(Bytes& list, int command, int count, int immediate) {
    append<std::uint32_t>(list, static_cast<std::uint32_t>(command) << 24 | count << 16 | immediate);
}

template <Scalar T>
void appendUnpack(Bytes& list, int address, int fields, const std::vector<int>& numbers) {
    const int width = sizeof(T) == 4 ? 0 : sizeof(T) == 2 ? 1 : 2;
    appendVifCode(list, 0x60 | (fields - 1) << 2 | width, static_cast<int>(numbers.size()) / fields,
                  address | (std::is_signed_v<T> ? 0 : 0x4000));
    for (const int number : numbers) {
        append<T>(list, static_cast<T>(number));
    }
    padTo(list, 4);
}

void appendVifRow(Bytes& list, const std::array<int, 4>& row) {
    appendVifCode(list, 0x30, 0, 0);
    for (const int number : row) {
        append<std::int32_t>(list, number);
    }
}

Eigen::Vector3i storedGround(const Vector2& corner, int point) {
    const Vector2 spot =
        corner + Eigen::Vector2i(point % (fragmentSteps + 1), point / (fragmentSteps + 1)).cast<float>() *
                     (fragmentSide / fragmentSteps);
    return (Vector3(spot.x(), spot.y(), groundHeight(spot)) * 1024).cast<int>();
}

Bytes fragmentList(const Vector2& corner, int texture) {
    constexpr int setups = 9;
    constexpr int positions = 14;
    constexpr int infos = positions + 2 * fragmentPoints;
    constexpr int indices = infos + fragmentPoints;
    constexpr int strips = indices + 64;
    const Eigen::Vector3i origin = storedGround(corner, 0);
    std::vector<int> offsets;
    std::vector<int> looks;
    for (int point = 0; point < fragmentPoints; ++point) {
        const Eigen::Vector3i offset = storedGround(corner, point) - origin;
        offsets.insert(offsets.end(), offset.begin(), offset.end());
        looks.insert(looks.end(),
                     {point % (fragmentSteps + 1) * 1024, point / (fragmentSteps + 1) * 1024, 0, 2 * point});
    }
    std::vector<int> corners;
    std::vector<int> stripWords;
    for (int row = 0; row < fragmentSteps; ++row) {
        for (int column = 0; column <= fragmentSteps; ++column) {
            corners.insert(corners.end(),
                           {row * (fragmentSteps + 1) + column, (row + 1) * (fragmentSteps + 1) + column});
        }
        stripWords.insert(stripWords.end(), {2 * (fragmentSteps + 1) - (row == 0 ? 128 : 0), 0, 0, 0});
    }
    stripWords.resize(stripWords.size() + 4);
    Bytes list;
    appendUnpack<std::uint16_t>(
        list, 0, 4, {0, 0, 0, 0, 0, 0, positions, 0, 0, 0, 0, 0, 0, indices, 0, 0, 0, 0, strips, setups});
    appendUnpack<std::int32_t>(list, setups, 4, {texture, 0, 0, 0});
    appendUnpack<std::int8_t>(list, strips, 4, stripWords);
    appendVifCode(list, 0x05, 0, 1);
    appendVifRow(list, {infos, infos, infos, infos});
    appendUnpack<std::uint8_t>(list, indices, 4, corners);
    appendVifRow(list, {0x45000000, 0x45000000, 0, positions});
    appendUnpack<std::int16_t>(list, infos, 4, looks);
    appendVifRow(list, {origin.x(), origin.y(), origin.z(), 0});
    appendVifCode(list, 0x01, 0, 0x0102);
    appendUnpack<std::int16_t>(list, positions, 3, offsets);
    padTo(list, 16);
    return list;
}

void appendFragmentShades(Bytes& data, const Vector2& corner, Dice& dice) {
    data.resize(data.size() + 16);
    for (int point = 0; point < fragmentPoints; ++point) {
        const Vector2 spot = storedGround(corner, point).head<2>().cast<float>() / 1024;
        const Vector2 slope(groundHeight(spot) - groundHeight(spot + Vector2::UnitX()),
                            groundHeight(spot) - groundHeight(spot + Vector2::UnitY()));
        const auto grey = static_cast<std::uint8_t>(dice.between(40, 56));
        append<std::uint16_t>(data, 0);
        append<std::int8_t>(data,
                            static_cast<std::int8_t>(std::atan2(slope.y(), slope.x()) / fullTurn * 254));
        append<std::int8_t>(data, static_cast<std::int8_t>(std::atan2(1.0F, slope.norm()) / fullTurn * 256));
        append<std::uint16_t>(data, storedAmbient({grey, grey, grey}, 0x8000));
        append<std::uint16_t>(data, 0);
    }
}

Bytes shrubPacket(Dice& dice) {
    constexpr int leaves = 6;
    constexpr int leafCorners = 6;
    std::vector<int> header{1, leaves, leaves * leafCorners, 1 + leaves + 4};
    std::vector<int> places;
    std::vector<int> looks;
    for (int leaf = 0, slot = 5; leaf < leaves; ++leaf, slot += 1 + 3 * leafCorners) {
        header.insert(header.end(), {leafCorners, 4 << 15, 0, slot});
        const int normal = dice.below(shrubNormalCount);
        const Eigen::AngleAxisf turn(static_cast<float>(normal) / shrubNormalCount * fullTurn,
                                     Vector3::UnitZ());
        const float reach = dice.between(300, 700);
        for (int corner = 0; corner < leafCorners; ++corner) {
            const int step = corner / 2;
            const float along = static_cast<float>(step) / 2;
            const Eigen::Vector3i place =
                (turn * Vector3(reach * along, corner % 2 == 0 ? -90 : 90, 900 * std::sqrt(along)))
                    .cast<int>();
            places.insert(places.end(), {place.x(), place.y(), place.z(), slot + 1 + 3 * corner});
            looks.insert(looks.end(), {corner % 2 * 4096, step * 2048, 4096, normal});
        }
    }
    header.resize(header.size() + 16);
    places.insert(places.end(), looks.begin(), looks.end());
    Bytes list;
    appendUnpack<std::int32_t>(list, 0, 4, header);
    appendUnpack<std::int16_t>(list, header[3], 4, places);
    padTo(list, 16);
    return list;
}

} // namespace

float groundHeight(const Vector2& spot) {
    return 50 + 6 * std::sin(spot.x() / 37) * std::cos(spot.y() / 51);
}

SyntheticTerrain syntheticTerrain(float side, int textureCount) {
    const int across = static_cast<int>(std::ceil(side / fragmentSide));
    SyntheticTerrain terrain{Bytes(fragmentHeaderSize * (1 + across * across)), across * across};
    Bytes& block = terrain.block;
    store<std::int32_t>(block, 0, fragmentHeaderSize);
    store<std::int32_t>(block, 4, terrain.fragmentCount);
    Dice dice(across);
    for (int number = 0; number < terrain.fragmentCount; ++number) {
        const Vector2 corner = Eigen::Vector2i(number % across, number / across).cast<float>() * fragmentSide;
        Bytes data = fragmentList(corner, (number % across / 4 + number / across / 4 * 5) % textureCount);
        const std::size_t header = fragmentHeaderSize * (1 + number);
        store<std::int32_t>(block, header + 0x10, std::ssize(block) - fragmentHeaderSize);
        for (const std::size_t field : {0x18, 0x1A, 0x1E, 0x30}) {
            store<std::uint16_t>(block, header + field, data.size());
        }
        block[header + 0x3C] = fragmentPoints;
        block[header + 0x3D] = 2 * fragmentSteps * fragmentSteps;
        appendFragmentShades(data, corner, dice);
        append(block, data);
        padTo(block, 16);
    }
    return terrain;
}

Bytes syntheticShrubClass(std::uint32_t seed) {
    Dice dice(seed);
    const int packets = 1 + dice.below(3);
    Bytes blob(0x60);
    store<float>(blob, 0x20, dice.between(0.8F, 1.6F));
    store<std::int16_t>(blob, 0x28, static_cast<std::int16_t>(packets));
    store<std::int32_t>(blob, 0x2C, blob.size());
    for (int normal = 0; normal < shrubNormalCount; ++normal) {
        const float angle = static_cast<float>(normal) / shrubNormalCount * fullTurn;
        for (const float part : {-0.6F * std::cos(angle), -0.6F * std::sin(angle), 0.8F, 0.0F}) {
            append<std::int16_t>(blob, static_cast<std::int16_t>(part * 32767));
        }
    }
    for (int packet = 0; packet < packets; ++packet) {
        const Bytes list = shrubPacket(dice);
        writeRange(blob, 0x40 + 8 * packet, {std::ssize(blob), std::ssize(list)});
        append(blob, list);
    }
    return blob;
}

Bytes syntheticSky() {
    constexpr int sides = 16;
    constexpr int rings = 7;
    Bytes sky(0x70);
    store<std::int16_t>(sky, 0x06, 1);
    store<std::int32_t>(sky, 0x20, 0x40);
    store<std::int16_t>(sky, 0x40, 1);
    store<std::int32_t>(sky, 0x60, 0x70);
    Bytes colors;
    Bytes faces;
    for (int point = 0; point < sides * rings; ++point) {
        const int ring = point / sides;
        const Vector3 way = normalOfAngles(point % sides * 256 / sides, ring * 128 / (rings - 1) + 192);
        for (const float part : {way.x() * 30000, way.y() * 30000, way.z() * 30000, 128.0F}) {
            append<std::int16_t>(sky, static_cast<std::int16_t>(part));
        }
        const Color color = mix({176, 196, 222}, {60, 110, 200}, std::max(way.z(), 0.0F));
        colors.insert(colors.end(), {color.r, color.g, color.b, 0x80});
        const int next = ring * sides + (point + 1) % sides;
        for (const int byte : {point, next, next + sides, 0xFF, point, next + sides, point + sides, 0xFF}) {
            faces.push_back(static_cast<std::uint8_t>(byte));
        }
    }
    faces.resize(faces.size() - 8 * sides);
    for (std::size_t field = 0x64; const int half : {sides * rings, 2 * sides * (rings - 1), 0,
                                                     8 * sides * rings, 12 * sides * rings}) {
        store<std::int16_t>(sky, field, static_cast<std::int16_t>(half));
        field += 2;
    }
    append(sky, colors);
    append(sky, faces);
    return sky;
}

Bytes syntheticVisibilityGrid(float side) {
    // A node's offset has 18 bits.
    const int across = std::min(static_cast<int>(side / 4) + 1, 170);
    constexpr int firstLayer = 11;
    constexpr int layers = 4;
    constexpr int masksAcross = 16;
    Bytes grid(4);
    const auto addNode = [&](int first, int count) {
        const std::size_t start = grid.size();
        append<std::uint16_t>(grid, first);
        append<std::uint16_t>(grid, count);
        grid.resize(roundUp(grid.size() + 2 * count, 4));
        return start;
    };
    const std::size_t top = addNode(firstLayer, layers);
    for (int z = 0; z < layers; ++z) {
        const std::size_t rows = addNode(0, across);
        store<std::uint16_t>(grid, top + 4 + 2 * z, rows / 4);
        for (int y = 0; y < across; ++y) {
            const std::size_t row = addNode(0, across);
            store<std::uint16_t>(grid, rows + 4 + 2 * y, row / 4);
            for (int x = 0; x < across; ++x) {
                store<std::uint16_t>(grid, row + 4 + 2 * x,
                                     y * masksAcross / across * masksAcross + x * masksAcross / across);
            }
        }
    }
    padTo(grid, 16);
    store<std::int32_t>(grid, 0, grid.size());
    Dice dice(across);
    for (int byte = 0; byte < masksAcross * masksAcross * 128; ++byte) {
        grid.push_back(
            static_cast<std::uint8_t>(dice.below(3) == 0 && byte % 128 != 127 ? dice.below(256) : 0xFF));
    }
    return grid;
}

} // namespace trestle::ratchet
