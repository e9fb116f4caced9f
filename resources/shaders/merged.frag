// Shades faces flat, by a light that is fixed in the world and one at the eye.

in vec3 fromEye;
in vec4 baseColor;

uniform vec3 eye;
uniform vec3 towardsLight;
uniform vec4 section;
uniform vec4 wireColor;
uniform float layerOpacity;
uniform bool marksBacks;
// Above 0, only the faces whose alpha is 0 keep their colour.
uniform float greying;

#ifdef TEXTURED
in vec2 texturePlace;
uniform sampler2D image;
#endif

out vec4 pixel;

void main() {
    vec3 normal = normalize(cross(dFdx(fromEye), dFdy(fromEye)));
    vec4 own = vec4(baseColor.rgb, 1.0);
#ifdef TEXTURED
    own *= texture(image, texturePlace);
    // Textures are darker than the flat colours for which the light is set.
    own.rgb *= 1.1;
    if (own.a < 0.25 && wireColor.a == 0.0) {
        discard;
    }
#endif
    if (dot(section, vec4(fromEye + eye, 1.0)) < 0.0) {
        discard;
    }
    float light = 0.52 + 0.3 * dot(normal, towardsLight) + 0.22 * abs(dot(normal, normalize(fromEye)));
    vec3 color = mix(own.rgb, vec3(0.4 + 0.2 * own.g), greying * baseColor.a) * light;
    // A back looks different, because collision does not hold from behind.
    if (!gl_FrontFacing) {
        color *= marksBacks && fract((gl_FragCoord.x - gl_FragCoord.y) / 10.0) < 0.4 ? 0.3 : 0.62;
    }
    pixel = wireColor.a > 0.0 ? wireColor : vec4(color, layerOpacity);
}
