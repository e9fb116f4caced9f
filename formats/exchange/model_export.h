#pragma once

#include "core/document/document.h"
#include "core/document/export_request.h"

namespace trestle::exchange {

/// Writes the format that the name ends in, one of exportExtensions(), and the files beside it: all or none.
ExportResult exportModel(const Document& document, const ExportRequest& request, Progress& progress);

} // namespace trestle::exchange
