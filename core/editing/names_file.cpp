#include "core/editing/names_file.h"

#include "core/base/text.h"
#include "core/document/format.h"
#include "core/document/value_json.h"
#include "core/io/backup.h"
#include "core/io/json_integer.h"
#include "core/io/safe_save.h"
#include "core/io/text_file.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace trestle {
namespace {

constexpr int namesFileVersion = 1;
constexpr std::uint64_t namesFileLimit = 16 << 20;
constexpr double storedStepsPerUnit = 100;

/// A field that is not known would be lost when the file is written again.
void requireNamesFields(const Json& json, std::initializer_list<std::string_view> known) {
    if (!json.is_object()) {
        fail("is not a JSON object");
    }
    for (const auto& field : json.items()) {
        if (std::ranges::count(known, field.key()) == 0) {
            fail("has the unknown field \"{}\"; the fields are {}", printable(field.key()),
                 fmt::join(known, ", "));
        }
    }
}

std::string textOfNamesField(const Json& json, const char* field) {
    const auto found = json.find(field);
    if (found == json.end() || !(found->is_string() || found->is_number_integer())) {
        fail("needs the field \"{}\", as text", field);
    }
    return found->is_string() ? found->get<std::string>() : found->dump();
}

StoredName decodeStoredName(const Json& json) {
    requireNamesFields(json, {"level", "kind", "key", "name", "position", "among"});
    StoredName stored;
    stored.kind = textOfNamesField(json, "kind");
    stored.key = textOfNamesField(json, "key");
    stored.name = textOfNamesField(json, "name");
    requireValidName(stored.name);
    if (json.contains("level")) {
        stored.level = integerFromJson<int>(json["level"], "level");
    }
    if (json.contains("among")) {
        stored.among = integerFromJson<std::size_t>(json["among"], "\"among\"");
    }
    if (const auto point = json.find("position"); point != json.end()) {
        if (point->is_array() && point->size() == 3 &&
            std::all_of(point->begin(), point->end(), [](const auto& part) { return part.is_number(); })) {
            stored.position = storedPositionOf(point->get<std::array<double, 3>>());
        }
        if (!stored.position) {
            fail("its position is not three coordinates");
        }
    }
    return stored;
}

std::vector<StoredName> decodeStoredNames(const Json& json) {
    if (!json.contains("version")) {
        fail("is damaged: it has no version");
    }
    if (const auto version = integerFromJson<std::int64_t>(json["version"], "version");
        version != namesFileVersion) {
        fail("has version {}, and this Trestle reads version {}", version, namesFileVersion);
    }
    requireNamesFields(json, {"version", "names"});
    if (!json.contains("names") || !json["names"].is_array()) {
        fail("is damaged: it has no list of names");
    }
    std::vector<StoredName> names;
    for (const Json& entry : json["names"]) {
        try {
            names.push_back(decodeStoredName(entry));
        } catch (const Error& error) {
            throw error.within(fmt::format("entry {}", names.size() + 1));
        }
    }
    return names;
}

std::string encodeStoredName(const StoredName& stored) {
    Json json;
    if (stored.level) {
        json["level"] = *stored.level;
    }
    json["kind"] = stored.kind;
    json["key"] = stored.key;
    json["name"] = stored.name;
    if (stored.position) {
        for (const std::int64_t steps : *stored.position) {
            json["position"].push_back(static_cast<double>(steps) / storedStepsPerUnit);
        }
    }
    if (stored.among) {
        json["among"] = *stored.among;
    }
    return json.dump();
}

} // namespace

Path namesFileOf(const Path& levelFile) {
    const std::optional<PackedPath> packed = splitPackedPath(levelFile);
    return sideFilePath(resolved(packed ? packed->archive : levelFile),
                        (packed ? "." + toText(packed->name.stem()) : "") + ".trestle-names");
}

std::optional<StoredName::Position> storedPositionOf(const std::array<double, 3>& point) {
    if (!std::ranges::all_of(point, [](double part) { return std::abs(part) < 1e12; })) {
        return std::nullopt;
    }
    StoredName::Position position{};
    std::ranges::transform(point, position.begin(),
                           [](double part) { return std::llround(part * storedStepsPerUnit); });
    return position;
}

void requireValidName(std::string_view name) {
    if (printable(name) != name) {
        fail("a name must be text on one line");
    }
    const auto startsLetter = [](char byte) { return (byte & 0xC0) != 0x80; };
    if (static_cast<std::size_t>(std::ranges::count_if(name, startsLetter)) > longestName) {
        fail("a name can have at most {} characters", longestName);
    }
}

std::vector<StoredName> readNamesFile(const Path& path) {
    if (!fileExists(path)) {
        return {};
    }
    return namingFile(path, [&] { return decodeStoredNames(parseJson(readTextFile(path, namesFileLimit))); });
}

void writeNamesFile(const Path& path, std::span<const StoredName> names) {
    if (names.empty()) {
        removeFile(path);
        return;
    }
    // A line for each, for those who edit the file or keep it under version control.
    std::vector<std::string> lines;
    std::ranges::transform(names, std::back_inserter(lines), encodeStoredName);
    const std::string text = fmt::format("{{\"version\": {}, \"names\": [\n  {}\n]}}\n", namesFileVersion,
                                         fmt::join(lines, ",\n  "));
    if (text.size() > namesFileLimit) {
        throw Error(fmt::format("cannot write: the names need more than {} bytes", namesFileLimit))
            .inFile(path);
    }
    const OutputFolder folder(path.parent_path());
    writeFile(path, asBytes(text));
}

} // namespace trestle
