in vec3 fromEye;
in vec4 baseColor;

uniform float opacity;

out vec4 pixel;

void main() {
    pixel = vec4(baseColor.rgb, baseColor.a * opacity);
}
