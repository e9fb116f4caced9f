#pragma once

#include "core/document/edit.h"
#include "core/scene/scene.h"

// How a model from outside becomes part of a level.
namespace trestle {

/// What a level can make of a model.
struct ImportOffer {
    /// What the model becomes: "tie class".
    std::string title;
    /// What the user should know first; may be empty.
    std::string caution;
    /// The kind of object that a model can take the place of.
    std::optional<std::uint32_t> replacesKind;
    /// To pick one from; empty if the model's own are used.
    std::vector<std::string> materials;
    /// The result is a class, which is placed once. Otherwise it lands at the model's own coordinates.
    bool makesClass = false;
    /// The share of the triangles that each LOD after the first keeps by default; empty if it makes no LODs.
    std::vector<float> lodRatios = {};
    /// The longest sides to which textures can be held, in rising order; empty if it takes no textures.
    std::vector<int> textureSizes = {};
    /// It heeds ImportRequest::keepsParts.
    bool canKeepParts = false;
    /// If set, a model is never added, and takes the place of one of these.
    std::optional<std::vector<Handle>> onlyReplaces = {};
};

struct ImportRequest {
    /// In the level's axes, with finite coordinates and at least one face. LODs after the first are those
    /// that the file named; any of them may be empty.
    std::shared_ptr<const Model> model;
    /// The object to replace, or null.
    Handle into;
    /// Where the model's origin goes.
    std::optional<Vector3> at;
    /// Empty: the level's default.
    std::string material;
    /// The placements of a replaced class take their collision from the new model.
    bool newCollision = false;
    /// As in ImportOffer. Empty: the default.
    std::vector<float> lodRatios = {};
    /// One of ImportOffer::textureSizes. Empty: the default.
    std::optional<int> textureSize = {};
    /// No object of the result has faces of two of the model's meshes.
    bool keepsParts = false;
};

/// An import that has been worked out, but not applied.
struct Import {
    /// To apply, as one command, to the snapshot that made them.
    std::vector<Edit> edits;
    /// The result by itself, in its own space.
    Node preview;
    /// Such as triangle counts and the bytes added, by their JSON names.
    Record figures;
    std::vector<std::string> warnings;
};

} // namespace trestle
