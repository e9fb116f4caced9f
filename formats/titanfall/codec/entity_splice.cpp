#include "formats/titanfall/codec/entity_splice.h"

#include "core/base/text.h"

namespace trestle::titanfall {
namespace {

std::string_view lineEndIn(std::string_view text) {
    return text.find("\r\n") != std::string_view::npos ? "\r\n" : "\n";
}

/// Where the blanks before `place` begin, if nothing else is on the line before it.
std::optional<std::size_t> startOfOwnLine(std::string_view text, std::size_t place) {
    const std::size_t last = text.substr(0, place).find_last_not_of(" \t");
    if (last == std::string_view::npos) {
        return 0;
    }
    return text[last] == '\n' ? std::optional(last + 1) : std::nullopt;
}

/// The span with its lines, if it has them to itself.
TextSpan withOwnLines(std::string_view text, TextSpan span) {
    const std::optional<std::size_t> start = startOfOwnLine(text, span.start);
    const std::size_t next = text.find_first_not_of(" \t\r", span.end);
    return start && next != std::string_view::npos && text[next] == '\n' ? TextSpan{*start, next + 1} : span;
}

} // namespace

void requireQuotable(std::string_view key, std::string_view value) {
    constexpr std::size_t longest = 2047;
    if (trimmed(key).size() != key.size() || key.empty()) {
        fail("a key cannot be empty, or start or end with a space");
    }
    for (const std::string_view text : {key, value}) {
        if (text.find('"') != std::string_view::npos || printable(text) != text) {
            fail("\"{}\" has a double quote or a control character, which entity text cannot hold",
                 printable(text.substr(0, 80)));
        }
        // Some readers take these for the entity's own braces, and for an escaped quote.
        if (text.starts_with('{') || text.starts_with('}') || text.ends_with('\\')) {
            fail("\"{}\" starts with a brace or ends with a backslash, which could end the entity early",
                 text.substr(0, 80));
        }
        if (text.size() > longest) {
            fail("a key or a value has a limit of {} bytes", longest);
        }
    }
}

std::string withEntityPairs(std::string_view text, const EntityPairs& pairs) {
    std::string result;
    std::size_t copied = 0;
    const auto replace = [&](TextSpan span, std::string_view with) {
        result.append(text.substr(copied, span.start - copied)).append(with);
        copied = span.end;
    };
    auto next = pairs.begin();
    std::string_view indent;
    for (const PairSpans& old : readPairSpans(text)) {
        const std::size_t quote = old.key.start - 1;
        const std::size_t line = startOfOwnLine(text, quote).value_or(quote);
        indent = text.substr(line, quote - line);
        if (next == pairs.end() || next->first != old.key.in(text)) {
            replace(withOwnLines(text, {quote, old.value.end + 1}), {});
            continue;
        }
        if (next->second != old.value.in(text)) {
            requireQuotable("key", next->second);
            replace(old.value, next->second);
        }
        ++next;
    }
    const std::optional<std::size_t> lastLine = startOfOwnLine(text, text.size() - 1);
    const std::size_t end = lastLine.value_or(text.size() - 1);
    for (; next != pairs.end(); ++next) {
        requireQuotable(next->first, next->second);
        replace({end, end}, fmt::format(R"({}"{}" "{}"{})", indent, next->first, next->second,
                                        lastLine ? lineEndIn(text) : " "));
    }
    return result.append(text.substr(copied));
}

Bytes splicedEntities(ByteView original, std::span<const EntityReplacement> replacements,
                      std::span<const std::string_view> added) {
    const std::string_view text = asText(original).substr(0, asText(original).find('\0'));
    std::string result;
    std::size_t copied = 0;
    for (const EntityReplacement& each : replacements) {
        const TextSpan span = each.text.empty() ? withOwnLines(text, each.span) : each.span;
        result.append(text.substr(copied, span.start - copied)).append(each.text);
        copied = span.end;
    }
    result += text.substr(copied);
    const std::string_view lineEnd = lineEndIn(text);
    if (!added.empty() && !result.empty() && !result.ends_with('\n')) {
        result += lineEnd;
    }
    for (const std::string_view entity : added) {
        for (const std::string_view line : split(entity, '\n')) {
            result.append(line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0))).append(lineEnd);
        }
    }
    result += asText(original).substr(text.size());
    return {result.begin(), result.end()};
}

} // namespace trestle::titanfall
