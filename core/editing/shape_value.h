#pragma once

namespace trestle {

/// The name of the Difference::ChangedValue that stands for an object's model. It is not a property.
constexpr const char* shapeValueName = "shape";

} // namespace trestle
