#pragma once

#include <nlohmann/json.hpp>

#include <span>

// Northstar's JSON files may have comments and trailing commas. They are edited as text, so that those stay.
namespace trestle::titanfall {

/// Throws an Error unless the text is a JSON object.
nlohmann::json parseModJson(std::string_view text);

/// `text`, which must parse, with one member set. `path` names it and the objects that it lies in.
std::string withJsonMember(std::string text, std::span<const std::string> path, nlohmann::json value);

} // namespace trestle::titanfall
