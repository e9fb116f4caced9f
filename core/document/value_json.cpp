#include "core/document/value_json.h"

#include "core/document/object_id.h"

#include <nlohmann/json.hpp>

#include <set>

namespace trestle {
namespace {

constexpr int jsonDepthLimit = 32;

struct JsonWriter {
    const Document* document;

    template <typename Plain>
    Json operator()(const Plain& plain) const {
        return plain;
    }
    Json operator()(std::monostate /*nothing*/) const { return nullptr; }
    Json operator()(const Vector3& vector) const { return {vector.x(), vector.y(), vector.z()}; }
    Json operator()(Handle link) const {
        return document->contains(link) ? Json(idOf(*document, link)) : Json();
    }
    Json operator()(const Colors& colors) const {
        Json array = Json::array();
        for (const Color color : colors) {
            array.push_back({color.r, color.g, color.b});
        }
        return array;
    }
    Json operator()(const List& list) const {
        Json array = Json::array();
        for (const Value& item : list) {
            array.push_back(toJson(document, item));
        }
        return array;
    }
    Json operator()(const Record& record) const {
        Json object = Json::object();
        for (const Field& field : record) {
            object[field.name] = toJson(document, field.value);
        }
        return object;
    }
};

} // namespace

Json toJson(const Document* document, const Value& value) {
    return std::visit(JsonWriter{document}, value.variant());
}

Value fromJson(const Json& json) {
    if (json.is_array()) {
        List list;
        for (const Json& item : json) {
            list.push_back(fromJson(item));
        }
        return list;
    }
    if (json.is_object()) {
        Record record;
        for (const auto& [name, item] : json.items()) {
            record.push_back({name, fromJson(item)});
        }
        return record;
    }
    if (json.is_boolean()) {
        return json.get<bool>();
    }
    // A number stays text until its property reads it, so that nothing is rounded twice.
    return json.is_null() ? Value() : json.is_string() ? json.get<std::string>() : json.dump();
}

Json parseJson(std::string_view text) {
    std::vector<std::set<std::string>> keys;
    const auto watch = [&](int depth, Json::parse_event_t event, const Json& parsed) {
        if (depth > jsonDepthLimit) {
            fail("is nested more than {} deep", jsonDepthLimit);
        }
        if (event == Json::parse_event_t::object_start) {
            keys.emplace_back();
        } else if (event == Json::parse_event_t::object_end) {
            keys.pop_back();
        } else if (event == Json::parse_event_t::key &&
                   !keys.back().insert(parsed.get<std::string>()).second) {
            fail("has the key {} twice in one object", jsonText(parsed));
        }
        return true;
    };
    try {
        return Json::parse(text, watch, true, true);
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        fail("is not JSON: {}", message.substr(message.find("] ") + 2, 300));
    }
}

std::string jsonText(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string jsonText(const Document* document, const Value& value) {
    return jsonText(toJson(document, value));
}

} // namespace trestle
