#pragma once

#include "core/document/document.h"
#include "core/document/export_request.h"

namespace trestle::exchange {

/// Writes an OBJ file with its materials and textures beside it, all or none.
ExportResult exportModel(const Document& document, const ExportRequest& request, Progress& progress);

} // namespace trestle::exchange
