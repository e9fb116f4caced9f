#include "core/base/orientation.h"
#include "formats/totem/document/kinds.h"
#include "formats/totem/level/transforms.h"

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
    return stateProperty(
        name, PropertyType::Vector, help,
        [field](const LevelState& state, Handle node) -> Value {
            return Vector3(state.edits(node.key).pose.*field);
        },
        [field](LevelState& state, Handle node, const Value& value) {
            NodeEdits edits = state.edits(node.key);
            edits.pose.*field = value.as<Vector3>();
            state.setEdits(node.key, edits);
        });
}

Property nodeRotation() {
    Property property = stateProperty(
        "rotation", PropertyType::Vector, "About X, then Y, then Z, within its parent",
        [](const LevelState& state, Handle node) -> Value {
            return headingFirst(
                rotationOf(turnOf(state.edits(node.key).pose, state.opened().quaternionOrder).cast<float>()));
        },
        [](LevelState& state, Handle node, const Value& value) {
            NodeEdits edits = state.edits(node.key);
            setTurn(edits.pose, rotationFromDegrees(value.as<Vector3>().cast<double>()),
                    state.opened().quaternionOrder);
            state.setEdits(node.key, edits);
        });
    property.unit = "°";
    return property;
}

Property nodeWorldPosition() {
    return stateProperty(
        "world_position", PropertyType::Vector, "Its origin in the world; Y is up",
        [](const LevelState& state, Handle node) -> Value {
            return Vector3(state.world(node.key).translation());
        },
        [](LevelState& state, Handle node, const Value& value) {
            const Eigen::Affine3d placed = state.parentWorld(node.key) * state.local(node.key);
            transformObjects(state, {&node, 1},
                             translationBy(value.as<Vector3>().cast<double>() - placed.translation()));
        });
}

Property nodeLink(const char* name, const char* help, Id NodeRecord::*field) {
    return stateProperty(name, PropertyType::Link, help, [field](const LevelState& state, Handle node) {
        const auto file = state.opened().find(state.node(node.key).*field);
        return file ? Value(handleOf(state, *file)) : Value();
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

} // namespace

Kind describeNodes() {
    return {.name = "node",
            .title = "Nodes",
            .properties =
                {
                    withRole(PropertyRole::Position,
                             poseProperty("position", "Its origin within its parent; Y is up",
                                          &Pose::translation)),
                    nodeRotation(),
                    poseProperty("scale", "Along its own axes; its descendants grow with it", &Pose::scale),
                    nodeWorldPosition(),
                    nodeLink("parent", "The node that it moves with", &NodeRecord::parent),
                    nodeLink("resource", "What it places, if that is in this archive", &NodeRecord::resource),
                    stateProperty("resource_name", PropertyType::Text, "The name of what it places",
                                  nodeResourceName),
                    asDetail(withRole(PropertyRole::Matrix,
                                      stateProperty("matrix", PropertyType::Numbers,
                                                    "Its place in the world, column by column", nodeMatrix))),
                    asDetail(stateProperty("children", PropertyType::Table, "The nodes that move with it",
                                           nodeChildren)),
                },
            .transformable = true,
            .identity = "id"};
}

} // namespace trestle::totem
