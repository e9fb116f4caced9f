#include "formats/exchange/material_import.h"

#include "core/base/text.h"
#include "core/io/file.h"
#include "formats/exchange/conventions.h"
#include "formats/exchange/pictures.h"

#include <assimp/scene.h>

namespace trestle::exchange {
namespace {

constexpr std::uint64_t pictureFileLimit = 256 << 20;

std::string percentDecoded(std::string_view uri) {
    std::string text;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        const auto code = uri[i] == '%' && i + 2 < uri.size()
                              ? parseInteger("0x" + std::string(uri.substr(i + 1, 2)))
                              : std::nullopt;
        text += code ? static_cast<char>(*code) : uri[i];
        i += code ? 2 : 0;
    }
    return text;
}

/// A path from another machine often leads nowhere, while the picture has come along beside the model.
Path findPictureFile(const Path& folder, std::string name) {
    std::ranges::replace(name, '\\', '/');
    for (const Path& written : {toPath(name), toPath(percentDecoded(name))}) {
        for (const Path& path :
             {folder / written, folder / written.filename(), folder / "textures" / written.filename()}) {
            if (fileExists(path)) {
                return path;
            }
        }
    }
    fail("there is no such file");
}

void takeClampFromName(Material& material) {
    for (const auto& [clampU, clampV] : {std::pair(true, true), {true, false}, {false, true}}) {
        const std::string_view suffix = clampSuffix(clampU, clampV);
        if (const std::size_t place = material.name.rfind(suffix); place != std::string::npos) {
            material.name.erase(place, suffix.size());
            material.clampU = clampU;
            material.clampV = clampV;
            return;
        }
    }
}

Color colorFromAssimp(const aiColor4D& color, bool isLinear) {
    const auto channel = [isLinear](float value) {
        const float bounded = value > 0 ? std::min(value, 1.0F) : 0;
        return static_cast<std::uint8_t>(std::lround(255 * (isLinear ? srgbFromLinear(bounded) : bounded)));
    };
    return {channel(color.r), channel(color.g), channel(color.b)};
}

} // namespace

const MaterialReader::Entry& MaterialReader::material(unsigned number) {
    const auto found = materials_.find(number);
    return found != materials_.end() ? found->second : materials_.emplace(number, read(number)).first->second;
}

MaterialReader::Entry MaterialReader::read(unsigned number) {
    const aiMaterial& source = *scene_.mMaterials[number];
    Entry entry;
    Material& material = entry.material;
    aiString text;
    source.Get(AI_MATKEY_NAME, text);
    material.name = printable(text.C_Str());
    const aiTextureType type =
        source.GetTextureCount(aiTextureType_DIFFUSE) > 0 ? aiTextureType_DIFFUSE : aiTextureType_BASE_COLOR;
    if (source.Get(AI_MATKEY_TEXTURE(type, 0), text) == AI_SUCCESS && text.length > 0) {
        material.texture = texture(text.C_Str());
        int channel = 0;
        int modeU = aiTextureMapMode_Wrap;
        int modeV = aiTextureMapMode_Wrap;
        source.Get(AI_MATKEY_UVWSRC(type, 0), channel);
        source.Get(AI_MATKEY_MAPPINGMODE_U(type, 0), modeU);
        source.Get(AI_MATKEY_MAPPINGMODE_V(type, 0), modeV);
        entry.uvChannel = channel;
        material.clampU = modeU == aiTextureMapMode_Clamp;
        material.clampV = modeV == aiTextureMapMode_Clamp;
        if (modeU == aiTextureMapMode_Mirror || modeV == aiTextureMapMode_Mirror) {
            warnings_.push_back(
                fmt::format("the texture of \"{}\" will repeat without mirroring", material.name));
        }
    }
    takeClampFromName(material);
    // Only in glTF does the colour multiply a texture. Elsewhere the texture takes its place.
    const bool isGltf = extensionOf(modelFile_).starts_with(".gl");
    aiColor4D color;
    if ((isGltf || !material.texture) && source.Get(AI_MATKEY_COLOR_DIFFUSE, color) == AI_SUCCESS) {
        material.color = colorFromAssimp(color, isGltf);
    }
    return entry;
}

std::shared_ptr<const Image> MaterialReader::texture(const std::string& name) {
    const auto [entry, isNew] = textures_.try_emplace(name);
    if (isNew) {
        try {
            Image image = decodeTexture(name);
            image.name = printable(name);
            pixelsLeft_ -= image.pixels.size();
            entry->second = std::make_shared<const Image>(std::move(image));
        } catch (const Error& error) {
            warnings_.push_back(
                fmt::format("the texture \"{}\" is missing, and a plain colour takes its place: {}",
                            printable(name), error.cause()));
        }
    }
    return entry->second;
}

Image MaterialReader::decodeTexture(const std::string& name) const {
    const aiTexture* embedded = scene_.GetEmbeddedTexture(name.c_str());
    if (embedded == nullptr) {
        return decodePicture(readFile(findPictureFile(modelFile_.parent_path(), name), pictureFileLimit),
                             pixelsLeft_);
    }
    if (embedded->mHeight != 0) {
        fail("it is stored as bare pixels");
    }
    return decodePicture({reinterpret_cast<const std::uint8_t*>(embedded->pcData), embedded->mWidth},
                         pixelsLeft_);
}

} // namespace trestle::exchange
