#pragma once

#include "core/document/document.h"

namespace trestle::cli {

/// Never throws: a command that has saved must not look refused because its reader has gone.
void printText(std::string_view text);
void flushOutput();
/// Throws an Error if output was lost, unless that is because a pipe has been closed.
void finishPrinting();

template <typename... Args>
void print(fmt::format_string<Args...> format, Args&&... args) {
    printText(fmt::format(format, std::forward<Args>(args)...));
}

void printJson(const Document* document, const Value& value);

/// A field to a line; records and lists of them are indented below their name.
void printRecord(const Document& document, const Record& record, int indent = 0);

/// Rows of cells in aligned columns.
void printColumns(const std::vector<std::vector<std::string>>& rows);

void printReport(const Report& report);
/// A list of lines for each section.
Record reportFields(const Report& report);

} // namespace trestle::cli
