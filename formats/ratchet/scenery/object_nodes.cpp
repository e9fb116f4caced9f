#include "formats/ratchet/scenery/object_nodes.h"

#include "core/base/color_set.h"
#include "formats/ratchet/level/pvar_edits.h"
#include "formats/ratchet/scenery/scenery_edits.h"
#include "formats/ratchet/scenery/scenery_models.h"
#include "formats/ratchet/tables/handles.h"

namespace trestle::ratchet {
namespace {

Color colorOfSection(Section section) {
    switch (section) {
    case Section::Paths:
        return hue::green;
    case Section::Cameras:
        return hue::blue;
    case Section::Sounds:
        return hue::purple;
    case Section::PointLights:
        return hue::yellow;
    case Section::Settings:
        return hue::indigo;
    default:
        return hue::lilac;
    }
}

void addObjectMarker(Mesh& mesh, const Affine& place) {
    const Mesh& marker = mobyMarker()->lods.front().meshes.front();
    for (const std::uint32_t corner : marker.indices) {
        mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
        mesh.positions.emplace_back(place * (marker.positions[corner] - 0.5F * Vector3::UnitZ()));
    }
}

void addSphereLines(Overlay& lines, const Affine& shape, Color color) {
    for (int axis = 0; axis < 3; ++axis) {
        lines.addCircle(shape.translation(), shape.linear().col(axis), shape.linear().col((axis + 1) % 3),
                        color);
    }
}

void addCylinderLines(Overlay& lines, const Affine& shape, Color color) {
    for (const float side : {-1.0F, 1.0F}) {
        lines.addCircle(shape * Vector3(0, 0, side), shape.linear().col(0), shape.linear().col(1), color);
        lines.lines.push_back({shape * Vector3(side, 0, -1), shape * Vector3(side, 0, 1), color});
        lines.lines.push_back({shape * Vector3(0, side, -1), shape * Vector3(0, side, 1), color});
    }
}

/// The pvar's row, and where its owner is.
using LinkOwner = std::pair<std::int32_t, Vector3>;

LinkOwner linkOwnerOf(const LevelState& state, Handle owner) {
    const Game game = state.opened().game;
    if (owner.kind == mobyKind) {
        const MobyInstance& moby = state.mobys()[owner.key];
        return {moby.get<std::int32_t>(mobyLayout(game).pvar()), mobyPoseOf(moby, game).position};
    }
    const Section section = owner.kind == kindOfList(Section::Cameras) ? Section::Cameras : Section::Sounds;
    return {loadUnchecked<std::int32_t>(&state.lists()[section][owner.key][pvarFieldOf(section).value_or(0)]),
            frameOfObject(state, section, owner.key).value_or(Affine::Identity()).translation()};
}

} // namespace

std::size_t shipFieldOf(Game game) {
    return game == Game::Rac1 ? 0x2C : 0x3C;
}

std::vector<Vector3> pointsOfPath(ByteView record) {
    std::vector<Vector3> points;
    for (std::size_t offset = listHeaderSize; offset < record.size(); offset += pathPointSize) {
        points.push_back(usableVectorIn(record, offset));
    }
    return points;
}

std::optional<Affine> frameOfObject(const LevelState& state, Section section, std::size_t row) {
    const Bytes& record = state.lists()[section][row];
    const Game game = state.opened().game;
    if (const std::optional<std::size_t> field = volumeFieldOf(section)) {
        return matrixOfVolume(record, *field).usableTransform();
    }
    MobyPose pose;
    if (section == Section::Cameras) {
        pose = {usableVectorIn(record, 4), usableVectorIn(record, 16)};
    } else if (section == Section::PointLights) {
        pose.position = readPointLight(record, game).position;
    } else if (section == Section::Paths && record.size() > listHeaderSize) {
        pose.position = usableVectorIn(record, listHeaderSize);
    } else if (section == Section::Settings && usableVectorIn(record, shipFieldOf(game)).x() > 0) {
        pose = {usableVectorIn(record, shipFieldOf(game)),
                {0, 0, usableVectorIn(record, shipFieldOf(game) + 4).z()}};
    } else {
        return std::nullopt;
    }
    return pose.transform();
}

Node objectNode(const LevelState& state, Section section, std::size_t row) {
    const std::optional<Affine> frame = frameOfObject(state, section, row);
    if (!frame) {
        return {.layer = gameplayLayer};
    }
    const Color color = colorOfSection(section);
    const Bytes& record = state.lists()[section][row];
    const Eigen::Translation3f origin(frame->translation());
    Overlay lines;
    Mesh markers;
    addObjectMarker(markers, origin * Affine(Matrix3(frame->linear().colwise().normalized())));
    if (section == Section::Paths) {
        const std::vector<Vector3> points = pointsOfPath(record);
        for (std::size_t point = 1; point < points.size(); ++point) {
            lines.lines.push_back({points[point - 1], points[point], color});
            addObjectMarker(markers, Eigen::Translation3f(points[point]) * Affine(Eigen::Scaling(0.4F)));
        }
    } else if (section == Section::Cuboids || section == Section::Sounds) {
        lines.addBox({-Vector3::Ones(), Vector3::Ones()}, *frame, color);
    } else if (section == Section::Spheres) {
        addSphereLines(lines, *frame, color);
    } else if (section == Section::Cylinders) {
        addCylinderLines(lines, *frame, color);
    } else if (section == Section::Cameras) {
        lines.lines.push_back({frame->translation(), *frame * Vector3(3, 0, 0), color});
    }
    return {.object = rowHandle(kindOfList(section), row),
            .layer = gameplayLayer,
            .model = finishModel({sectionName(section), {Lod{{std::move(markers)}}}, std::move(lines.lines)}),
            .color = color};
}

std::vector<LegendEntry> objectLegend() {
    return {{colorOfSection(Section::Paths), "Path"},
            {colorOfSection(Section::Cuboids), "Volume"},
            {colorOfSection(Section::Cameras), "Camera"},
            {colorOfSection(Section::Sounds), "Sound"},
            {colorOfSection(Section::PointLights), "Point light"},
            {colorOfSection(Section::Settings), "Ship"}};
}

Overlay linksOverlay(const LevelState& state, Handle owner) {
    Overlay overlay;
    const auto addLinksOf = [&](Handle from) {
        const auto [row, start] = linkOwnerOf(state, from);
        const Pvar* pvar = findPvar(state, row);
        for (std::size_t place = 0; pvar != nullptr && place < pvar->links.size(); ++place) {
            const Pvar::Link& link = pvar->links[place];
            const Handle to = rowHandle(mobyKind, link.row);
            if (link.row < 0 || !state.mobys().exists(link.row) || (from != owner && to != owner) ||
                from == to) {
                continue;
            }
            const Color color = from == owner ? hue::white : hue::grey;
            const Vector3 end = linkOwnerOf(state, to).second;
            overlay.strokes.push_back({start, end, color});
            overlay.explain({color, from == owner ? "A link from it, with its offset" : "A link to it",
                             LegendEntry::Swatch::Line});
            if (from == owner) {
                overlay.labels.push_back({(start + end) / 2, std::to_string(link.offset), color});
            }
        }
    };
    for (const std::uint32_t row : state.mobys().existingRows()) {
        addLinksOf(rowHandle(mobyKind, row));
    }
    for (const Section section : {Section::Cameras, Section::Sounds}) {
        for (const std::uint32_t row : state.lists()[section].existingRows()) {
            addLinksOf(rowHandle(kindOfList(section), row));
        }
    }
    return overlay;
}

} // namespace trestle::ratchet
