#include "tests/formats/titanfall/synthetic/synthetic_map.h"

#include "core/base/parallel.h"
#include "formats/titanfall/codec/container.h"
#include "formats/titanfall/derive/bevel_rule.h"
#include "formats/titanfall/derive/node_fit.h"
#include "formats/titanfall/derive/refile.h"

namespace trestle::titanfall {
namespace {

constexpr float quadSize = 32;
constexpr std::array textureNames{"world\\synthetic\\grass", "world\\synthetic\\rock",
                                  "world\\synthetic\\sand"};

Vector3 groundAt(float x, float y) {
    const float height =
        260 * std::sin(x / 900) * std::cos(y / 700) + 24 * std::sin(x / 83 + y / 131) + 9 * std::cos(y / 47);
    return {x, y, std::round(height * 8) / 8};
}

void appendTriangle(Bytes& words, const std::array<std::uint32_t, 3>& corners) {
    append<std::uint32_t>(words, TriangleWord::fromCorners(corners).value_or(TriangleWord()).bits);
}

TriColl makeTile(const Vector2& corner, std::uint32_t side, std::size_t triangles, std::uint16_t texture) {
    Bytes vertices;
    Bytes words;
    const std::uint32_t stride = side + 1;
    for (std::uint32_t row = 0; side > 0 && row <= side; ++row) {
        for (std::uint32_t column = 0; column <= side; ++column) {
            appendVector(vertices, groundAt(corner.x() + quadSize * static_cast<float>(column),
                                            corner.y() + quadSize * static_cast<float>(row)));
            if (const std::uint32_t first = row * stride + column; row < side && column < side) {
                appendTriangle(words, {first, first + stride, first + stride + 1});
                appendTriangle(words, {first, first + stride + 1, first + 1});
            }
        }
    }
    for (std::uint32_t fin = 0; words.size() < 4 * triangles; ++fin) {
        const Vector3 foot = groundAt(corner.x() + 3 + static_cast<float>(fin * 101 % (side * 28 + 1)),
                                      corner.y() + 3 + static_cast<float>(fin * 67 % (side * 28 + 1)));
        const auto first = static_cast<std::uint32_t>(vertices.size() / vectorSize);
        for (const Vector3& offset : {Vector3(0, 0, 0), Vector3(6, 0, 40), Vector3(12, 0, 0)}) {
            appendVector(vertices, foot + offset);
        }
        appendTriangle(words, {first, first + 1, first + 2});
    }
    TriColl tile{{.texture = texture,
                  .vertexCount = static_cast<std::uint16_t>(vertices.size() / vectorSize),
                  .triangleCount = static_cast<std::uint16_t>(triangles)},
                 SharedBytes(vertices),
                 SharedBytes(words)};
    orderForTree(tile);
    setHeightBits(tile);
    fitNodes(tile);
    return tile;
}

std::vector<TriColl> makeTiles(std::size_t headers, std::size_t triangles) {
    const std::size_t each = triangles / headers;
    const auto side = static_cast<std::uint32_t>(std::sqrt(static_cast<double>(each) / 2));
    const auto across = static_cast<int>(std::ceil(std::sqrt(headers)));
    std::vector<TriColl> tiles(headers);
    parallelFor(headers, [&](std::size_t number) {
        const Eigen::Vector2i place(static_cast<int>(number) % across - across / 2,
                                    static_cast<int>(number) / across - across / 2);
        const Vector2 corner = place.cast<float>() * quadSize * static_cast<float>(std::max(side, 1U));
        tiles[number] = makeTile(corner, side, each + (number < triangles % headers ? 1 : 0),
                                 number / 7 % textureNames.size());
    });
    return tiles;
}

void addBevels(TriCollTable& table) {
    std::vector<HeaderPlace> places;
    std::ranges::transform(table.headers, std::back_inserter(places),
                           [](const TriColl& tile) { return HeaderPlace{tile.bounds()}; });
    const std::vector<TriColl> shapes = table.headers;
    const BevelChooser chooser(shapes, places);
    parallelFor(shapes.size(), [&](std::size_t number) {
        std::vector<BevelList> lists(shapes[number].triangleCount());
        chooser.choose(number, std::vector<bool>(lists.size(), true), lists);
        writeBevels(table.headers[number], number, table.bevelWidth, std::move(lists));
    });
}

/// Returns the new record, which is all zeros.
std::span<std::uint8_t> addRecord(std::map<std::size_t, Bytes>& tables, std::size_t index) {
    Bytes& table = tables[index];
    table.resize(table.size() + recordSize(index));
    return std::span(table).last(recordSize(index));
}

/// The mesh shares the tile's vertices, as in the games' own maps.
void addMesh(std::map<std::size_t, Bytes>& tables, const TriColl& tile) {
    const auto countOf = [&](std::size_t index) { return tables[index].size() / recordSize(index); };
    const std::span<std::uint8_t> mesh = addRecord(tables, lump::meshes);
    store<std::uint32_t>(mesh, 0, countOf(lump::meshIndices));
    store<std::uint16_t>(mesh, 4, tile.triangleCount());
    store<std::uint16_t>(mesh, 22, countOf(lump::materialSorts));
    const std::span<std::uint8_t> sort = addRecord(tables, lump::materialSorts);
    store<std::uint16_t>(sort, 0, tile.record.texture);
    store<std::uint32_t>(sort, 8, countOf(lump::litFlatVertices));
    std::vector<Vector3> normals(tile.vertexCount(), Vector3::Zero());
    tile.forSoundTriangles([&](std::size_t triangle, const Triangle& corners) {
        for (const std::uint32_t vertex : tile.word(triangle).corners()) {
            append<std::uint16_t>(tables[lump::meshIndices], vertex);
            normals[vertex] += frontNormal(corners).cast<float>();
        }
    });
    for (std::size_t vertex = 0; vertex < normals.size(); ++vertex) {
        const std::span<std::uint8_t> drawn = addRecord(tables, lump::litFlatVertices);
        store<std::uint32_t>(drawn, 0, tile.record.firstVertex + vertex);
        store<std::uint32_t>(drawn, 4, countOf(lump::normals));
        appendVector(tables[lump::normals], normals[vertex].normalized());
    }
}

void addWorld(Lumps& lumps, std::vector<TriColl>& tiles) {
    std::map<std::size_t, Bytes> tables;
    append(tables[lump::entities], asBytes("{\n\"classname\" \"worldspawn\"\n}\n"));
    tables[lump::entities].push_back(0);
    for (std::size_t texture = 0; texture < textureNames.size(); ++texture) {
        store<std::uint32_t>(addRecord(tables, lump::textures), 12, texture);
        append<std::uint32_t>(tables[lump::textureNameOffsets], tables[lump::textureNames].size());
        append(tables[lump::textureNames], asBytes(textureNames.at(texture)));
        tables[lump::textureNames].push_back(0);
    }
    addRecord(tables, lump::vertices);
    Box bounds;
    for (TriColl& tile : tiles) {
        tile.record.firstVertex = tables[lump::vertices].size() / vectorSize;
        append(tables[lump::vertices], tile.vertices.view());
        addMesh(tables, tile);
        bounds.extend(tile.bounds());
    }
    const std::span<std::uint8_t> world = addRecord(tables, lump::models);
    storeVector(world, 0, bounds.min());
    storeVector(world, vectorSize, bounds.max());
    store<std::uint32_t>(world, 28, tiles.size());
    for (auto& [index, bytes] : tables) {
        lumps.replace(index, std::move(bytes));
    }
}

void addGrid(Lumps& lumps, const std::vector<TriColl>& tiles) {
    const bool first = lumps.version == titanfall1Version;
    std::vector<NewShape> shapes;
    shapes.reserve(tiles.size());
    for (const TriColl& tile : tiles) {
        shapes.push_back({.index = static_cast<std::uint16_t>(shapes.size()),
                          .contents = first ? 1U : 0xEB0280U,
                          .bounds = tile.bounds()});
    }
    // Titanfall's small cells would run out under a map much larger than its own.
    const bool smallCells = first && lumps.count(lump::vertices) < 2000000;
    writeGrid(lumps, refiled({.layout = {smallCells ? 256.0F : 704.0F}}, 1, {}, shapes));
}

} // namespace

Bytes syntheticMap(int version, int headers, int triangles) {
    expect(headers > 0 && triangles >= headers && triangles <= 1000 * headers,
           "a header has 1 to 1,000 triangles");
    Lumps lumps{static_cast<std::uint32_t>(version)};
    TriCollTable table{bevelWidthOf(version), makeTiles(headers, triangles)};
    addBevels(table);
    addWorld(lumps, table.headers);
    addGrid(lumps, table.headers);
    writeTriColl(lumps, std::move(table), true);

    const Directory directory{lumps.version};
    std::map<std::size_t, SharedBytes> filled;
    for (std::size_t index = 0; index < lump::count; ++index) {
        if (!lumps[index].empty()) {
            filled.emplace(index, lumps[index]);
        }
    }
    Bytes file;
    for (const SharedBytes& piece :
         replaceLumps(SharedBytes(writeDirectory(directory)), directory, filled).pieces) {
        append(file, piece.view());
    }
    return file;
}

} // namespace trestle::titanfall
