#include "core/document/value_json.h"

#include "core/document/object_id.h"

#include <nlohmann/json.hpp>

#include <set>

namespace trestle {
namespace {

constexpr std::size_t jsonDepthLimit = 32;
constexpr std::size_t jsonKeyLimit = 1024;

/// Checks the limits before anything is built. The parser's own callback would take quadratic time.
class JsonWatcher final : public Json::json_sax_t {
public:
    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return true; }
    bool number_integer(number_integer_t /*value*/) override { return true; }
    bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
    bool string(string_t& /*value*/) override { return true; }
    bool binary(binary_t& /*value*/) override { return true; }
    bool start_object(std::size_t /*size*/) override { return enter(); }
    bool start_array(std::size_t /*size*/) override { return enter(); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }

    bool key(string_t& name) override {
        if (!keys_.back().insert(name).second) {
            fail("has the key {} twice in one object", jsonText(name));
        }
        if (keys_.back().size() > jsonKeyLimit) {
            fail("has more than {} keys in one object", jsonKeyLimit);
        }
        return true;
    }

    /// The parse that follows tells of it.
    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const Json::exception& /*error*/) override {
        return false;
    }

private:
    bool enter() {
        if (keys_.size() == jsonDepthLimit) {
            fail("is nested more than {} deep", jsonDepthLimit);
        }
        keys_.emplace_back();
        return true;
    }

    bool leave() {
        keys_.pop_back();
        return true;
    }

    std::vector<std::set<std::string>> keys_;
};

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
    try {
        JsonWatcher watcher;
        Json::sax_parse(text, &watcher, Json::input_format_t::json, true, true);
        return Json::parse(text, nullptr, true, true);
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
