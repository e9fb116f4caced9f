// What the vertex shaders that feed surface.frag share. pipeline.cpp puts it before each.

uniform mat4 worldToClip;
uniform vec4 section;
uniform vec3 materialColor;
// Gives 0 at the fog's near distance and 1 at its far one.
uniform vec4 fogPlane;

// The texture's coordinates, and the place in the fog.
out vec3 place;
out vec3 light;
// A pixel is colour * wash.a + wash.rgb.
flat out vec4 wash;
flat out vec4 stripe;

const int selected = 1;
const int skippedByGame = 2;
const int hasNoPalette = 4;
const int occluded = 8;
const int isAid = 16;
const int tinted = 32;

bool has(int bits, int mark) {
    return (bits & mark) != 0;
}

void finishVertex(vec4 world, vec2 texturePlace, vec3 shade, int bits, vec3 tint) {
    gl_Position = worldToClip * world;
    gl_ClipDistance[0] = dot(section, world);
    place = vec3(texturePlace, has(bits, isAid) ? 0.0 : dot(fogPlane, world));
    light = materialColor * shade;

    vec4 washed = vec4(0.0, 0.0, 0.0, 1.0);
    if (has(bits, tinted)) {
        light *= 0.25 + 0.75 * tint;
        washed = vec4(0.4 * tint, 0.75);
    }
    if (has(bits, selected)) {
        // A whole surface's materials must stay readable while it is selected.
        bool isSurface = has(bits, hasNoPalette) && !has(bits, isAid);
        washed = mix(washed, vec4(selectionColor, 0.0), isSurface ? 0.12 : 0.3);
    }
    wash = washed;
    stripe = has(bits, skippedByGame) ? vec4(0.95, 0.2, 0.8, 0.7)
             : has(bits, occluded)    ? vec4(occlusionColor, 0.7)
                                      : vec4(0.0);
}
