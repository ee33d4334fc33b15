// A rigid thing. An instance is its place and scale, a quaternion, then a colour and how much it glows.
// A vertex whose part is 1 is a flame. With TOP_LIT the sides are dark, so that a die is read by its top.

#include "sunlit"

#ifdef VERTEX
vec3 spun(vec3 point, vec4 turn) {
    return point + 2.0 * cross(turn.yzw, cross(turn.yzw, point) + turn.x * point);
}

void main() {
    vec4 place = instance(3, 0), turn = instance(3, 1), look = instance(3, 2);
    vec3 at = place.xyz + spun(p3d_Vertex.xyz, turn) * place.w, normal = spun(facing, turn);
    at.xz += rig.x * rig.y * 0.09 * sin(CLOCK * vec2(7.0, 11.0) + at.x * 9.0 + at.z * 4.0);
    gl_Position = project(at);

    vec3 colour = paint.rgb + paint.a * look.rgb, ambient = ambient_light(normal, rig.z);
#ifdef TOP_LIT
    colour *= 0.5 + 0.5 * ramp(0.1, 0.8, normal.z);
#endif
    float glow = max(look.a, rig.x);
    sunlit = colour * mix(ambient + direct_light(normal, rig.z) * 0.8, vec3(1.1), glow);
#ifdef SHADOW_MAP
    shaded = mix(colour * ambient, sunlit, max(glow, 0.25));
    world = at + normal * 0.05;
#endif
}
#endif
