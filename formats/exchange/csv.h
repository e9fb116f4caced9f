#pragma once

#include "core/document/document.h"

namespace trestle::exchange {

/// A row for each object, all of one kind, with a vector spread over three columns.
std::string objectsAsCsv(const Document& document, std::uint32_t kind, std::span<const Handle> objects);

} // namespace trestle::exchange
