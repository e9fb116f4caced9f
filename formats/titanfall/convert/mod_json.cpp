#include "formats/titanfall/convert/mod_json.h"

#include "core/base/error.h"

namespace trestle::titanfall {
namespace {

using JsonTokens = std::vector<std::string_view>;

/// Of the comment, string, word or single character that `text` starts with.
std::size_t jsonTokenLength(std::string_view text) {
    if (text.starts_with("//")) {
        return text.find('\n');
    }
    if (text.starts_with("/*")) {
        return std::min(text.find("*/", 2), text.size()) + 2;
    }
    if (!text.starts_with('"')) {
        return std::max<std::size_t>(text.find_first_of(" \t\r\n{}[]:,\"/"), 1);
    }
    std::size_t end = 1;
    while (end < text.size() && text[end] != '"') {
        end += text[end] == '\\' ? 2 : 1;
    }
    return end + 1;
}

/// Without white space, comments and trailing commas.
JsonTokens jsonTokensOf(std::string_view text) {
    JsonTokens tokens;
    while (!text.empty()) {
        const std::string_view token = text.substr(0, jsonTokenLength(text));
        text.remove_prefix(token.size());
        if ((token == "}" || token == "]") && !tokens.empty() && tokens.back() == ",") {
            tokens.pop_back();
        }
        if (token.find_first_of(" \t\r\n") != 0 && !token.starts_with("//") && !token.starts_with("/*")) {
            tokens.push_back(token);
        }
    }
    return tokens;
}

std::size_t lastTokenOfValue(const JsonTokens& tokens, std::size_t first) {
    for (std::size_t last = first, depth = 0;; ++last) {
        depth += tokens[last] == "{" || tokens[last] == "[" ? 1 : 0;
        depth -= tokens[last] == "}" || tokens[last] == "]" ? 1 : 0;
        if (depth == 0) {
            return last;
        }
    }
}

/// The first token of a member's value, in the object that opens at `brace`.
std::optional<std::size_t> findJsonMember(const JsonTokens& tokens, std::size_t brace,
                                          const std::string& name) {
    for (std::size_t before = brace; tokens[before] != "}" && tokens[before + 1] != "}";
         before = lastTokenOfValue(tokens, before + 3) + 1) {
        if (nlohmann::json::parse(tokens[before + 1]) == name) {
            return before + 3;
        }
    }
    return std::nullopt;
}

} // namespace

nlohmann::json parseModJson(std::string_view text) {
    nlohmann::json json =
        nlohmann::json::parse(fmt::format("{}", fmt::join(jsonTokensOf(text), " ")), nullptr, false);
    if (!json.is_object()) {
        fail("is not a valid JSON object");
    }
    return json;
}

std::string withJsonMember(std::string text, std::span<const std::string> path, nlohmann::json value) {
    const JsonTokens tokens = jsonTokensOf(text);
    const auto startOf = [&](std::size_t token) -> std::size_t { return tokens[token].data() - text.data(); };
    std::size_t place = 0;
    std::size_t depth = 0;
    for (; depth < path.size() && tokens[place] == "{"; ++depth) {
        const std::optional<std::size_t> member = findJsonMember(tokens, place, path[depth]);
        if (!member) {
            break;
        }
        place = *member;
    }
    const bool inserts = depth < path.size() && tokens[place] == "{";
    for (std::size_t outer = path.size(); outer > depth + (inserts ? 1 : 0); --outer) {
        value = nlohmann::json::object({{path[outer - 1], value}});
    }
    if (inserts) {
        const std::string_view lineEnd = text.find("\r\n") == std::string::npos ? "\n" : "\r\n";
        text.insert(startOf(place) + 1,
                    fmt::format("{}{}{}: {}{}", lineEnd, std::string(4 * (depth + 1), ' '),
                                nlohmann::json(path[depth]).dump(), value.dump(),
                                tokens[place + 1] == "}" ? "" : ","));
    } else {
        const std::size_t last = lastTokenOfValue(tokens, place);
        text.replace(startOf(place), startOf(last) + tokens[last].size() - startOf(place), value.dump());
    }
    return text;
}

} // namespace trestle::titanfall
