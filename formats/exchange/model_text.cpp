#include "formats/exchange/model_text.h"

#include "core/base/text.h"

#include <QStringDecoder>

namespace trestle::exchange {
namespace {

bool isBlank(char letter) {
    return letter == ' ' || letter == '\t';
}

std::string_view takeLine(std::string_view& text) {
    const std::size_t end =
        std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; }) -
        text.begin();
    const std::string_view line = text.substr(0, end);
    text.remove_prefix(std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));
    return trimmed(line);
}

} // namespace

std::string decodeModelText(std::string bytes) {
    const QByteArrayView data(bytes);
    const auto encoding = QStringDecoder::encodingForData(data);
    if (!encoding) {
        return bytes;
    }
    return QString(QStringDecoder(*encoding).decode(data)).toStdString();
}

void forEachStatement(std::string_view text, const std::function<void(const Statement&)>& visit) {
    // Some exporters pad the end.
    text = text.substr(0, text.find_last_not_of('\0') + 1);
    if (text.find('\0') != std::string_view::npos) {
        fail("is binary, or UTF-16 without a byte order mark; save it as UTF-8 text");
    }
    std::string joined;
    for (std::size_t number = 1; !text.empty(); ++number) {
        std::string_view line = takeLine(text);
        if (line.empty() || line.front() == '#') {
            continue;
        }
        if (line.back() == '\\') {
            for (joined = line; joined.ends_with('\\'); ++number) {
                joined.back() = ' ';
                joined += takeLine(text);
            }
            line = trimmed(joined);
        }
        try {
            std::string keyword = lowerCase(takeWord(line));
            visit({std::move(keyword), line});
        } catch (const Error& error) {
            throw error.within(fmt::format("line {}", number));
        }
    }
}

std::string_view takeWord(std::string_view& text) {
    const auto start = std::ranges::find_if_not(text, isBlank);
    const auto end = std::find_if(start, text.end(), isBlank);
    const std::string_view word(start, end);
    text = {std::find_if_not(end, text.end(), isBlank), text.end()};
    return word;
}

} // namespace trestle::exchange
