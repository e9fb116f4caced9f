#include "formats/exchange/csv.h"

#include "core/base/parallel_rows.h"
#include "core/document/property_value.h"

namespace trestle::exchange {
namespace {

std::string csvCell(const Document& document, const Value& value) {
    std::string text = valueText(document, value);
    if (!value.number() && needsFormulaGuard(text)) {
        text.insert(0, "'");
    }
    if (text.find_first_of(",;\"") == std::string::npos) {
        return text;
    }
    std::string quoted = "\"";
    for (const char letter : text) {
        quoted.append(letter == '"' ? 2 : 1, letter);
    }
    return quoted + '"';
}

std::string csvRow(const Document& document, const std::vector<const Property*>& columns, Handle object) {
    std::string row = csvCell(document, object);
    for (const Property* property : columns) {
        const Value value = property->get(document, object);
        if (property->type != PropertyType::Vector) {
            row += "," + csvCell(document, value);
        } else {
            row += value.isNull() ? ",,," : "," + valueText(document, value);
        }
    }
    return row;
}

} // namespace

bool needsFormulaGuard(std::string_view text) {
    // Apostrophes of the text's own are skipped, so that taking one off again is never wrong.
    const std::size_t first = text.find_first_not_of("' ");
    return first != std::string_view::npos && text.find_first_of("=+-@") == first;
}

std::string objectsAsCsv(const Document& document, std::uint32_t kind, std::span<const Handle> objects) {
    std::vector<const Property*> columns;
    std::string csv = "id";
    for (const Property& property : document.kinds()[kind].properties) {
        if (!property.detail) {
            columns.push_back(&property);
            csv += property.type == PropertyType::Vector ? fmt::format(",{0}.x,{0}.y,{0}.z", property.name)
                                                         : "," + property.name;
        }
    }
    std::vector<std::string> rows(objects.size());
    parallelForRows(rows.size(),
                    [&](std::size_t row) { rows[row] = csvRow(document, columns, objects[row]); });
    for (const std::string& row : rows) {
        (csv += '\n') += row;
    }
    return csv + "\n";
}

} // namespace trestle::exchange
