// What the vertex shaders that feed surface.frag share. pipeline.cpp puts it before each.

uniform mat4 worldToClip;
uniform float depthBias;
uniform vec4 section;
uniform vec3 materialColor;
// Gives 0 at the fog's near distance and 1 at its far one.
uniform vec4 fogPlane;

// Only two, because a software renderer pays for each at every triangle.
// The texture's coordinates, the place in the fog, and the marks.
out vec4 place;
out vec3 light;

void finishVertex(vec4 world, vec2 texturePlace, vec3 shade, int bits, vec3 tint) {
    gl_Position = worldToClip * world;
    gl_Position.z += depthBias * gl_Position.w;
    gl_ClipDistance[0] = dot(section, world);
    place = vec4(texturePlace, has(bits, isAid) ? 0.0 : dot(fogPlane, world), float(bits) + 0.5);
    light = has(bits, tinted) ? tint * (0.6 + 0.4 * shade) : materialColor * shade;
}
