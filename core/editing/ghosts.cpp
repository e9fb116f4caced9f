#include "core/editing/ghosts.h"

#include "core/document/property_role.h"
#include "core/editing/shape_value.h"

#include <map>
#include <set>

namespace trestle {
namespace {

// Blue, yellow and white stay apart for those who confuse red and green.
constexpr Color removedGhost{245, 245, 245};
constexpr Color movedGhost{60, 150, 255};
constexpr Color additionMark{240, 228, 66};

bool isMarkedInComparison(const Scene& scene, const Node& node) {
    return node.model && node.object && scene.layers[node.layer].shownAtFirst;
}

/// Its coarsest LOD that has any faces.
const Lod* ghostLod(const Model& model) {
    const auto found = std::find_if(model.lods.rbegin(), model.lods.rend(),
                                    [](const Lod& lod) { return lod.triangleCount() > 0; });
    return found != model.lods.rend() ? &*found : nullptr;
}

void addGhost(Overlay& overlay, const Node& node, Color color) {
    constexpr std::size_t faceBudget = 60'000;
    const Lod* lod = ghostLod(*node.model);
    if (lod == nullptr || overlay.faces.size() + lod->triangleCount() > faceBudget) {
        overlay.addBox(node.model->bounds, node.transform, color);
        return;
    }
    for (const Mesh& mesh : lod->meshes) {
        for (std::size_t face = 0; face < mesh.triangleCount(); ++face) {
            Triangle corners = mesh.triangle(face);
            for (Vector3& corner : corners) {
                corner = node.transform * corner;
            }
            overlay.faces.push_back({corners, {color.r, color.g, color.b, 45}});
            overlay.addOutline(corners, {color.r, color.g, color.b, 90});
        }
    }
}

bool isReshaped(const Document& older, const Difference& difference) {
    const Property* classProperty = findRole(older.kinds()[difference.older.kind], PropertyRole::Class);
    return std::ranges::any_of(difference.values, [&](const Difference::ChangedValue& value) {
        const auto isMovedPart = [&](const Kind& part) {
            const Property* position =
                value.name.starts_with(part.name + "/") ? findRole(part, PropertyRole::Position) : nullptr;
            return position != nullptr && value.name.ends_with("/" + position->name);
        };
        return value.name == shapeValueName ||
               (classProperty != nullptr && value.name == classProperty->name) ||
               std::ranges::any_of(older.kinds(), isMovedPart);
    });
}

} // namespace

Overlay ghostsOf(const Document& older, const Scene& olderScene, const Document& newer,
                 std::span<const Difference> differences) {
    Overlay overlay;
    std::map<Handle, Color> colors;
    for (const Difference& difference : differences) {
        if (!difference.older) {
            continue;
        }
        const std::optional<Affine> before = older.frame(difference.older);
        const std::optional<Affine> after = difference.newer ? newer.frame(difference.newer) : std::nullopt;
        const bool moved = before && after && before->matrix() != after->matrix();
        if (moved) {
            overlay.lines.push_back({before->translation(), after->translation(), movedGhost});
        }
        if (moved || !difference.newer || isReshaped(older, difference)) {
            colors[difference.older] = difference.newer ? movedGhost : removedGhost;
        }
    }
    for (const Node& node : olderScene.nodes) {
        if (!isMarkedInComparison(olderScene, node)) {
            continue;
        }
        // A placement has the shape of its class.
        for (const Handle object : {node.object, older.parent(node.object)}) {
            if (const auto found = colors.find(object); found != colors.end()) {
                addGhost(overlay, node, found->second);
                break;
            }
        }
    }
    for (const LegendEntry& entry :
         {LegendEntry{movedGhost, "Before it was moved or reshaped"}, LegendEntry{removedGhost, "Deleted"}}) {
        if (std::ranges::any_of(colors, [&](const auto& ghost) { return ghost.second == entry.color; })) {
            overlay.explain(entry);
        }
    }
    return overlay;
}

Overlay marksOfAdditions(const Scene& newerScene, std::span<const Difference> differences) {
    constexpr std::size_t strokeBudget = 12'000;
    std::set<Handle> added;
    for (const Difference& difference : differences) {
        if (!difference.older) {
            added.insert(difference.newer);
        }
    }
    Overlay overlay;
    for (const Node& node : newerScene.nodes) {
        if (!isMarkedInComparison(newerScene, node) || !added.contains(node.object)) {
            continue;
        }
        if (overlay.strokes.size() < strokeBudget) {
            overlay.addSolidBox(node.model->bounds, node.transform, additionMark, 28);
        } else {
            overlay.addBox(node.model->bounds, node.transform, additionMark);
        }
    }
    if (!overlay.strokes.empty()) {
        overlay.explain({additionMark, "Added"});
    }
    return overlay;
}

} // namespace trestle
