#include "formats/totem/codec/mesh.h"

#include "formats/totem/codec/limits.h"

#include <numeric>

namespace trestle::totem {
namespace {

void readStrips(Reader& in, MeshRecord& mesh, bool byteOrderField) {
    mesh.strips.resize(in.count(9, "the strips"));
    for (Strip& strip : mesh.strips) {
        in.array(strip.positions, 2, "a strip");
        in(strip.material);
        strip.order = byteOrderField ? in.next<std::uint8_t>() : in.next<std::uint32_t>();
        if (strip.order != 1 && strip.order != 2) {
            in.refuse(fmt::format("a strip has the order {}, not 1 or 2", strip.order));
        }
        if (!strip.positions.empty() && std::ranges::max(strip.positions) >= mesh.positions.size()) {
            in.refuse("a strip has a position index out of range");
        }
    }
    if (mesh.header.deformable()) {
        for (Strip& strip : mesh.strips) {
            in(strip.material);
        }
    }
}

void readAttributes(Reader& in, MeshRecord& mesh) {
    const std::size_t count = in.count(4, "the attributes");
    if (count == 0) {
        return;
    }
    if (count != mesh.strips.size()) {
        in.refuse(fmt::format("{} strips have {} lists of attributes", mesh.strips.size(), count));
    }
    for (Strip& strip : mesh.strips) {
        in.array(strip.attributes, 4, "a strip's attributes");
        const bool inRange = std::ranges::all_of(strip.attributes, [&](const auto& pair) {
            return pair[0] < mesh.texcoords.size() && pair[1] < mesh.normals.size();
        });
        if (!inRange || strip.attributes.size() != strip.positions.size()) {
            in.refuse(
                "a strip's attributes have an index out of range, or a different length from the strip");
        }
    }
}

bool shapesEndExactly(Reader& in) {
    try {
        for (const int stride : {16, 80, 36}) {
            in.skipArray(stride, "the collision shapes");
        }
        if (in.order() == gameCubeOrder || in.left() > 0) {
            in.skipArray(16, "the last arrays");
            in.skipArray(4, "the last arrays");
        }
    } catch (const Error&) {
        return false;
    }
    return in.left() == 0;
}

MeshRecord readMeshAs(ByteView payload, std::endian order, bool byteOrderField) {
    Reader in(payload, "MESH", order);
    MeshRecord mesh;
    in(mesh.header);
    in.array(mesh.positions, 12, "the positions");
    if (!std::ranges::all_of(mesh.positions, withinLimits<Vector3>)) {
        in.refuse("a position is too far away or not a finite number");
    }
    in.array(mesh.texcoords, 8, "the texture coordinates");
    in.array(mesh.normals, 12, "the normals");
    readStrips(in, mesh, byteOrderField);
    readAttributes(in, mesh);
    in.array(mesh.materials, 4, "the materials");
    mesh.shapesOffset = in.offset();
    mesh.hasShortOrders = byteOrderField;
    mesh.endsExactly = shapesEndExactly(in);
    return mesh;
}

} // namespace

MeshRecord readMesh(ByteView payload, std::endian order) {
    try {
        return readMeshAs(payload, order, false);
    } catch (const Error& first) {
        // Spirits & Spells is reported to store a strip's order in one byte.
        try {
            return readMeshAs(payload, order, true);
        } catch (const Error&) {
            throw first;
        }
    }
}

Bytes withGeometry(ByteView payload, const MeshRecord& mesh, std::endian order) {
    const MeshRecord before = readMesh(payload, order);
    Writer out(order);
    out(mesh.header);
    out.array(mesh.positions);
    out.array(mesh.texcoords);
    out.array(mesh.normals);
    out(static_cast<std::uint32_t>(mesh.strips.size()));
    for (const Strip& strip : mesh.strips) {
        out.array(strip.positions);
        out(strip.material);
        before.hasShortOrders ? out(static_cast<std::uint8_t>(strip.order)) : out(strip.order);
    }
    out(static_cast<std::uint32_t>(mesh.strips.size()));
    for (const Strip& strip : mesh.strips) {
        out.array(strip.attributes);
    }
    out.array(mesh.materials);

    Reader in(payload.subspan(before.shapesOffset), "MESH", order);
    for (const int stride : {16, 80, 36, 16}) {
        if (in.left() > 0) {
            in.skipArray(stride, "the collision shapes");
        }
    }
    out.raw(payload.subspan(before.shapesOffset, in.offset()));
    if (in.left() > 0) {
        // Where the last array lists every strip once, it is their draw order.
        std::vector<std::uint32_t> last;
        in.array(last, 4, "the last array");
        std::vector<std::uint32_t> numbers(before.strips.size());
        std::iota(numbers.begin(), numbers.end(), 0);
        if (!last.empty() && std::ranges::is_permutation(last, numbers)) {
            last.resize(mesh.strips.size());
            std::iota(last.begin(), last.end(), 0);
        }
        out.array(last);
    }
    return out.finish();
}

Group readLod(ByteView payload, std::endian order) {
    Reader in(payload, "LOD", order);
    Group lod;
    in(lod.header);
    for (const int size : {16, 16, 36, 80, 16, 36, 80, 16, 36, 80, 16, 36, 80, 16, 20, 16, 16}) {
        if (in.next<std::uint8_t>("a shape's flag") != 0) {
            in.take(size, "a shape");
        }
    }
    in.take(10, "the distances");
    in.array(lod.members, 4, "the members");
    return lod;
}

Group readSkin(ByteView payload, std::endian order) {
    Reader in(payload, "SKIN", order);
    Group skin;
    in(skin.header);
    in.array(skin.members, 4, "the members");
    return skin;
}

Bytes withHeader(ByteView payload, const ObjectHeader& header, std::endian order) {
    Writer out(order);
    out(header);
    out.raw(payload.subspan(objectHeaderBytes));
    return out.finish();
}

} // namespace trestle::totem
