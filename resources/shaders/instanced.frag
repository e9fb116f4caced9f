#version 330 core

in vec2 texturePlace;
in vec3 light;
in float sectionSide;
flat in vec4 tint;
flat in int marks;

uniform sampler2D image;
uniform vec3 materialColor;
uniform vec3 selectionColor;
// Its alpha is above 0 in the wireframe pass.
uniform vec4 wireColor;

out vec4 pixel;

const int selected = 1;
const int skippedByGame = 2;
// Such a model is a whole surface, whose materials must stay readable while it is selected.
const int hasNoPalette = 4;

void main() {
    vec4 texel = texture(image, texturePlace);
    if (sectionSide < 0.0 || (texel.a < 0.25 && wireColor.a == 0.0)) {
        discard;
    }
    vec3 color = texel.rgb * materialColor * light;
    color = mix(color, tint.rgb * (0.45 + dot(color, vec3(0.25))), tint.a);
    if ((marks & skippedByGame) != 0 && mod(gl_FragCoord.x + gl_FragCoord.y, 12.0) < 5.0) {
        color = mix(color, vec3(0.95, 0.2, 0.8), 0.7);
    }
    if ((marks & selected) != 0) {
        color = mix(color, selectionColor, (marks & hasNoPalette) != 0 ? 0.12 : 0.3);
    }
    pixel = wireColor.a > 0.0 ? wireColor : vec4(color, 1.0);
}
