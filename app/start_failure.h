#pragma once

namespace trestle {

/// For an error that ends the editor. On Windows, where it has no console, that takes a dialog.
void reportStartFailure(const char* cause);

} // namespace trestle
