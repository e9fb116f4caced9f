#pragma once

#include "core/scene/model.h"

struct aiMaterial;

namespace trestle::exchange {

/// What a model file says of a material, before any picture is read.
struct MaterialSource {
    enum class Alpha { Opaque, Mask, Blend };

    std::string name;
    /// The grey of an MTL material without Kd.
    Color color{153, 153, 153};
    /// Only in glTF does the colour multiply a texture. Elsewhere the texture takes its place.
    bool colorTintsTexture = false;

    std::string texture;
    unsigned uvChannel = 0;
    /// For coordinates that have v = 0 at the top, as a Mesh's do.
    Eigen::Affine2f uvTransform = Eigen::Affine2f::Identity();
    bool clampU = false;
    bool clampV = false;
    bool mirrors = false;
    bool losesRotation = false;

    Alpha alpha = Alpha::Blend;
    float alphaCutoff = 0.5F;
    float opacity = 1;
    /// A picture that gives the alpha.
    std::string alphaMap;

    /// Normal maps and the like.
    std::vector<std::string> otherMaps;
};

/// From a transform of coordinates that have v = 0 at the bottom, as all formats but glTF do.
Eigen::Affine2f withTopOrigin(const Eigen::Affine2f& transform);

/// From channels of 0 to 1.
Color colorOfChannels(const Vector3& channels, bool isLinear);

/// `extension` is the model file's.
MaterialSource materialSourceOf(const aiMaterial& material, std::string_view extension);

} // namespace trestle::exchange
