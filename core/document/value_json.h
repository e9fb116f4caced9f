#pragma once

#include "core/document/document.h"

#include <nlohmann/json_fwd.hpp>

namespace trestle {

using Json = nlohmann::ordered_json;

/// Links become the IDs of `document`, which may be null if there are none. A float is written as the
/// double that it equals, so that any reader gets it exactly.
Json toJson(const Document* document, const Value& value);
Value fromJson(const Json& json);

/// Throws an Error with the line and the column. Refuses deep nesting and repeated keys.
Json parseJson(std::string_view text);
std::string jsonText(const Json& json);
/// toJson() as one line, for those who need no JSON library.
std::string jsonText(const Document* document, const Value& value);

} // namespace trestle
