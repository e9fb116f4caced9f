// A vertex that is in world space already and has its own colour.

in vec3 position;
in vec4 color;

uniform mat4 worldToClip;
uniform float depthBias;
uniform vec3 eye;
uniform float dotSize;
// The share of the way to the eye by which the depth is brought forward, so that a dot is not half buried
// and a translucent layer stays in front of the meshes that it follows.
uniform float pull;

out vec3 fromEye;
out vec4 baseColor;

#ifdef TEXTURED
in vec2 uv;
out vec2 texturePlace;
#endif

void main() {
#ifdef TEXTURED
    texturePlace = uv;
#endif
    gl_Position = worldToClip * vec4(position, 1.0);
    gl_Position.z += depthBias * gl_Position.w;
    vec4 pulled = worldToClip * vec4(mix(position, eye, pull), 1.0);
    if (pull > 0.0) {
        gl_Position.z = pulled.z / pulled.w * gl_Position.w;
    }
    gl_PointSize = dotSize;
    fromEye = position - eye;
    baseColor = color;
}
