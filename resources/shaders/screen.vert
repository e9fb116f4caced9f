// A corner of a letter or a shape, in pixels from the top left.

in vec2 position;
in vec2 uv;
in vec4 color;

uniform vec2 viewSize;

out vec2 texturePlace;
out vec4 light;

void main() {
    gl_Position = vec4((position / viewSize * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    texturePlace = uv;
    light = color;
}
