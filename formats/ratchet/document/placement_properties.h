#pragma once

#include "formats/ratchet/document/level_document.h"
#include "formats/ratchet/scenery/scenery_edits.h"

// The properties that ties and shrubs have alike.
namespace trestle::ratchet {

struct MatrixAccess {
    StoredMatrix (*get)(const LevelState&, std::size_t row);
    /// Gets a matrix whose changed part is usable.
    void (*set)(LevelState&, std::size_t row, const StoredMatrix&);
};

Property positionProperty(MatrixAccess access);
Property rotationProperty(MatrixAccess access);
Property scaleProperty(MatrixAccess access);
Property matrixProperty(MatrixAccess access);

/// For what has a position and three angles in place of a matrix.
struct PoseAccess {
    MobyPose (*get)(const LevelState&, Handle);
    void (*set)(LevelState&, Handle, const MobyPose&);
};

/// Position and rotation.
std::vector<Property> poseProperties(PoseAccess access);
/// The shortest number of degrees that is stored as the same radians, so that 90 reads back as 90.
float degreesOfAngle(float radians);

/// Appends a property for each field of the packed `lights`, which must be among them.
std::vector<Property> withLightFields(std::vector<Property> properties);

constexpr const char* lightsHelp =
    "Bits 0-3 pick a light set; bits 8-15 blend it towards the set of bits 4-7";

inline std::int32_t int32Of(const Value& value) {
    return static_cast<std::int32_t>(value.as<std::int64_t>());
}

} // namespace trestle::ratchet
