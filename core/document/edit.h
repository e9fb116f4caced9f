#pragma once

#include "core/document/value.h"
#include "core/io/bytes.h"

// Every change to a level is one of these values, whoever asks for it.
namespace trestle {

struct SetProperty {
    std::vector<Handle> objects;
    /// A property, one component of a vector ("position.z"), one bit ("contents.solid") or one entry of a
    /// list ("ambient_colors.12").
    std::string name;
    /// Of the property's type, or text to be read as that.
    Value value;
};

struct Transform {
    std::vector<Handle> objects;
    /// In world space.
    Eigen::Affine3d change = Eigen::Affine3d::Identity();
};

struct Duplicate {
    std::vector<Handle> objects;
    Eigen::Vector3d offset = Eigen::Vector3d::Zero();
};

struct Delete {
    std::vector<Handle> objects;
};

/// A new placement of a class, or a new part of an object that takes parts.
struct Place {
    Handle placedClass;
    Vector3 position = Vector3::Zero();
};

/// Brings in an object from Document::pack(): a paste, or a revert.
struct Insert {
    std::uint32_t kind = 0;
    Bytes packed;
    /// The object to overwrite, or a deleted one to bring back. Null adds a new one.
    Handle replaces;
};

/// Fixes a Problem that offers a fix.
struct Fix {
    std::string rule;
    Handle object;
};

/// The edits after it in its command leave baked collision as it is.
struct KeepCollision {};

using Edit = std::variant<SetProperty, Transform, Duplicate, Delete, Place, Insert, Fix, KeepCollision>;

enum class BakedCollision { Follows, Stays };

/// A command that a document proposes for a selection.
struct EditOffer {
    /// For a menu and the history: "Give 4 faces to tie/12".
    std::string title;
    std::vector<Edit> edits;
};

} // namespace trestle
