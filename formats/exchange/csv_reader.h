#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace trestle::exchange {

/// A table as a spreadsheet or a script has saved it. Cells are trimmed, and have lost their formula guard.
struct CsvTable {
    struct Row {
        /// As a spreadsheet shows it, from 1.
        std::size_t number = 0;
        /// As many as the header has.
        std::vector<std::string> cells;
    };

    /// In lower case.
    Row header;
    std::size_t idColumn = 0;
    /// Without the empty ones.
    std::vector<Row> rows;
    char separator = ',';
};

/// The header is the first line with a column "id", and shows the separator. An Error names the row.
CsvTable parseCsv(std::string_view text);

/// Reads numbers with a decimal point or comma. "1,234" can be two numbers, so the others must show which.
class CsvNumbers {
public:
    explicit CsvNumbers(char separator) : usualMark_(separator == ';' ? ',' : '.') {}

    void learnFrom(std::string_view cell);
    /// A number as parseNumber() takes it; any other text as it is. Throws an Error if it is ambiguous.
    std::string plain(std::string_view cell) const;

private:
    char usualMark_;
    std::string marksSeen_;
};

} // namespace trestle::exchange
