// Shades faces flat, by a light that is fixed in the world and one at the eye.

in vec3 fromEye;
in vec4 baseColor;

uniform vec3 eye;
uniform vec3 towardsLight;
uniform vec4 section;
uniform vec4 wireColor;

out vec4 pixel;

void main() {
    vec3 normal = normalize(cross(dFdx(fromEye), dFdy(fromEye)));
    if (dot(section, vec4(fromEye + eye, 1.0)) < 0.0) {
        discard;
    }
    float light = 0.52 + 0.3 * dot(normal, towardsLight) + 0.22 * abs(dot(normal, normalize(fromEye)));
    // A back is darker, because collision does not hold from behind.
    pixel = wireColor.a > 0.0 ? wireColor : vec4(baseColor.rgb * light * (gl_FrontFacing ? 1.0 : 0.62), 1.0);
}
