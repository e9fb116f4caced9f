#include "formats/exchange/model_export.h"

#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/io/safe_save.h"
#include "formats/exchange/assimp_scene.h"
#include "formats/exchange/png.h"

#include <assimp/Exporter.hpp>
#include <assimp/config.h>

#include <set>

namespace trestle::exchange {
namespace {

void requireLayer(const Scene& scene, const std::string& name) {
    std::vector<std::string_view> names;
    for (const Layer& layer : scene.layers) {
        if (layer.partOf.empty() && !layer.aid) {
            names.push_back(layer.name);
        }
    }
    if (!name.empty() && std::ranges::count(names, name) == 0) {
        fail("there is no layer \"{}\" to export; this level has {}", name, fmt::join(names, ", "));
    }
}

std::vector<Node> nodesToExport(const Document& document, const Scene& scene, const ExportRequest& request) {
    requireLayer(scene, request.layer);
    std::vector<Node> nodes;
    std::vector<Handle> placed;
    for (const Handle object : std::set(request.objects.begin(), request.objects.end())) {
        std::optional<Node> alone = document.curvedNode(object, request.steps);
        if (!alone && isClassKind(document, object.kind)) {
            alone = document.classNode(object);
        }
        if (alone && alone->model) {
            alone->object = object;
            nodes.push_back(std::move(*alone));
        } else {
            placed.push_back(object);
        }
    }
    for (const Node& node : scene.nodes) {
        if (!node.model) {
            continue;
        }
        const Layer& layer = scene.layers[node.layer];
        const bool inLayer =
            request.layer.empty() ? !layer.aid : layer.name == request.layer || layer.partOf == request.layer;
        if (inLayer && (request.objects.empty() || isOrLiesBelow(document, node.object, placed))) {
            nodes.push_back(node);
        }
    }
    return nodes;
}

/// The files that Assimp makes, by name.
std::vector<std::pair<std::string, Bytes>> encodeObj(const aiScene& scene, const std::string& name) {
    Assimp::Exporter exporter;
    Assimp::ExportProperties properties;
    properties.SetPropertyString(AI_CONFIG_EXPORT_BLOB_NAME, name);
    const aiExportDataBlob* blob = exporter.ExportToBlob(&scene, "obj", 0, &properties);
    if (blob == nullptr) {
        fail("Assimp could not write it: {}", exporter.GetErrorString());
    }
    std::vector<std::pair<std::string, Bytes>> files;
    for (; blob != nullptr; blob = blob->next) {
        const auto* data = static_cast<const std::uint8_t*>(blob->data);
        files.emplace_back(blob->name.C_Str(), Bytes(data, data + blob->size));
    }
    return files;
}

} // namespace

ExportResult exportModel(const Document& document, const ExportRequest& request, Progress& progress) {
    if (lowerCase(toText(request.target.extension())) != ".obj") {
        throw Error("Trestle exports Wavefront OBJ; give a name that ends in .obj").inFile(request.target);
    }
    Scene scene{.steps = request.steps};
    document.updateScene(scene, nullptr);
    const std::vector<Node> nodes = nodesToExport(document, scene, request);
    Affine axes = Affine::Identity();
    if (!request.nativeAxes && scene.upAxis == 2) {
        axes.linear() << 1, 0, 0, 0, 0, 1, 0, -1, 0;
    }
    AssimpScene built(plainName(toText(request.target.stem())));
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        progress.report(0.3 * static_cast<double>(index) / static_cast<double>(nodes.size()));
        const Node& node = nodes[index];
        built.add(node.object ? idOf(document, node.object) : node.model->name, node, axes, request.lod,
                  request.morph);
    }
    if (built.triangleCount() == 0) {
        fail("there is nothing to export: what was chosen has no triangles at LOD {}", request.lod);
    }
    auto files = encodeObj(built.finish(), toText(request.target.filename()));
    for (const auto& [image, name] : built.textures()) {
        files.emplace_back(name, encodePng(*image));
    }
    progress.report(0.9);
    ExportResult result{built.triangleCount()};
    std::vector<FileChange> changes;
    for (const auto& [name, content] : files) {
        result.files.push_back(changes.empty() ? request.target
                                               : request.target.parent_path() / toPath(name));
        changes.push_back({result.files.back(), {content}});
    }
    saveFiles(changes, KeepOriginal::No);
    return result;
}

} // namespace trestle::exchange
