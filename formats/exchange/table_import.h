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
/// For edits that will be applied with this choice. If collision follows, a row that takes it where the level
/// cannot store it is refused.
TableImport readTableFor(const Document& document, const Path& path, BakedCollision collision);

} // namespace trestle::exchange
