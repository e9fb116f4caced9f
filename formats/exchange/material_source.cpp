#include "formats/exchange/material_source.h"

#include "formats/exchange/pictures.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>

namespace trestle::exchange {
namespace {

std::string textureNameOf(const aiMaterial& material, aiTextureType type, unsigned index = 0) {
    aiString name;
    return material.Get(AI_MATKEY_TEXTURE(type, index), name) == AI_SUCCESS ? name.C_Str() : "";
}

/// Assimp restates KHR_texture_transform for a rotation about the picture's centre, and its own
/// aiProcess_TransformUVCoords then gets the offset wrong. This recovers the file's values.
Eigen::Affine2f gltfUvTransform(const aiUVTransform& given) {
    const Vector2 scale(given.mScaling.x, given.mScaling.y);
    const float cosine = std::cos(-given.mRotation);
    const float sine = std::sin(-given.mRotation);
    const Vector2 offset(given.mTranslation.x - scale.x() / 2 * (sine - cosine + 1),
                         scale.y() / 2 * (sine + cosine - 1) + 1 - scale.y() - given.mTranslation.y);
    return Eigen::Translation2f(offset) * Eigen::Rotation2Df(given.mRotation) * Eigen::Scaling(scale);
}

/// For FBX and COLLADA, whose exporters disagree on the unit, sign and centre of a rotation.
Eigen::Affine2f unrotatedUvTransform(const aiUVTransform& given) {
    return withTopOrigin(Eigen::Translation2f(given.mTranslation.x, given.mTranslation.y) *
                         Eigen::Scaling(Vector2(given.mScaling.x, given.mScaling.y)));
}

void readTextureOf(const aiMaterial& material, bool isGltf, MaterialSource& source) {
    const aiTextureType type = material.GetTextureCount(aiTextureType_DIFFUSE) > 0 ? aiTextureType_DIFFUSE
                                                                                   : aiTextureType_BASE_COLOR;
    source.texture = textureNameOf(material, type);
    int channel = 0;
    int modeU = aiTextureMapMode_Wrap;
    int modeV = aiTextureMapMode_Wrap;
    material.Get(AI_MATKEY_UVWSRC(type, 0), channel);
    material.Get(AI_MATKEY_MAPPINGMODE_U(type, 0), modeU);
    material.Get(AI_MATKEY_MAPPINGMODE_V(type, 0), modeV);
    source.uvChannel = channel;
    source.clampU = modeU == aiTextureMapMode_Clamp;
    source.clampV = modeV == aiTextureMapMode_Clamp;
    source.mirrors = modeU == aiTextureMapMode_Mirror || modeV == aiTextureMapMode_Mirror;
    if (aiUVTransform given; material.Get(AI_MATKEY_UVTRANSFORM(type, 0), given) == AI_SUCCESS) {
        source.uvTransform = isGltf ? gltfUvTransform(given) : unrotatedUvTransform(given);
        source.losesRotation = !isGltf && given.mRotation != 0;
    }
}

void readAlphaOf(const aiMaterial& material, MaterialSource& source) {
    source.alphaMap = textureNameOf(material, aiTextureType_OPACITY);
    float opacity = 1;
    material.Get(AI_MATKEY_OPACITY, opacity);
    if (aiString mode; material.Get(AI_MATKEY_GLTF_ALPHAMODE, mode) == AI_SUCCESS) {
        const std::string_view name = mode.C_Str();
        source.alpha = name == "BLEND"  ? MaterialSource::Alpha::Blend
                       : name == "MASK" ? MaterialSource::Alpha::Mask
                                        : MaterialSource::Alpha::Opaque;
        source.opacity = opacity;
        material.Get(AI_MATKEY_GLTF_ALPHACUTOFF, source.alphaCutoff);
    } else if (opacity > 0 && source.alphaMap.empty()) {
        // Exporters disagree on which of 0 and 1 is opaque, and nobody means a model to be invisible.
        source.opacity = opacity;
    }
}

} // namespace

Eigen::Affine2f withTopOrigin(const Eigen::Affine2f& transform) {
    const Eigen::Affine2f flip = Eigen::Translation2f(0, 1) * Eigen::Scaling(Vector2(1, -1));
    return flip * transform * flip;
}

Color colorOfChannels(const Vector3& channels, bool isLinear) {
    const auto channel = [isLinear](float value) {
        const float bounded = value > 0 ? std::min(value, 1.0F) : 0;
        return static_cast<std::uint8_t>(std::lround(255 * (isLinear ? srgbFromLinear(bounded) : bounded)));
    };
    return {channel(channels.x()), channel(channels.y()), channel(channels.z())};
}

MaterialSource materialSourceOf(const aiMaterial& material, std::string_view extension) {
    const bool isGltf = extension.starts_with(".gl");
    MaterialSource source;
    source.name = material.GetName().C_Str();
    source.colorTintsTexture = isGltf;
    aiColor4D color(1);
    material.Get(AI_MATKEY_COLOR_DIFFUSE, color);
    source.color = colorOfChannels({color.r, color.g, color.b}, isGltf);
    readTextureOf(material, isGltf, source);
    readAlphaOf(material, source);
    for (const aiMaterialProperty* property : std::span(material.mProperties, material.mNumProperties)) {
        if (std::string_view(property->mKey.C_Str()) == _AI_MATKEY_TEXTURE_BASE) {
            source.otherMaps.push_back(
                textureNameOf(material, static_cast<aiTextureType>(property->mSemantic), property->mIndex));
        }
    }
    return source;
}

} // namespace trestle::exchange
