#include "formats/totem/codec/node.h"

#include "formats/totem/codec/limits.h"

namespace trestle::totem {
namespace {

constexpr std::int64_t nodeBlockBytes = 0x180;
constexpr std::size_t meshDataBytes = 28;

void linkFields(auto& io, auto& node) {
    io(node.parent, node.firstChild, node.previousSibling, node.nextSibling, node.resource, node.dataType);
}

void blockFields(auto& io, auto& node) {
    io(node.attachments, node.worldRotation, node.worldRotationTransposed, node.local, node.pose.translation,
       node.displayEntry, node.pose.rotation, node.pose.scale, node.filing, node.flags, node.world,
       node.inverseWorld);
}

void surfaceDataFields(auto& io, auto& data) {
    io.wide = data.wide;
    io(data.head);
    io.array(data.bounds, patchBoundsBytes(data.wide), "the patch bounds");
    io.array(data.numbers, 4, "the numbers");
    io(data.last);
}

std::optional<SurfaceData> readSurfaceData(ByteView bytes, std::endian order, bool wide) {
    Reader in(bytes, "SURFACEDATAS", order);
    SurfaceData data{.wide = wide};
    try {
        surfaceDataFields(in, data);
    } catch (const Error&) {
        return std::nullopt;
    }
    return in.left() == 0 ? std::optional(std::move(data)) : std::nullopt;
}

} // namespace

bool NodeRecord::dataFits() const {
    switch (dataType) {
    case 0:
        return opaqueData.empty();
    case meshDataType:
        return opaqueData.size() == meshDataBytes;
    case surfaceDataType:
        return surfaceData.has_value();
    default:
        return true;
    }
}

NodeRecord readNode(ByteView payload, std::endian order) {
    Reader in(payload, "NODE", order);
    NodeRecord node;
    linkFields(in, node);
    if (in.left() < nodeBlockBytes) {
        in.refuse(fmt::format("its transform needs {} bytes, but {} are left", nodeBlockBytes, in.left()));
    }
    const ByteView data = in.take(in.left() - nodeBlockBytes, "the instance data");
    if (node.dataType == surfaceDataType) {
        node.surfaceData = readSurfaceData(data, order, order == ps2Order);
        if (!node.surfaceData && order == ps2Order) {
            node.surfaceData = readSurfaceData(data, order, false);
        }
    }
    if (!node.surfaceData) {
        append(node.opaqueData, data);
    }
    const Reader atBlock = in;
    blockFields(in, node);
    if (!withinLimits(node.local) || !withinLimits(node.world) || !withinLimits(node.worldRotation) ||
        !withinLimits(node.pose.translation) || !withinLimits(node.pose.rotation) ||
        !withinLimits(node.pose.scale)) {
        atBlock.refuse("its transform contains a value that is too large or not finite");
    }
    return node;
}

Bytes writeNode(const NodeRecord& node, std::endian order) {
    Writer out(order);
    linkFields(out, node);
    if (node.surfaceData) {
        surfaceDataFields(out, *node.surfaceData);
    }
    out.raw(node.opaqueData);
    blockFields(out, node);
    return out.finish();
}

} // namespace trestle::totem
