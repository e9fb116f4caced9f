#pragma once

#include "core/scene/overlay.h"

namespace trestle {

/// Measures between two points. Until the second is set, it measures to the pointer.
class Ruler {
public:
    /// A third point starts again.
    void addPoint(const Vector3& point);
    /// Whether it has only its first point.
    bool isOpen() const { return from_ && !to_; }

    std::string readout(const std::optional<Vector3>& pointed, int upAxis) const;
    Overlay overlay(const std::optional<Vector3>& pointed, int upAxis) const;

private:
    std::optional<Vector3> from_;
    std::optional<Vector3> to_;
};

} // namespace trestle
