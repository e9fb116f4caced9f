#include "core/base/text.h"
#include "formats/exchange/model_source.h"
#include "formats/exchange/model_text.h"

#include <QString>

#include <nlohmann/json.hpp>

namespace trestle::exchange {
namespace {

using GltfValue = nlohmann::json;

constexpr std::size_t glbLengthOffset = 8;
constexpr std::size_t glbJsonLengthOffset = 12;
constexpr std::size_t glbJsonOffset = 20;

/// Writing JSON, and Assimp's reading of it, both recurse.
void requireShallow(const GltfValue& value, int depth = 0) {
    constexpr int depthLimit = 200;
    if (depth > depthLimit) {
        fail("its JSON is nested more than {} deep", depthLimit);
    }
    if (value.is_structured()) {
        for (const GltfValue& inner : value) {
            requireShallow(inner, depth + 1);
        }
    }
}

/// Null unless `owner` is an object with such a member.
GltfValue* memberOf(GltfValue* owner, const char* name) {
    return owner != nullptr && owner->contains(name) ? &(*owner)[name] : nullptr;
}

/// Those of an array or an object.
std::vector<GltfValue*> itemsOf(GltfValue* list) {
    std::vector<GltfValue*> items;
    if (list != nullptr && list->is_structured()) {
        std::ranges::transform(*list, std::back_inserter(items), [](GltfValue& item) { return &item; });
    }
    return items;
}

/// Assimp reads a file as if it had none of the extensions that it does not know.
void checkExtensions(GltfValue& root, std::vector<std::string>& warnings) {
    for (const GltfValue* name : itemsOf(memberOf(&root, "extensionsRequired"))) {
        if (*name == "EXT_meshopt_compression" || *name == "KHR_meshopt_compression" ||
            *name == "KHR_mesh_quantization") {
            fail("its meshes are stored with {}, which Trestle cannot read; export it without compression",
                 name->get<std::string>());
        }
    }
    for (const GltfValue* name : itemsOf(memberOf(&root, "extensionsUsed"))) {
        if (*name == "EXT_mesh_gpu_instancing") {
            warnings.emplace_back("skipped the copies that EXT_mesh_gpu_instancing places; export the model "
                                  "without GPU instances");
        }
    }
}

/// Moves what extensions say of textures to where Assimp looks. True if that changed anything.
bool liftTextureExtensions(GltfValue& root) {
    bool changed = false;
    // WebP, KTX2 and the like. Such a picture then gets the warning that names its format.
    for (GltfValue* texture : itemsOf(memberOf(&root, "textures"))) {
        for (GltfValue* extension : itemsOf(memberOf(texture, "extensions"))) {
            if (const GltfValue* picture = memberOf(extension, "source");
                picture != nullptr && !texture->contains("source")) {
                (*texture)["source"] = *picture;
                changed = true;
            }
        }
    }
    for (GltfValue* material : itemsOf(memberOf(&root, "materials"))) {
        GltfValue* texture = memberOf(memberOf(material, "pbrMetallicRoughness"), "baseColorTexture");
        GltfValue* transform = memberOf(memberOf(texture, "extensions"), "KHR_texture_transform");
        if (const GltfValue* channel = memberOf(transform, "texCoord")) {
            (*texture)["texCoord"] = *channel;
            changed = true;
        }
    }
    return changed;
}

GltfValue parseGltfJson(std::string_view text) {
    try {
        // Assimp takes names that are not UTF-8, so they are not a reason to refuse.
        return GltfValue::parse(QString::fromUtf8(QByteArrayView(text)).toStdString());
    } catch (const GltfValue::exception& error) {
        // After the library's own code for the error, and before its quote, which may be a whole buffer.
        std::string_view cause = error.what();
        cause.remove_prefix(cause.find(' ') + 1);
        fail("cannot be read as a model: JSON {}", printable(cause.substr(0, cause.find("; last read"))));
    }
}

/// The JSON for Assimp, unless it is to get `text` itself.
std::optional<std::string> adaptedGltfJson(std::string_view text, std::vector<std::string>& warnings) {
    GltfValue root = parseGltfJson(text);
    requireShallow(root);
    checkExtensions(root, warnings);
    return liftTextureExtensions(root) ? std::optional(root.dump()) : std::nullopt;
}

} // namespace

ModelSource prepareGltf(std::string bytes) {
    ModelSource source;
    if (!bytes.starts_with("glTF")) {
        bytes = decodeModelText(std::move(bytes));
        std::optional<std::string> adapted = adaptedGltfJson(bytes, source.warnings);
        source.content = adapted ? std::move(*adapted) : std::move(bytes);
        return source;
    }
    if (bytes.size() >= glbJsonOffset) {
        const std::size_t length = loadUnchecked<std::uint32_t>(&asBytes(bytes)[glbJsonLengthOffset]);
        if (length > bytes.size() - glbJsonOffset) {
            fail("the file is truncated or damaged: it does not contain the {} bytes of its JSON", length);
        }
        if (auto adapted = adaptedGltfJson({bytes.data() + glbJsonOffset, length}, source.warnings)) {
            adapted->resize(roundUp(adapted->size(), 4), ' ');
            bytes.replace(glbJsonOffset, roundUp(length, 4), *adapted);
            const std::span header(reinterpret_cast<std::uint8_t*>(bytes.data()), glbJsonOffset);
            store<std::uint32_t>(header, glbLengthOffset, bytes.size());
            store<std::uint32_t>(header, glbJsonLengthOffset, adapted->size());
        }
    }
    source.content = std::move(bytes);
    return source;
}

} // namespace trestle::exchange
