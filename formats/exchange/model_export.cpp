#include "formats/exchange/model_export.h"

#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/io/safe_save.h"
#include "formats/exchange/conventions.h"
#include "formats/exchange/export_items.h"
#include "formats/exchange/file_sorts.h"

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

bool isExported(const Layer& layer, const ExportRequest& request) {
    if (!request.layer.empty()) {
        return layer.name == request.layer || layer.partOf == request.layer;
    }
    // The sky goes with the camera, and has no place in the level.
    return !layer.aid && !(layer.sky && request.objects.empty());
}

std::vector<ExportItem> itemsToExport(const Document& document, const Scene& scene,
                                      const ExportRequest& request) {
    requireLayer(scene, request.layer);
    std::vector<ExportItem> items;
    UniqueNames names;
    const auto add = [&](ExportItem item) {
        const Node& node = item.node;
        if (!node.model->lods.empty() && lodOrLast(*node.model, request.lod).triangleCount() > 0 &&
            node.transform.matrix().allFinite()) {
            item.name = names.take(node.object ? idOf(document, node.object) : node.model->name);
            items.push_back(std::move(item));
        }
    };
    std::vector<Handle> placed;
    for (const Handle object : std::set(request.objects.begin(), request.objects.end())) {
        std::optional<Node> alone = document.curvedNode(object, request.steps);
        if (!alone && isClassKind(document, object.kind)) {
            alone = document.classNode(object);
        }
        if (alone && alone->model) {
            alone->object = object;
            add({.node = std::move(*alone), .withEveryLod = request.lod == 0 && request.morph == 0});
        } else {
            placed.push_back(object);
        }
    }
    for (const Node& node : scene.nodes) {
        if (!node.model || !isExported(scene.layers[node.layer], request) ||
            !(request.objects.empty() || isOrLiesBelow(document, node.object, placed))) {
            continue;
        }
        const Layer& layer = scene.layers[node.layer];
        ExportItem item{.node = node, .isSky = layer.sky};
        // In a layer of flat colours, a node's own only tells it from its neighbours.
        if (!layer.instanced && !layer.textured && !layer.sky) {
            item.node.color = Node().color;
        }
        add(std::move(item));
    }
    return items;
}

} // namespace

ExportResult exportModel(const Document& document, const ExportRequest& request, Progress& progress) {
    const std::string extension = extensionOf(request.target);
    if (std::ranges::count(exportExtensions(), extension) == 0) {
        throw Error(fmt::format("Trestle exports glTF, OBJ and COLLADA; give a name that ends in one of {}",
                                fmt::join(exportExtensions(), ", ")))
            .inFile(request.target);
    }
    Scene scene{.steps = request.steps};
    document.updateScene(scene, nullptr);
    progress.report(0.2);
    const ExportJob job{.fileName = toText(request.target.filename()),
                        .items = itemsToExport(document, scene, request),
                        .axes = fileAxes(scene.upAxis, request.nativeAxes),
                        .lod = static_cast<std::size_t>(request.lod),
                        .morph = request.morph};
    if (job.items.empty()) {
        fail("there is nothing to export: the selection has no triangles at LOD {}", request.lod);
    }
    const EncodedModel encoded = extension == ".obj"   ? encodeObj(job)
                                 : extension == ".dae" ? encodeCollada(job)
                                                       : encodeGltf(job, extension == ".glb");
    progress.report(0.9);
    ExportResult result{encoded.triangles};
    std::vector<FileChange> changes;
    for (const auto& [name, content] : encoded.files) {
        result.files.push_back(changes.empty() ? request.target
                                               : request.target.parent_path() / toPath(name));
        changes.push_back({result.files.back(), {content}});
    }
    saveFiles(changes, KeepOriginal::No);
    return result;
}

} // namespace trestle::exchange
