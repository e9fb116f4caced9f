// A vertex of the sky is a direction. It lies on the far plane, so that only uncovered pixels are shaded.

in vec3 position;
in vec2 uv;
in vec4 color;

uniform mat4 worldToClip;
uniform vec3 materialColor;

out vec2 texturePlace;
out vec4 light;

void main() {
    gl_Position = (worldToClip * vec4(position, 0.0)).xyww;
    texturePlace = uv;
    light = vec4(materialColor * color.rgb * (255.0 / 128.0), color.a);
}
