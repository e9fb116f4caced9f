#include "core/editing/ghosts.h"

#include "core/document/property_role.h"
#include "core/editing/shape_value.h"

#include <map>

namespace trestle {
namespace {

constexpr Color removedGhost{255, 90, 80};
constexpr Color movedGhost{90, 220, 255};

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
        if (!node.model || !node.object || !olderScene.layers[node.layer].shownAtFirst) {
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
    return overlay;
}

} // namespace trestle
