#pragma once

#include "core/scene/handle.h"

namespace trestle {

/// Implemented by a Document that takes edits which its save would refuse, so that a drag can pass through
/// such a state.
class SaveLimits {
public:
    virtual ~SaveLimits() = default;

    /// Throws an Error if edits have left this object in a state that cannot be saved.
    virtual void requireSavable(Handle object) const = 0;

protected:
    SaveLimits() = default;
    SaveLimits(const SaveLimits&) = default;
    SaveLimits& operator=(const SaveLimits&) = default;
};

} // namespace trestle
