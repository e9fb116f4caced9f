// A textured surface. Only with CUT_OUT does it discard, because that defeats the early depth test.

in vec3 place;
in vec3 light;
flat in vec4 wash;
flat in vec4 stripe;

uniform sampler2D image;
uniform vec3 fogColor;
// At the fog's near and far distance.
uniform vec2 clearness;
// Its alpha is above 0 in the wireframe pass.
uniform vec4 wireColor;

out vec4 pixel;

void main() {
    vec4 texel = texture(image, place.xy);
#ifdef CUT_OUT
    if (texel.a < 0.25 && wireColor.a == 0.0) {
        discard;
    }
#endif
    float clear = mix(clearness.x, clearness.y, clamp(place.z, 0.0, 1.0));
    vec3 color = mix(fogColor, min(texel.rgb * light, 1.0), clear);
    color = mix(color, stripe.rgb, fract((gl_FragCoord.x + gl_FragCoord.y) / 12.0) < 0.4 ? stripe.a : 0.0);
    pixel = wireColor.a > 0.0 ? wireColor : vec4(color * wash.a + wash.rgb, 1.0);
}
