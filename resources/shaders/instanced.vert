#version 330 core
// Places, morphs and lights one vertex of an instanced model.

in vec3 position;
in vec3 morphDelta;
in vec2 uv;
// Three palette slots or, for a placement without a palette, the normal.
in vec4 shading;

// Of the placement: the rows of its matrix, then its palette's number, morph factor, LOD and marks.
in vec4 row0;
in vec4 row1;
in vec4 row2;
in vec4 placement;

uniform mat4 worldToClip;
uniform vec4 section;
uniform vec3 towardsLight;
uniform sampler2D palettes;
// Below 0, each placement has its own.
uniform float fixedMorph;
uniform float lodTint;
uniform vec3 lodColor0;
uniform vec3 lodColor1;
uniform vec3 lodColor2;

out vec2 texturePlace;
out vec3 light;
out float sectionSide;
flat out vec4 tint;
flat out int marks;

const int palettesPerRow = 16;
const int hasNoPalette = 4;

vec3 slotColor(float slot) {
    int palette = int(placement.x);
    ivec2 place = ivec2(palette % palettesPerRow * 64 + int(slot * 255.0 + 0.5) % 64, palette / palettesPerRow);
    return texelFetch(palettes, place, 0).rgb * 255.0;
}

void main() {
    float morph = fixedMorph < 0.0 ? placement.y : fixedMorph;
    vec4 local = vec4(position + morph * morphDelta, 1.0);
    vec4 world = vec4(dot(row0, local), dot(row1, local), dot(row2, local), 1.0);
    gl_Position = worldToClip * world;
    sectionSide = dot(section, world);
    texturePlace = uv;

    marks = int(placement.w);
    if ((marks & hasNoPalette) != 0) {
        vec3 normal = (shading.xyz * 255.0 - 128.0) * mat3(row0.xyz, row1.xyz, row2.xyz);
        light = vec3(0.68 + 0.38 * dot(normal, towardsLight) / max(length(normal), 1e-6));
    } else {
        vec3 morphed = (slotColor(shading.y) + slotColor(shading.z)) / 2.0;
        light = floor(mix(slotColor(shading.x), morphed, morph) + 0.01) / 128.0;
    }

    vec3 lodColor = placement.z < 0.5   ? mix(lodColor0, lodColor1, morph / 2.0)
                    : placement.z < 1.5 ? mix(lodColor1, lodColor2, morph / 2.0)
                                        : lodColor2;
    tint = vec4(lodColor, lodTint);
}
