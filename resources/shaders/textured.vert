// A vertex in world space that has its own light.

in vec3 position;
in vec2 uv;
in vec4 color;

uniform int marks;

void main() {
    finishVertex(vec4(position, 1.0), uv, color.rgb * (255.0 / 128.0), marks, vec3(0.0));
}
