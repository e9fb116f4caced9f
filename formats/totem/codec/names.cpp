#include "formats/totem/codec/names.h"

#include "core/base/text.h"

#include <utility>

namespace trestle::totem {

Id hashName(std::string_view name) {
    return static_cast<Id>(checksum(asBytes(name)));
}

Names readNames(std::string_view text) {
    Names names;
    text = text.substr(0, text.find('\0'));
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::size_t end = std::min(text.find('\n'), text.size() - 1);
        const std::string_view line = trimmed(text.substr(0, end + 1));
        text.remove_prefix(end + 1);
        if (line.empty()) {
            break;
        }
        const std::size_t gap = line.find(" \"");
        const auto id = parseInteger(line.substr(0, gap));
        if (gap != std::string_view::npos && line.size() > gap + 2 && line.back() == '"' && id &&
            std::in_range<Id>(*id)) {
            names.byId.emplace(static_cast<Id>(*id), printable(line.substr(gap + 2, line.size() - gap - 3)));
        } else if (names.firstBadLine == 0) {
            names.firstBadLine = number;
        }
    }
    return names;
}

std::string withNames(std::string_view text, const std::vector<std::string>& added) {
    const std::string_view read = text.substr(0, text.find('\0'));
    std::size_t end = 0;
    while (end < read.size()) {
        const std::size_t next = std::min(read.find('\n', end), read.size() - 1) + 1;
        if (trimmed(read.substr(end, next - end)).empty()) {
            break;
        }
        end = next;
    }
    const std::string_view lineEnd = read.find("\r\n") != std::string_view::npos ? "\r\n" : "\n";
    std::string result(text.substr(0, end));
    for (const std::string& name : added) {
        const bool isOpen = !result.empty() && result.back() != '\n';
        result += fmt::format("{}{} \"{}\"{}", isOpen ? lineEnd : "", hashName(name), name, lineEnd);
    }
    return result.append(text.substr(end));
}

} // namespace trestle::totem
