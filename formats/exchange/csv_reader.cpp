#include "formats/exchange/csv_reader.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "formats/exchange/csv.h"

#include <algorithm>

namespace trestle::exchange {
namespace {

constexpr std::size_t csvColumnLimit = 16384;
constexpr std::size_t csvCellLimit = 1 << 24;

std::string replacedAll(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t place = 0; (place = text.find(from)) != std::string_view::npos;) {
        result.append(text.substr(0, place)).append(to);
        text.remove_prefix(place + from.size());
    }
    return result.append(text);
}

std::string tidyCell(std::string_view raw) {
    constexpr std::string_view noBreakSpace = "\xC2\xA0";
    std::string cell(trimmed(replacedAll(raw, noBreakSpace, " ")));
    return cell.starts_with('\'') && needsFormulaGuard(cell) ? cell.substr(1) : cell;
}

/// Takes one record off the front, by RFC 4180. Nothing if a quote is never closed.
std::optional<std::vector<std::string>> takeRecord(std::string_view& text, char separator) {
    std::vector<std::string> cells;
    std::string cell;
    bool quoted = false;
    std::size_t place = 0;
    for (; place < text.size() && (quoted || text[place] != '\n') && cells.size() <= csvColumnLimit;
         ++place) {
        const char letter = text[place];
        if (letter == '"' && quoted && text.substr(place + 1).starts_with('"')) {
            cell += text[++place];
        } else if (letter == '"' && (quoted || cell.find_last_not_of(' ') == std::string::npos)) {
            quoted = !quoted;
        } else if (letter == separator && !quoted) {
            cells.push_back(tidyCell(cell));
            cell.clear();
        } else {
            cell += letter;
        }
    }
    cells.push_back(tidyCell(cell));
    text.remove_prefix(std::min(place + 1, text.size()));
    return quoted ? std::nullopt : std::optional(std::move(cells));
}

std::vector<std::string> asColumnNames(std::vector<std::string> cells) {
    for (std::string& cell : cells) {
        cell = replacedAll(lowerCase(cell), " ", "_");
    }
    return cells;
}

/// Leaves `text` after the header.
CsvTable takeHeader(std::string_view& text) {
    constexpr std::size_t titleLineLimit = 1000;
    for (std::size_t number = 1; !text.empty() && number <= titleLineLimit; ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        for (const char separator : {',', ';', '\t', '|'}) {
            std::string_view rest = line;
            const auto names =
                asColumnNames(takeRecord(rest, separator).value_or(std::vector<std::string>()));
            const auto id = std::ranges::find(names, "id");
            if (id != names.end() && std::ssize(names) - std::ranges::count(names, "") > 1) {
                return {{number, names}, static_cast<std::size_t>(id - names.begin()), {}, separator};
            }
        }
    }
    fail("there is no header row with an \"id\" column and property columns; leave the id empty to add an "
         "object");
}

[[noreturn]] void failInRow(std::size_t number, std::string cause) {
    throw Error(fmt::format("row {}", number), {}, std::move(cause));
}

void requireDistinctColumns(const CsvTable::Row& header) {
    std::vector<std::string> names = header.cells;
    std::erase(names, "");
    std::ranges::sort(names);
    if (const auto twice = std::ranges::adjacent_find(names); twice != names.end()) {
        failInRow(header.number, fmt::format("two columns are called \"{}\"", *twice));
    }
}

void requireNamedCells(const CsvTable& table, const CsvTable::Row& row) {
    const std::vector<std::string>& names = table.header.cells;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        if (!row.cells[column].empty() && (column >= names.size() || names[column].empty())) {
            failInRow(row.number,
                      fmt::format(
                          "cell {}, \"{}\", has no column in the header{}", column + 1, row.cells[column],
                          table.separator == ',' ? "; a decimal comma needs quotes around its number" : ""));
        }
    }
}

/// The place of its one point or comma, if the cell is a number with one.
std::optional<std::size_t> decimalMarkOf(std::string_view cell) {
    const std::size_t place = cell.find_first_of(".,");
    return place != std::string_view::npos && parseNumber(replacedAll(cell, ",", ".")) ? std::optional(place)
                                                                                       : std::nullopt;
}

bool looksGrouped(std::string_view cell, std::size_t mark) {
    const std::size_t first = cell.find_first_not_of("+-");
    return mark > first && mark - first <= 3 && cell[first] != '0' && cell.size() == mark + 4 &&
           cell.find_first_not_of("0123456789", mark + 1) == std::string_view::npos;
}

} // namespace

CsvTable parseCsv(std::string_view text) {
    const std::string lines = replacedAll(replacedAll(text, "\r\n", "\n"), "\r", "\n");
    std::string_view rest = lines;
    CsvTable table = takeHeader(rest);
    requireDistinctColumns(table.header);
    const std::size_t width = table.header.cells.size();
    bool allAreFull = true;
    for (std::size_t number = table.header.number + 1; !rest.empty(); ++number) {
        auto cells = takeRecord(rest, table.separator);
        if (!cells) {
            failInRow(number, "a quote is opened and never closed");
        }
        CsvTable::Row row{number, std::move(*cells)};
        if (row.cells.size() > csvColumnLimit || table.rows.size() * width > csvCellLimit) {
            failInRow(number,
                      fmt::format("a table may have {} columns and {} cells", csvColumnLimit, csvCellLimit));
        }
        if (std::ranges::count(row.cells, "") == std::ssize(row.cells) ||
            asColumnNames(row.cells) == table.header.cells) {
            continue;
        }
        requireNamedCells(table, row);
        if (row.cells.size() < width && allAreFull && !table.rows.empty() && rest.empty() &&
            !lines.ends_with('\n')) {
            failInRow(number,
                      fmt::format("the file is truncated after {} of {} cells", row.cells.size(), width));
        }
        allAreFull = allAreFull && row.cells.size() >= width;
        row.cells.resize(width);
        table.rows.push_back(std::move(row));
    }
    return table;
}

void CsvNumbers::learnFrom(std::string_view cell) {
    const std::optional<std::size_t> mark = decimalMarkOf(cell);
    if (mark && !looksGrouped(cell, *mark) && marksSeen_.find(cell[*mark]) == std::string::npos) {
        marksSeen_ += cell[*mark];
    }
}

std::string CsvNumbers::plain(std::string_view cell) const {
    constexpr std::string_view minusSign = "\xE2\x88\x92";
    std::string text = replacedAll(cell, minusSign, "-");
    const std::optional<std::size_t> mark = decimalMarkOf(text);
    if (!mark) {
        return text;
    }
    const bool isDecimal =
        marksSeen_.empty() ? text[*mark] == usualMark_ : marksSeen_ == text.substr(*mark, 1);
    if (!isDecimal && looksGrouped(text, *mark)) {
        fail("\"{0}\" may have a decimal mark or a thousands separator; write {0}0 or {1}", text,
             text.substr(0, *mark) + text.substr(*mark + 1));
    }
    text[*mark] = '.';
    return text;
}

} // namespace trestle::exchange
