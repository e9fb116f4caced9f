#include "app/cli/printing.h"

#include "core/base/text.h"
#include "core/document/property_value.h"
#include "core/document/value_json.h"

namespace trestle::cli {

namespace {

int outputError = 0;

} // namespace

void printText(std::string_view text) {
    if (outputError == 0 && std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
        outputError = errno;
    }
}

void flushOutput() {
    if (outputError == 0 && std::fflush(stdout) != 0) {
        outputError = errno;
    }
}

void finishPrinting() {
    flushOutput();
    if (outputError != 0 && outputError != EPIPE) {
        fail("cannot write to standard output: {}", std::generic_category().message(outputError));
    }
}

void printJson(const Document* document, const Value& value) {
    print("{}\n", jsonText(document, value));
}

void printRecord(const Document& document, const Record& record, int indent) {
    std::size_t width = 0;
    for (const Field& field : record) {
        width = std::max(width, field.name.size());
    }
    for (const auto& [name, value] : record) {
        const auto* list = value.getIf<List>();
        if (const auto* inner = value.getIf<Record>()) {
            print("{:{}}{}\n", "", indent, printable(name));
            printRecord(document, *inner, indent + 2);
        } else if (list != nullptr && !list->empty() &&
                   (list->front().getIf<Record>() != nullptr ||
                    list->front().getIf<std::string>() != nullptr)) {
            print("{:{}}{}\n", "", indent, printable(name));
            for (const Value& item : *list) {
                print("{:{}}{}\n", "", indent + 2, valueText(document, item));
            }
        } else {
            print("{:{}}{:{}}  {}\n", "", indent, printable(name), width, valueText(document, value));
        }
    }
}

void printColumns(const std::vector<std::vector<std::string>>& rows) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], row[column].size());
        }
    }
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            line += fmt::format("{:{}}  ", row[column], widths[column]);
        }
        print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
    }
}

void printReport(const Report& report) {
    for (const Report::Section& section : report.sections) {
        if (!section.lines.empty()) {
            print("{}:\n", section.title);
        }
        for (const std::string& line : section.lines) {
            print("  {}\n", printable(line));
        }
    }
}

Record reportFields(const Report& report) {
    Record fields;
    for (const Report::Section& section : report.sections) {
        fields.push_back({section.name, List(section.lines.begin(), section.lines.end())});
    }
    return fields;
}

} // namespace trestle::cli
