#include "core/editing/recovery.h"

#include "core/base/text.h"
#include "core/document/value_json.h"
#include "core/editing/changes.h"
#include "core/editing/edit_json.h"
#include "core/io/json_integer.h"
#include "core/io/safe_save.h"

#include <nlohmann/json.hpp>

namespace trestle {
namespace {

constexpr int recoveryVersion = 1;
constexpr std::uint64_t recoveryLimit = 1 << 30;

Recovery decodeRecovery(const Json& json) {
    if (const int version = integerFromJson<int>(json.at("version"), "version"); version != recoveryVersion) {
        fail("has version {}, and this Trestle reads version {}", version, recoveryVersion);
    }
    Recovery recovery{toPath(json.at("file").get<std::string>()),
                      json.at("level").is_null()
                          ? std::nullopt
                          : std::optional(integerFromJson<int>(json.at("level"), "level")),
                      {integerFromJson<std::uint64_t>(json.at("size"), "size"),
                       integerFromJson<std::int64_t>(json.at("modified"), "modified")}};
    for (const Json& step : json.at("steps")) {
        recovery.steps.push_back({step.at("name").get<std::string>(), step.at("edits").get<std::string>()});
    }
    return recovery;
}

} // namespace

std::vector<Recovery::Step> unsavedSteps(const History& history) {
    const auto done = std::span(history.steps()).first(history.position() + 1);
    const auto saved = std::ranges::find(done, history.saved(), &History::Step::snapshot);
    if (saved == done.end()) {
        const Document& onDisk = *history.saved();
        const Document& current = *history.current();
        return {{"Recovered edits",
                 editsToJson(onDisk, editsToMatch(onDisk, current, current.changedSince(onDisk)))}};
    }
    std::vector<Recovery::Step> steps;
    for (auto step = saved + 1; step != done.end(); ++step) {
        steps.push_back({step->command->name, editsToJson(*(step - 1)->snapshot, step->command->edits)});
    }
    return steps;
}

void writeRecovery(const Path& path, const Recovery& recovery) {
    Json json{{"version", recoveryVersion},
              {"file", toText(recovery.file)},
              {"level", recovery.level ? Json(*recovery.level) : Json()},
              {"size", recovery.stamp.size},
              {"modified", recovery.stamp.modified},
              {"steps", Json::array()}};
    for (const Recovery::Step& step : recovery.steps) {
        json["steps"].push_back({{"name", step.name}, {"edits", step.edits}});
    }
    writeFile(path, asBytes(jsonText(json)));
}

Recovery readRecovery(const Path& path) {
    return namingFile(path, [&] {
        try {
            return decodeRecovery(parseJson(asText(readFile(path, recoveryLimit))));
        } catch (const Json::exception&) {
            fail("is damaged or truncated");
        }
    });
}

} // namespace trestle
