#include "formats/totem/codec/surface.h"

#include "formats/totem/codec/limits.h"

namespace trestle::totem {
namespace {

constexpr std::int64_t barrierBytes(bool wide) {
    return wide ? 32 : 24;
}

void shapeFields(auto& io, auto& surface) {
    io.wide = surface.wide;
    io(surface.header);
    io.array(surface.vertices, 12, "the vertices");
    io.array(surface.walls, barrierBytes(io.wide), "the walls");
    io.array(surface.ledges, barrierBytes(io.wide), "the ledges");
    io.array(surface.patches, 140, "the patches");
    io.array(surface.curves, 8, "the curves");
    io.array(surface.normals, 12, "the normals");
}

void boundsFields(auto& io, auto& tail) {
    io.wide = tail.wide;
    io.array(tail.bounds, patchBoundsBytes(io.wide), "the patch bounds");
    io.array(tail.zones, 2, "the zones");
    io.array(tail.wallTree, barrierBytes(io.wide), "the wall tree");
}

void gridListFields(auto& io, auto& grid) {
    io.array(grid.cells, 6, "the grid's cells");
    io.array(grid.patches, 2, "the grid's patches");
    io(grid.scratchBits);
}

void gridFrameFields(auto& io, auto& grid) {
    io(grid.unknown, grid.cellSize, grid.centre, grid.axes, grid.counts, grid.size);
}

Grid readGrid(Reader& in) {
    Grid grid;
    gridListFields(in, grid);
    if (grid.scratchBits > 0) {
        append(grid.scratch, in.take(4 * (std::int64_t{grid.scratchBits} / 32 + 1), "the grid's scratch"));
    }
    gridFrameFields(in, grid);
    return grid;
}

/// Not set if the payload ends first.
std::optional<SurfaceTail> readTail(Reader& in, const Surface& surface, bool wide) {
    SurfaceTail tail{.wide = wide};
    try {
        boundsFields(in, tail);
        if (!surface.header.deformable()) {
            in(tail.hasGrid);
        }
        if (tail.hasGrid != 0) {
            tail.grid = readGrid(in);
        }
        in.array(tail.drawOrder, 4, "the draw order");
    } catch (const Error&) {
        return std::nullopt;
    }
    return tail;
}

Surface readSurfaceAs(ByteView payload, std::endian order, bool wide) {
    Reader in(payload, "SURFACE", order);
    Surface surface{.wide = wide};
    shapeFields(in, surface);
    if (surface.patches.size() > maxPatches ||
        std::max({surface.vertices.size(), surface.curves.size(), surface.normals.size()}) > maxVertices) {
        in.refuse("it has more patches, vertices, curves or normals than its indices can reach");
    }
    for (std::size_t index = 0; index < surface.vertices.size(); ++index) {
        if (!withinLimits(surface.vertices[index])) {
            throw Error("SURFACE", objectHeaderBytes + 4 + 12 * index,
                        fmt::format("vertex {} is too far away or not a finite number", index));
        }
    }
    Reader rest = in;
    surface.tail = readTail(rest, surface, wide);
    if (!surface.tail || rest.left() != 0) {
        surface.tail.reset();
        append(surface.opaqueTail, in.take(in.left(), "the tail"));
    }
    return surface;
}

/// How well a reading holds together: to end exactly counts for most, then to have patches that can be drawn.
std::size_t coherence(const Surface& surface) {
    const auto sound = std::ranges::count_if(surface.patches, [&](const Patch& patch) {
        return std::ranges::max(patch.curves) < surface.curves.size();
    });
    return (surface.tail ? maxPatches + 1 : 0) + static_cast<std::size_t>(sound);
}

} // namespace

Surface readSurface(ByteView payload, std::endian order) {
    if (order == gameCubeOrder) {
        return readSurfaceAs(payload, order, false);
    }
    // The sources disagree about the PS2's record sizes, so both are tried.
    std::optional<Surface> narrow;
    try {
        narrow = readSurfaceAs(payload, order, false);
    } catch (const Error&) {
        return readSurfaceAs(payload, order, true);
    }
    try {
        Surface wide = readSurfaceAs(payload, order, true);
        return coherence(wide) >= coherence(*narrow) ? std::move(wide) : std::move(*narrow);
    } catch (const Error&) {
        return std::move(*narrow);
    }
}

Bytes writeSurface(const Surface& surface, std::endian order) {
    Writer out(order);
    shapeFields(out, surface);
    if (!surface.tail) {
        out.raw(surface.opaqueTail);
        return out.finish();
    }
    const SurfaceTail& tail = *surface.tail;
    boundsFields(out, tail);
    if (!surface.header.deformable()) {
        out(tail.hasGrid);
    }
    if (tail.grid) {
        gridListFields(out, *tail.grid);
        out.raw(tail.grid->scratch);
        gridFrameFields(out, *tail.grid);
    }
    out.array(tail.drawOrder);
    return out.finish();
}

bool isCutOff(const Surface& surface, std::endian order) {
    Reader in(surface.opaqueTail, "SURFACE", order);
    const bool startsAsKnown = in.left() < 4 || Reader(in).next<std::uint32_t>() == surface.patches.size();
    return !surface.tail && startsAsKnown && !readTail(in, surface, surface.wide);
}

} // namespace trestle::totem
