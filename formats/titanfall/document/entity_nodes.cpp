#include "formats/titanfall/document/entity_nodes.h"

#include "core/base/color_set.h"
#include "core/base/text.h"
#include "formats/titanfall/document/map_assets.h"
#include "formats/titanfall/document/scene_nodes.h"
#include "formats/titanfall/map/spawns.h"

namespace trestle::titanfall {
namespace {

constexpr Color imcColor = hue::blue;
constexpr Color militiaColor = hue::yellow;
constexpr Color anyTeamColor = hue::green;
constexpr Color triggerColor = hue::purple;
constexpr Color otherEntityColor = hue::lilac;
constexpr Color linkColor = hue::white;

/// An octahedron, drawn out along X to show which way the thing faces.
Model pointerModel(const Vector3& centre, float size) {
    Mesh mesh{.indices = {0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5},
              .positions = {{24, 0, 0}, {-12, 0, 0}, {0, 12, 0}, {0, -12, 0}, {0, 0, 16}, {0, 0, -16}}};
    for (Vector3& corner : mesh.positions) {
        corner = centre + size * corner;
    }
    return {"marker", {Lod{{mesh}}}};
}

Color teamColorOf(const Entity& entity) {
    const std::string_view team = entity.value(entity.value("teamnumber").empty() ? "teamnum" : "teamnumber");
    return team == "2" ? imcColor : team == "3" ? militiaColor : anyTeamColor;
}

std::shared_ptr<const Model> spawnModel(const Box& hull, Color color) {
    Model model = pointerModel(hull.center(), hull.sizes().x() / 24);
    Overlay edges;
    edges.addBox(hull, Affine::Identity(), color);
    const Vector3 tip(2.5F * hull.max().x(), 0, 1);
    for (const float side : {-1.0F, 0.0F, 1.0F}) {
        edges.lines.push_back({{hull.max().x(), side * hull.max().y(), 1}, tip, color});
    }
    model.lines = std::move(edges.lines);
    return finishModel(std::move(model));
}

void addEdges(std::vector<Line>& edges, const Brush& brush) {
    for (const BrushFace& face : facesOf(brush)) {
        for (std::size_t corner = 0; corner < face.corners.size(); ++corner) {
            edges.push_back(
                {face.corners[corner], face.corners[(corner + 1) % face.corners.size()], triggerColor});
        }
    }
}

std::optional<Eigen::Vector4f> planeOfText(std::string_view text) {
    std::vector<std::string_view> words = split(trimmed(text), ' ');
    std::erase(words, "");
    Eigen::Vector4f plane = Eigen::Vector4f::Zero();
    for (std::size_t index = 0; words.size() == 4 && index < words.size(); ++index) {
        plane[static_cast<int>(index)] =
            static_cast<float>(std::clamp(parseNumber(words[index]).value_or(0), -1e9, 1e9));
    }
    const float length = plane.head<3>().norm();
    return length > 1e-3F ? std::optional<Eigen::Vector4f>(plane / length) : std::nullopt;
}

/// The edges of a trigger that carries its own planes; none for any other entity.
std::vector<Line> triggerEdges(const Entity& entity) {
    // Each plane is cut by all the others.
    constexpr std::size_t mostPlanes = 64;
    constexpr std::string_view start = "*trigger_brush_";
    const std::optional<Vector3> low = entity.vector("*trigger_bounds_mins");
    const std::optional<Vector3> high = low ? entity.vector("*trigger_bounds_maxs") : std::nullopt;
    if (!low || !high) {
        return {};
    }
    const Brush bounds{.centre = (*low + *high) / 2, .extents = (*high - *low).cwiseAbs() / 2};
    std::map<std::string_view, Brush> brushes;
    for (const auto& [key, value] : entity.pairs) {
        if (const auto plane = key.starts_with(start) ? planeOfText(value) : std::nullopt) {
            const std::string_view number = std::string_view(key).substr(0, key.find('_', start.size()));
            Brush& brush = brushes.try_emplace(number, bounds).first->second;
            if (brush.planes.size() < mostPlanes) {
                brush.planes.push_back(*plane);
                ++brush.cuttingPlanes;
            }
        }
    }
    if (brushes.empty()) {
        brushes[{}] = bounds;
    }
    std::vector<Line> edges;
    for (const auto& numbered : brushes) {
        addEdges(edges, numbered.second);
    }
    return edges;
}

/// Of a trigger that is a brush model, as in Titanfall.
std::vector<Line> brushModelEdges(const RecordTable<MapBrush>& brushes, std::int64_t model) {
    std::vector<Line> edges;
    for (std::size_t key = 0; model > 0 && key < brushes.rowCount(); ++key) {
        const MapBrush& brush = brushes[key];
        if (brushes.exists(key) && brush.filing.model == model && brush.stored.shape.fault.empty()) {
            addEdges(edges, brush.stored.shape);
        }
    }
    return edges;
}

std::optional<Line> lineOfLink(const EntityTable& entities, const EntityTable::Link& link, Color color) {
    const std::optional<Vector3> from = entities[link.from].entity.vector("origin");
    const std::optional<Vector3> to = link.to ? entities[*link.to].entity.vector("origin") : std::nullopt;
    return from && to ? std::optional(Line{*from, *to, color}) : std::nullopt;
}

} // namespace

Node entityNode(const MapState& state, std::uint32_t key) {
    static const std::shared_ptr<const Model> marker = finishModel(pointerModel(Vector3::Zero(), 1));
    const Entity& entity = state.entities[key].entity;
    const bool isTrigger = entity.value("classname").starts_with("trigger_");
    const bool isSpawnPoint = entity.value("classname").starts_with("info_spawnpoint");
    Node node{.layer = layer::entities, .color = otherEntityColor};
    std::vector<Line> edges = triggerEdges(entity);
    if (edges.empty() && isTrigger) {
        edges = brushModelEdges(state.brushes(), brushModelOf(entity).value_or(0));
    }
    if (!edges.empty()) {
        Box bounds;
        std::ranges::for_each(edges, [&](const Line& edge) { bounds.extend(edge.from); });
        Model model = pointerModel(bounds.center(), 1);
        model.lines = std::move(edges);
        node.model = finishModel(std::move(model));
        node.color = triggerColor;
    } else if (!entity.vector("origin")) {
        return {.layer = layer::entities};
    } else if (const std::optional<Box> hull = spawnHullOf(entity)) {
        node.color = teamColorOf(entity);
        node.model = spawnModel(*hull, teamColorOf(entity));
    } else if (std::optional<Node> model = modelNodeOf(state.opened(), entity.value("model"));
               model && !isSpawnPoint) {
        node = std::move(*model);
    } else {
        node.model = marker;
        node.color = isSpawnPoint ? teamColorOf(entity) : isTrigger ? triggerColor : otherEntityColor;
    }
    node.object = handleOf(kind::entity, key);
    node.transform = entity.placement();
    return node;
}

Node linksNode(const EntityTable& entities) {
    Model model{"links"};
    for (const EntityTable::Link& link : entities.links()) {
        if (const std::optional<Line> line = lineOfLink(entities, link, linkColor)) {
            model.lines.push_back(*line);
        }
    }
    return {.layer = layer::entities, .model = model.lines.empty() ? nullptr : finishModel(std::move(model))};
}

Overlay linksOverlay(const EntityTable& entities, std::uint32_t key) {
    Overlay overlay;
    for (const EntityTable::Link& link : entities.links()) {
        const bool isOwn = link.from == key;
        const Color color = isOwn ? linkColor : hue::indigo;
        if (const auto line = isOwn || link.to == key ? lineOfLink(entities, link, color) : std::nullopt) {
            overlay.strokes.push_back(*line);
            overlay.explain({color, isOwn ? "A link from it" : "A link to it", LegendEntry::Swatch::Line});
        }
    }
    return overlay;
}

std::vector<LegendEntry> entityLegend() {
    return {{imcColor, "IMC spawn"},
            {militiaColor, "Militia spawn"},
            {anyTeamColor, "Spawn of any team"},
            {triggerColor, "Trigger"},
            {otherEntityColor, "Other entity"},
            {linkColor, "Link", LegendEntry::Swatch::Line}};
}

} // namespace trestle::titanfall
