#pragma once

#include "core/document/format.h"

namespace trestle {

/// Opens nothing. It refuses, by name and with the step that helps, the archives and packed disc images
/// that users are likely to try.
const Format& foreignFiles();

} // namespace trestle
