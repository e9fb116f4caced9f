#include "formats/totem/level/opened_archive.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/sources/folder_source.h"
#include "formats/totem/level/file_pair.h"

#include <utility>

namespace trestle::totem {
namespace {

QuaternionOrder quaternionOrderOf(const std::vector<AssetPointer>& assets) {
    int lead = 0;
    for (const AssetPointer& asset : assets) {
        if (const auto* node = asset->as<NodeRecord>()) {
            const Eigen::Affine3d local = affineOf(node->local);
            lead += nearlyEqual(local, matrixOf(node->pose, QuaternionOrder::WFirst)) ? 1 : 0;
            lead -= nearlyEqual(local, matrixOf(node->pose, QuaternionOrder::WLast)) ? 1 : 0;
        }
    }
    return lead >= 0 ? QuaternionOrder::WFirst : QuaternionOrder::WLast;
}

void labelFiles(OpenedArchive& opened) {
    for (FileIndex file = 0; file < opened.archive.entries.size(); ++file) {
        const Id id = opened.archive.entries[file].name;
        if (id != 0) {
            opened.byId.emplace(id, file);
        }
        std::string key = opened.nameOf(id);
        while (!opened.byKey.emplace(key, file).second) {
            key += fmt::format("#{}", file);
        }
        opened.keys.push_back(std::move(key));
    }
}

std::string_view builtInName(Id id) {
    constexpr std::array<std::pair<Id, std::string_view>, 9> types{{{surfaceType, "SURFACE"},
                                                                    {nodeType, "NODE"},
                                                                    {meshType, "MESH"},
                                                                    {lodType, "LOD"},
                                                                    {skinType, "SKIN"},
                                                                    {bitmapType, "BITMAP"},
                                                                    {materialType, "MATERIAL"},
                                                                    {materialAnimType, "MATERIALANIM"},
                                                                    {worldType, "WORLD"}}};
    const auto found = std::ranges::find_if(types, [id](const auto& type) { return type.first == id; });
    return found != types.end() ? found->second : std::string_view();
}

} // namespace

std::optional<FileIndex> OpenedArchive::find(Id name) const {
    const auto found = byId.find(name);
    return found != byId.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<FileIndex> OpenedArchive::findKey(std::string_view key) const {
    if (const auto found = byKey.find(key); found != byKey.end()) {
        return found->second;
    }
    if (loose && (key == toText(path.filename()) || key == toText(path.stem()))) {
        return 0;
    }
    const auto number = parseInteger(key);
    return find(number && std::in_range<Id>(*number) ? static_cast<Id>(*number) : hashName(key));
}

std::string OpenedArchive::nameOf(Id id) const {
    if (const auto found = names.byId.find(id); found != names.byId.end() && !found->second.empty()) {
        return found->second;
    }
    return builtInName(id).empty() ? std::to_string(id) : std::string(builtInName(id));
}

std::string OpenedArchive::shortName(FileIndex file) const {
    const std::string last = keys[file].substr(keys[file].rfind('>') + 1);
    return last.substr(0, last.rfind('.'));
}

OpenedArchive openArchive(const Path& path, Bytes data, std::optional<Bytes> nameFile, Progress& progress) {
    return openArchive(localFiles(), path, std::move(data), std::move(nameFile), progress);
}

OpenedArchive openArchive(const Source& source, const Path& name, Bytes data, std::optional<Bytes> nameFile,
                          Progress& progress) {
    const Path location = locationOfPair(source, name);
    OpenedArchive opened{.path = source.pathOf(location),
                         .bytes = std::make_shared<const Bytes>(std::move(data)),
                         .nameFile = std::move(nameFile)};
    opened.saver = source.saverOf(location);
    opened.namesInSource = nameFilesOf(source, location);
    opened.namesInSource.insert(opened.namesInSource.begin(), location);
    opened.archive = readArchive(*opened.bytes, likelyOrderOf(name));
    if (opened.nameFile) {
        opened.names = readNames(asText(*opened.nameFile));
    }
    progress.report(0.2);
    opened.assets.resize(opened.archive.entries.size());
    parallelFor(opened.assets.size(), [&](std::size_t file) {
        const ArchiveEntry& entry = opened.archive.entries[file];
        opened.assets[file] =
            readAsset(entry.type, opened.bytes, ByteView(*opened.bytes).subspan(entry.offset, entry.size),
                      opened.archive.order);
    });
    progress.report(0.9);
    opened.quaternionOrder = quaternionOrderOf(opened.assets);
    labelFiles(opened);
    return opened;
}

std::optional<std::endian> looseSurfaceOrder(ByteView start) {
    for (const std::endian order : {gameCubeOrder, ps2Order}) {
        if (start.size() >= objectHeaderBytes &&
            loadUnchecked<std::uint16_t>(&start[objectClassOffset], order) == surfaceClass) {
            return order;
        }
    }
    return std::nullopt;
}

OpenedArchive openLooseSurface(const Path& path, Bytes payload) {
    return openLooseSurface(localFiles(), path, std::move(payload));
}

OpenedArchive openLooseSurface(const Source& source, const Path& name, Bytes payload) {
    const std::optional<std::endian> order = looseSurfaceOrder(payload);
    if (!order) {
        throw Error("SURFACE", objectClassOffset, "its header is truncated or belongs to another type");
    }
    const Path location = source.resolve(name);
    OpenedArchive opened{.path = source.pathOf(location),
                         .loose = true,
                         .bytes = std::make_shared<const Bytes>(std::move(payload))};
    opened.saver = source.saverOf(location);
    // Named after their types, so that an ID holds when the file gets another name.
    opened.archive = {.order = *order,
                      .entries = {{.type = surfaceType, .name = surfaceType, .size = opened.bytes->size()},
                                  {.type = nodeType, .name = nodeType}}};
    const auto node = std::make_shared<const Bytes>(writeNode({.resource = surfaceType}, *order));
    opened.assets = {readAsset(surfaceType, opened.bytes, *opened.bytes, *order),
                     readAsset(nodeType, node, *node, *order)};
    if (!opened.assets.front()->damage.empty()) {
        throw Error(opened.assets.front()->damage);
    }
    labelFiles(opened);
    return opened;
}

void nameFile(OpenedArchive& opened, FileIndex file, Id name, Id subtype,
              const std::vector<std::string>& added) {
    unnameFile(opened, file);
    opened.removed.erase(file);
    for (const std::string& text : added) {
        opened.names.byId.emplace(hashName(text), text);
        opened.addedNames[file].push_back(text);
    }
    opened.archive.entries[file].name = name;
    opened.archive.entries[file].subtype = subtype;
    opened.byId[name] = file;
    opened.keys[file] = opened.nameOf(name);
    opened.byKey[opened.keys[file]] = file;
}

void unnameFile(OpenedArchive& opened, FileIndex file) {
    if (opened.isLoaded(file)) {
        opened.byId.erase(opened.archive.entries[file].name);
        opened.byKey.erase(opened.keys[file]);
    }
    opened.addedNames.erase(file);
    opened.removed.insert(file);
}

} // namespace trestle::totem
