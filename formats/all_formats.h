#pragma once

#include "core/document/format.h"

namespace trestle {

const FormatList& allFormats();

} // namespace trestle
