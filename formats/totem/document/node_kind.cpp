#include "core/base/orientation.h"
#include "core/base/text.h"
#include "formats/totem/check/fixes.h"
#include "formats/totem/document/object_kinds.h"
#include "formats/totem/level/node_edits.h"
#include "formats/totem/level/packing.h"
#include "formats/totem/level/transforms.h"
#include "formats/totem/view/level_scene.h"
#include "formats/totem/view/overlays.h"

namespace trestle::totem {
namespace {

/// Y is up, so a turn past a quarter about it is shown as that, and not as half turns about X and Z.
Vector3 headingFirst(const Vector3& degrees) {
    if (std::abs(degrees.x()) + std::abs(degrees.z()) <= 180) {
        return degrees;
    }
    const auto opposite = [](float angle) { return angle > 0 ? angle - 180 : angle + 180; };
    return {opposite(degrees.x()), (degrees.y() < 0 ? -180 : 180) - degrees.y(), opposite(degrees.z())};
}

Property poseProperty(const char* name, const char* help, Vector3 Pose::*field) {
    return asCoordinates(makeProperty(
        name, PropertyType::Vector, help,
        [field](const LevelState& state, Handle node) -> Value {
            return Vector3(state.edits(node.key).pose.*field);
        },
        [field](LevelState& state, Handle node, const Value& value) {
            NodeEdits edits = state.edits(node.key);
            edits.pose.*field = value.as<Vector3>();
            state.setEdits(node.key, edits);
        }));
}

Property nodeRotation() {
    return asCoordinates(inDegrees(makeProperty(
        "rotation", PropertyType::Vector, "Rotation around X, then Y, then Z, relative to its parent",
        [](const LevelState& state, Handle node) -> Value {
            return headingFirst(
                rotationOf(turnOf(state.edits(node.key).pose, state.opened().quaternionOrder).cast<float>()));
        },
        [](LevelState& state, Handle node, const Value& value) {
            NodeEdits edits = state.edits(node.key);
            setTurn(edits.pose, rotationFromDegrees(value.as<Vector3>().cast<double>()),
                    state.opened().quaternionOrder);
            state.setEdits(node.key, edits);
        })));
}

Property nodeWorldPosition() {
    return asCoordinates(makeProperty(
        "world_position", PropertyType::Vector, "Its origin in the world; Y is up",
        [](const LevelState& state, Handle node) -> Value {
            return Vector3(state.world(node.key).translation());
        },
        [](LevelState& state, Handle node, const Value& value) {
            const Eigen::Affine3d placed = state.parentWorld(node.key) * state.local(node.key);
            transformObjects(state, {&node, 1},
                             translationBy(value.as<Vector3>().cast<double>() - placed.translation()));
        }));
}

/// `targets` gives the files that it can be set to, and `change` does that.
template <typename Targets, typename Change>
Property nodeLink(const char* name, const char* help, Id NodeRecord::*field, Targets targets, Change change) {
    Property link = makeProperty(
        name, PropertyType::Link, help,
        [field](const LevelState& state, Handle node) {
            const auto file = state.opened().find(state.node(node.key).*field);
            return file ? Value(handleOf(state, *file)) : Value();
        },
        [change](LevelState& state, Handle node, const Value& value) {
            change(state, node.key, value.isNull() ? std::nullopt : std::optional(value.as<Handle>().key));
        });
    link.linkTargets = [targets](const Document& level) {
        std::vector<Handle> objects;
        for (const FileIndex file : targets(stateOf(level))) {
            objects.push_back(handleOf(stateOf(level), file));
        }
        return objects;
    };
    return inGroup("Links", link);
}

Property nodeParent() {
    Property parent = nodeLink(
        "parent", "Its parent node. With another, it stays where it is in the world", &NodeRecord::parent,
        [](const LevelState& state) { return state.catalog().nodes; }, setParent);
    parent.linkKind = nodeKind;
    return parent;
}

Property nodeName() {
    return makeProperty(
        "name", PropertyType::Text, "Its name in the game, which scripts and other archives may use",
        [](const LevelState& state, Handle node) { return state.opened().shortName(node.key); },
        [](LevelState& state, Handle node, const Value& value) {
            renameNode(state, node.key, value.as<std::string>());
        });
}

Value nodeResourceName(const LevelState& state, Handle node) {
    const Id resource = state.node(node.key).resource;
    return resource != 0 ? state.opened().nameOf(resource) : "";
}

Value nodeMatrix(const LevelState& state, Handle node) {
    const Matrix4 world = state.world(node.key).matrix();
    return List(world.data(), world.data() + world.size());
}

Value nodeChildren(const LevelState& state, Handle node) {
    List children;
    for (const FileIndex child : state.catalog().links[node.key].children) {
        children.emplace_back(Handle{nodeKind, child});
    }
    return children;
}

std::string nodeCaption(const LevelState& state, Handle node) {
    const OpenedArchive& opened = state.opened();
    const auto resource = state.catalog().links[node.key].resource;
    if (!resource) {
        return state.node(node.key).resource == 0 ? "group" : "missing resource";
    }
    return lowerCase(opened.nameOf(opened.archive.entries[*resource].type)) + " " +
           opened.shortName(*resource);
}

Handle parentNode(const LevelState& state, Handle node) {
    const auto file = state.opened().find(state.node(node.key).parent);
    return file && handleOf(state, *file).kind == nodeKind ? Handle{nodeKind, *file} : Handle();
}

} // namespace

ObjectKind kinds::nodes() {
    return {
        .description =
            {.name = "node",
             .title = "Nodes",
             .properties =
                 {
                     inGroup("Transform",
                             withRole(PropertyRole::Position,
                                      poseProperty("position", "Its origin within its parent; Y is up",
                                                   &Pose::translation))),
                     inGroup("Transform", nodeRotation()),
                     inGroup("Transform",
                             poseProperty("scale",
                                          "Scale along its local axes; it applies to its descendants too",
                                          &Pose::scale)),
                     inGroup("Transform", nodeWorldPosition()),
                     nodeParent(),
                     nodeLink("resource", "The resource that it draws, if that is in this archive",
                              &NodeRecord::resource, drawableFiles, setResource),
                     inGroup("Links", makeProperty("resource_name", PropertyType::Text,
                                                   "The name of its resource", nodeResourceName)),
                     asRaw(asDetail(withRole(PropertyRole::Matrix,
                                             makeProperty("matrix", PropertyType::Numbers,
                                                          "World matrix, column by column", nodeMatrix)))),
                     inGroup("Links", asDetail(makeProperty("children", PropertyType::Table,
                                                            "Its child nodes", nodeChildren))),
                     inGroup("Links", nodeName()),
                 },
             .identity = "id",
             .nests = true},
        .keys = fileKeys(nodeKind),
        .caption = nodeCaption,
        .parent = parentNode,
        .frame = [](const LevelState& state, Handle node) { return state.world(node.key); },
        .facePart =
            [](const ArchiveDocument& archive, Handle node, std::uint32_t face) {
                return faceAtOrdinal(archive.state(), node.key, face, archive.finishes());
            },
        .overlay = overlayOf,
        .grips = [](const LevelState& state, Handle node) { return gripsOf(state, node.key); },
        .pack = [](const LevelState& state, Handle node) { return packNode(state, node.key); },
        .insert =
            [](LevelState& state, ByteView packed, Handle node) {
                return Handle{nodeKind, insertNode(state, packed, node)};
            },
        .transform = transformObjects,
        .duplicate =
            [](LevelState& state, Handle node) {
                return Handle{nodeKind, addTree(state, treeOf(state, node.key))};
            },
        .remove = removeNodeTrees,
        .fixes = {{staleMatrixRule, rebuildMatrices}, {staleBoundsRule, refitNodeBounds}}};
}

} // namespace trestle::totem
