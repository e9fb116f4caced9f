#pragma once

#include "core/document/document.h"

namespace trestle::exchange {

constexpr std::uint64_t tableFileLimit = 64 << 20;

struct TableImport {
    /// To apply, as one command, to the snapshot that they were made for. None if no cell differs.
    std::vector<Edit> edits;
    std::size_t rows = 0;
    std::vector<std::string> warnings;
};

/// Reads a table such as objectsAsCsv() writes. A row's id names the object to change, an empty id adds one,
/// and an empty cell leaves its value alone. An Error names the file, the row and the cause.
TableImport readTable(const Document& document, const Path& path);

} // namespace trestle::exchange
