#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Text is UTF-8 everywhere, and nothing here depends on the locale.
namespace trestle {

std::string toText(const std::filesystem::path& path);
/// With "/" between its steps on every system.
std::string toPortableText(const std::filesystem::path& path);
std::filesystem::path toPath(std::string_view text);
/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);

/// Valid UTF-8 on one line: control characters and stray bytes become \xNN.
std::string printable(std::string_view text);

std::string lowerCase(std::string_view text);
std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

/// The noun in the form that follows `count`: "entity", "entities".
std::string inflected(std::size_t count, std::string_view noun);
/// "1 tie", "2 ties".
std::string counted(std::size_t count, std::string_view noun);
/// "a tie", "an entity".
std::string withArticle(std::string_view noun);

/// Decimal or 0x hexadecimal, with an optional sign. The whole text must be the number.
std::optional<std::int64_t> parseInteger(std::string_view text);
/// A finite number with a decimal point. The whole text must be the number.
std::optional<double> parseNumber(std::string_view text);

} // namespace trestle
