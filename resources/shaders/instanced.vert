// Places, morphs and lights one vertex of an instanced model.

in vec3 position;
in vec3 morphDelta;
in vec2 uv;
// Three palette slots and how many palettes further on they are or, for a placement without a palette, the normal.
in vec4 shading;

// Of the placement: the rows of its matrix, then its palette's number (or else its colour, as 24 bits),
// morph factor, LOD and marks.
in vec4 row0;
in vec4 row1;
in vec4 row2;
in vec4 placement;

uniform vec3 towardsLight;
uniform sampler2D palettes;
// Below 0, each placement has its own.
uniform float fixedMorph;

// A row of the texture has 16 palettes of 64.
vec3 slotColor(int palette, float slot) {
    return texelFetch(palettes, ivec2((palette & 15) << 6 | int(slot * 255.0 + 0.5) & 63, palette >> 4), 0).rgb;
}

void main() {
    float morph = fixedMorph < 0.0 ? placement.y : fixedMorph;
    vec4 local = vec4(position + morph * morphDelta, 1.0);
    int number = int(placement.x);
    int marks = int(placement.w);

    vec3 shade;
    if (has(marks, hasNoPalette)) {
        vec3 normal = (shading.xyz * 255.0 - 128.0) * mat3(row0.xyz, row1.xyz, row2.xyz);
        shade = vec3(ivec3(number >> 16, number >> 8, number) & 255) / 255.0 *
                (0.68 + 0.38 * dot(normal, towardsLight) / max(length(normal), 1e-6));
    } else {
        number += int(shading.w * 255.0 + 0.5);
        vec3 morphed = (slotColor(number, shading.y) + slotColor(number, shading.z)) / 2.0;
        shade = floor(255.0 * mix(slotColor(number, shading.x), morphed, morph) + 0.01) / 128.0;
    }

    vec3 tint = placement.z < 0.5   ? mix(lodColor0, lodColor1, morph / 2.0)
                : placement.z < 1.5 ? mix(lodColor1, lodColor2, morph / 2.0)
                                    : lodColor2;
    finishVertex(vec4(dot(row0, local), dot(row1, local), dot(row2, local), 1.0), uv, shade, marks, tint);
}
