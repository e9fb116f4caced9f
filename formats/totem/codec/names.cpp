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

} // namespace trestle::totem
