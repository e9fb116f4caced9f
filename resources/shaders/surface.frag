// A textured surface. Only with CUT_OUT does it discard, because that defeats the early depth test.

in vec4 place;
in vec3 light;

uniform sampler2D image;
uniform vec3 fogColor;
// At the fog's near and far distance.
uniform vec2 clearness;
// Its alpha is above 0 in the wireframe pass.
uniform vec4 wireColor;
uniform float greying;

out vec4 pixel;

void main() {
    vec4 texel = texture(image, place.xy);
#ifdef CUT_OUT
    if (texel.a < 0.25 && wireColor.a == 0.0) {
        discard;
    }
#endif
    int marks = int(place.w);
    vec3 color = min(mix(texel.rgb, vec3(1.0), has(marks, tinted) ? 0.6 : 0.0) * light, 1.0);
    if (has(marks, greyed) || (greying > 0.0 && (marks & (greysWithScene | selected)) == greysWithScene)) {
        color = vec3(0.25 + 0.3 * color.g);
    }
    if (!has(marks, tinted)) {
        color = mix(fogColor, color, mix(clearness.x, clearness.y, clamp(place.z, 0.0, 1.0)));
    }
    if (has(marks, skippedByGame | occluded) && fract((gl_FragCoord.x + gl_FragCoord.y) / 12.0) < 0.4) {
        color = mix(color, has(marks, skippedByGame) ? skippedColor : occlusionColor, 0.7);
    }
    if (has(marks, selected)) {
        // A whole surface's materials must stay readable while it is selected.
        color = mix(color, selectionColor, (marks & (hasNoPalette | isAid)) == hasNoPalette ? 0.12 : 0.25);
    }
    if (has(marks, highlighted)) {
        color = mix(color, highlightColor, 0.7);
    }
    pixel = wireColor.a > 0.0 ? wireColor : vec4(color, 1.0);
}
