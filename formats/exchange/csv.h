#pragma once

#include "core/document/document.h"

namespace trestle::exchange {

/// Whether text gets an apostrophe in front, which keeps a spreadsheet from running it as a formula.
bool needsFormulaGuard(std::string_view text);

/// A row for each object, all of one kind, with a vector spread over three columns.
std::string objectsAsCsv(const Document& document, std::uint32_t kind, std::span<const Handle> objects);

} // namespace trestle::exchange
