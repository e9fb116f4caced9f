#include "formats/exchange/ply_check.h"

#include "core/base/text.h"

namespace trestle::exchange {

void requireWholePly(const File& file) {
    requireWholePlyContent(asText(file.read(0, file.size(), "content")));
}

void requireWholePlyContent(std::string_view text) {
    if (lowerCase(text.substr(0, 3)) != "ply") {
        fail("this is not a PLY file: it does not start with \"ply\"");
    }
    constexpr std::string_view headerEnd = "\nend_header";
    const std::size_t end = text.find(headerEnd);
    if (end == std::string_view::npos) {
        fail("the file is truncated or damaged: its header has no end");
    }
    const std::string_view header = text.substr(0, end);
    const std::string_view body = trimmed(text.substr(end + headerEnd.size()));
    // A record takes a line of text, or at least a byte.
    std::int64_t room = header.find("format ascii") == std::string_view::npos
                            ? static_cast<std::int64_t>(text.size() - end)
                            : std::ranges::count(body, '\n') + 1;
    for (const std::string_view untrimmed : split(header, '\n')) {
        const std::string_view line = trimmed(untrimmed);
        const auto count =
            line.starts_with("element") ? parseInteger(line.substr(line.find_last_of(" \t") + 1)) : 0;
        if (!count || *count < 0 || *count > room) {
            fail("the file is truncated or damaged: it does not contain its \"{}\"", line);
        }
        room -= *count;
    }
}

} // namespace trestle::exchange
