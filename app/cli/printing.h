#pragma once

#include "core/document/document.h"

namespace trestle::cli {

void printJson(const Document* document, const Value& value);

/// A field to a line; records and lists of them are indented below their name.
void printRecord(const Document& document, const Record& record, int indent = 0);

/// Rows of cells in aligned columns.
void printColumns(const std::vector<std::vector<std::string>>& rows);

void printReport(const Report& report);
/// A list of lines for each section.
Record reportFields(const Report& report);

} // namespace trestle::cli
