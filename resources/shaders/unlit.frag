in vec2 texturePlace;
in vec4 light;

uniform sampler2D image;

out vec4 pixel;

void main() {
    pixel = texture(image, texturePlace) * light;
}
