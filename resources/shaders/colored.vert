#version 330 core
// A vertex that is in world space already and has its own colour.

in vec3 position;
in vec4 color;

uniform mat4 worldToClip;
uniform vec3 eye;
uniform float dotSize;

out vec3 fromEye;
out vec4 baseColor;

void main() {
    gl_Position = worldToClip * vec4(position, 1.0);
    gl_PointSize = dotSize;
    fromEye = position - eye;
    baseColor = color;
}
