// A corner of a line that is widened on screen, because OpenGL 3.3 need not draw wide lines.

in vec3 position;
in vec3 otherEnd;
in vec4 color;
// 1 or -1.
in float side;

uniform mat4 worldToClip;
uniform vec3 eye;
uniform vec2 viewSize;
uniform float strokeWidth;

out vec3 fromEye;
out vec4 baseColor;

// Brought forward, so that the surface which the line lies in does not bury half of its width.
vec4 projected(vec3 point) {
    vec4 clip = worldToClip * vec4(point, 1.0);
    vec4 pulled = worldToClip * vec4(mix(point, eye, 0.01), 1.0);
    clip.z = pulled.z / 0.99;
    return worldToClip[0].w == 0.0 && worldToClip[1].w == 0.0 && worldToClip[2].w == 0.0
               ? worldToClip * vec4(point, 1.0) - vec4(0.0, 0.0, 0.002, 0.0)
               : clip;
}

// The end, or the place where the line to it meets the near plane.
vec4 inFront(vec4 end, vec4 other) {
    float behind = -(end.z + end.w);
    float ahead = other.z + other.w;
    return behind > 0.0 && ahead > 0.0 ? mix(end, other, behind / (behind + ahead)) : end;
}

void main() {
    vec4 here = inFront(projected(position), projected(otherEnd));
    vec4 there = inFront(projected(otherEnd), projected(position));
    vec2 along = (there.xy / there.w - here.xy / here.w) * viewSize;
    along /= max(length(along), 1e-6);
    // It also reaches past its end, which closes the corners.
    here.xy += (side * vec2(-along.y, along.x) - 0.6 * along) * strokeWidth / viewSize * here.w;
    gl_Position = here;
    fromEye = position - eye;
    baseColor = color;
}
