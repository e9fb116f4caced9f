#version 330 core
// A vertex that is in world space already and has its own colour.

in vec3 position;
in vec4 color;

uniform mat4 worldToClip;
uniform vec3 eye;

out vec3 fromEye;
out vec4 baseColor;

void main() {
    gl_Position = worldToClip * vec4(position, 1.0);
    fromEye = position - eye;
    baseColor = color;
}
