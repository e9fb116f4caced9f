#include "tests/formats/titanfall/map_support.h"

#include "core/base/text.h"
#include "core/document/object_id.h"
#include "formats/titanfall/format.h"

#include <set>

namespace trestle::titanfall {

Path mapSample(std::string_view name) {
    return samplePath("titanfall") / toPath(name);
}

QJsonObject expectedOf(const QString& sample) {
    return readJson(mapSample("expected.json"))[sample].toObject();
}

void addSoundSamples() {
    QTest::addColumn<QString>("sample");
    for (const char* sample : {"valley_v29.bsp", "valley_v37.bsp", "hollow_v37.bsp", "external/hollow.bsp"}) {
        QTest::newRow(sample) << sample;
    }
}

MapSnapshot openMap(const Path& path) {
    return std::static_pointer_cast<const MapDocument>(FormatList({&format()}, {}).open(path));
}

MapSnapshot openSample(std::string_view name) {
    return openMap(mapSample(name));
}

MapSnapshot openBytes(ByteView bsp) {
    const Scratch scratch;
    return openMap(scratch.write("odd.bsp", bsp));
}

MapSnapshot edited(const MapSnapshot& map, const Edit& edit) {
    const std::shared_ptr<Document> copy = map->clone();
    copy->apply(edit);
    return std::static_pointer_cast<const MapDocument>(copy);
}

MapSnapshot withAllFixes(const MapSnapshot& map) {
    MapSnapshot mended = map;
    for (const Problem& problem : map->problems(Progress::unwatched())) {
        mended = problem.fix.empty() ? mended : edited(mended, Fix{problem.rule, problem.object});
    }
    return mended;
}

void saveMap(const MapSnapshot& map, const Path& target, bool rebuild) {
    map->save(target, {.rebuild = rebuild}, Progress::unwatched());
}

Bytes savedBytes(const MapSnapshot& map) {
    const Scratch scratch;
    saveMap(map, scratch.path("saved.bsp"));
    return contentOf(scratch.path("saved.bsp"));
}

MapSnapshot reopened(const MapSnapshot& map, bool rebuild) {
    const Scratch scratch;
    saveMap(map, scratch.path("saved.bsp"), rebuild);
    return openMap(scratch.path("saved.bsp"));
}

MapSnapshot withLumps(const MapSnapshot& map, const std::function<void(Lumps&)>& change) {
    Lumps lumps = map->opened().lumps();
    change(lumps);
    const Scratch scratch;
    writeMapFiles(map->opened().files, lumps, scratch.path("changed.bsp"), ExternalLumps::None);
    return openMap(scratch.path("changed.bsp"));
}

Handle headerAt(const MapSnapshot& map, std::size_t number) {
    return findObject(*map, fmt::format("tricoll/{}", number));
}

Value valueOf(const MapSnapshot& map, Handle object, std::string_view property) {
    return kindOf(*map, object).property(property).get(*map, object);
}

std::int64_t integerOf(const MapSnapshot& map, Handle object, std::string_view property) {
    return valueOf(map, object, property).as<std::int64_t>();
}

const Value& fieldOf(const Value& record, std::string_view name) {
    const Value* field = findField(record.as<Record>(), name);
    if (field == nullptr) {
        qFatal("there is no field %s", std::string(name).c_str());
    }
    return *field;
}

QString brokenRules(const MapSnapshot& map) {
    std::set<std::string> rules;
    for (const Problem& problem : map->problems(Progress::unwatched())) {
        rules.insert(problem.rule);
    }
    return QString::fromStdString(fmt::format("{}", fmt::join(rules, " ")));
}

QString differingLumps(const MapSnapshot& first, const MapSnapshot& second) {
    std::vector<std::size_t> differing;
    for (std::size_t index = 0; index < lump::count; ++index) {
        if (first->collision()->lumps[index] != second->collision()->lumps[index]) {
            differing.push_back(index);
        }
    }
    return QString::fromStdString(fmt::format("{:02X}", fmt::join(differing, " ")));
}

FolderContent contentOfFolder(const Path& folder) {
    FolderContent content;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.is_regular_file()) {
            content.emplace(toText(entry.path().filename()), contentOf(entry.path()));
        }
    }
    return content;
}

Path copyExternalSample(const Scratch& scratch) {
    for (const auto& [name, bytes] : contentOfFolder(mapSample("external"))) {
        scratch.write(name, bytes);
    }
    return scratch.path("hollow.bsp");
}

} // namespace trestle::titanfall
