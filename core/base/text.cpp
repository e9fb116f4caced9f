#include "core/base/text.h"

#include <QString>

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <utility>

namespace trestle {
namespace {

/// The length of the printable character that opens `text`, or 0 if it opens with none.
std::size_t printableLength(std::string_view text) {
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
    const unsigned lead = byte(0);
    if (lead < 0x80) {
        return lead >= 0x20 && lead != 0x7F ? 1 : 0;
    }
    const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length) {
        return 0;
    }
    char32_t code = lead & (0x7FU >> length);
    for (std::size_t i = 1; i < length; ++i) {
        if ((byte(i) & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (byte(i) & 0x3F);
    }
    const char32_t least = length == 2 ? 0xA0 : length == 3 ? 0x800 : 0x10000;
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= least && code <= 0x10FFFF && !surrogate ? length : 0;
}

/// Takes one sign off the front and says whether it was a minus.
bool takeSign(std::string_view& text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) {
        text.remove_prefix(1);
    }
    return negative;
}

template <typename Number, typename... Base>
std::optional<Number> parseUnsigned(std::string_view text, Base... base) {
    Number number{};
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, number, base...);
    if (text.starts_with('-') || result.ec != std::errc() || result.ptr != end) {
        return std::nullopt;
    }
    return number;
}

} // namespace

std::string toText(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::string toPortableText(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::filesystem::path toPath(std::string_view text) {
#ifdef _WIN32
    // The standard library throws for stray bytes, which names from files can have.
    return QString::fromUtf8(text.data(), std::ssize(text)).toStdWString();
#else
    return text;
#endif
}

std::string extensionOf(const std::filesystem::path& path) {
    return lowerCase(toText(path.extension()));
}

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t length = printableLength(text);
        if (length == 0) {
            result += fmt::format("\\x{:02X}", static_cast<unsigned char>(text[0]));
        }
        result += text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

std::string lowerCase(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') {
            letter += 'a' - 'A';
        }
    }
    return result;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    const std::size_t first = text.find_first_not_of(space);
    return first == std::string_view::npos ? ""
                                           : text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
        pieces.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    pieces.push_back(text);
    return pieces;
}

std::string inflected(std::size_t count, std::string_view noun) {
    if (count == 1) {
        return std::string(noun);
    }
    // The first ending that matches applies.
    static constexpr std::pair<std::string_view, std::string_view> endings[] = {
        {"vertex", "vertices"}, {"index", "indices"},  {"matrix", "matrices"}, {"axis", "axes"},
        {"leaf", "leaves"},     {"child", "children"}, {"ay", "ays"},          {"ey", "eys"},
        {"oy", "oys"},          {"moby", "mobys"},     {"y", "ies"},           {"s", "ses"},
        {"x", "xes"},           {"sh", "shes"},        {"ch", "ches"}};
    for (const auto& [singular, plural] : endings) {
        if (noun.ends_with(singular)) {
            return std::string(noun.substr(0, noun.size() - singular.size())).append(plural);
        }
    }
    return std::string(noun) + 's';
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}", count, inflected(count, noun));
}

std::string withArticle(std::string_view noun) {
    const std::string word = lowerCase(noun);
    const bool soundsLikeYou = word.starts_with("uni") || word.starts_with("use") ||
                               word.starts_with("uid") || word.starts_with("uv");
    const bool vowel = word.find_first_of("aeiou") == 0 && !soundsLikeYou;
    return fmt::format("{} {}", vowel ? "an" : "a", noun);
}

std::optional<std::int64_t> parseInteger(std::string_view text) {
    text = trimmed(text);
    const bool negative = takeSign(text);
    const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    const auto number = parseUnsigned<std::int64_t>(text.substr(hexadecimal ? 2 : 0), hexadecimal ? 16 : 10);
    return number && negative ? -*number : number;
}

std::optional<double> parseNumber(std::string_view text) {
    text = trimmed(text);
    const bool negative = takeSign(text);
    const auto number = parseUnsigned<double>(text);
    if (!number || !std::isfinite(*number)) {
        return std::nullopt;
    }
    return negative ? -*number : *number;
}

} // namespace trestle
