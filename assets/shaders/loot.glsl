// A chest, a berry bush, spilt coins, a hoard or a flag. An instance is its place and when it appeared; its
// scale, turn, amount and how hard it shakes; then its colour, and whether it stays put while its fruit appears.
// The amount is how open a lid is, how ripe fruit, how high a flag, or how rich a hoard.

#include "sunlit"

#ifdef VERTEX
const int LID = 1, FRUIT = 2, CLOTH = 3, GILT = 4;  // as in tools/assets/loot.py
const vec2 HINGE = vec2(0.95, 1.25);

void main() {
    vec4 place = instance(3, 0), pose = instance(3, 1), look = instance(3, 2);
    int part = int(rig.x + 0.5);
    vec3 point = p3d_Vertex.xyz, normal = facing;
    float sprung = springing(place.w), glow = 0.0;
    vec3 colour = paint.rgb + paint.a * look.rgb;
    if (part == LID) {
        point.yz = HINGE + turned(point.yz - HINGE, -1.9 * pose.z);
        normal.yz = turned(normal.yz, -1.9 * pose.z);
    } else if (part == FRUIT) {
        point = (point - normal * rig.y * (1.0 - sprung)) * pose.z;
        glow = 0.45;
    } else if (part == CLOTH) {
        float wave = CLOCK * 5.0 - rig.y * 7.0 + place.x;
        point += vec3(0.0, 0.55 * rig.y * sin(wave), 0.2 * rig.y * sin(wave * 0.6) - 4.0 * (1.0 - pose.z));
        colour *= 1.0 + 0.16 * cos(wave);
        glow = 0.5;
    } else if (part == GILT) {
        point *= step(rig.y, pose.z);
        colour += 0.3 * ramp(0.8, 1.0, sin(CLOCK * 2.5 + dot(normal, vec3(17.0, 29.0, 11.0))));
        glow = 0.2;
    } else if (look.a > 0.5) {
        colour = mix(colour.ggg * vec3(1.0, 1.15, 0.75), colour, pose.z);  // a stripped bush withers
        point *= 0.75 + 0.25 * pose.z;
    }
    float rock = pose.w * 0.14 * sin(CLOCK * 9.0);
    point.xz = turned(point.xz, rock) + vec2(0.0, 1.5 * abs(rock));
    normal.xy = turned(normal.xy, pose.y);
    float size = pose.x * mix(sprung, 1.0, look.a) * sqrt(grown(place.xyz));
    vec3 at = place.xyz + vec3(turned(point.xy, pose.y), point.z) * size;
    gl_Position = project(at);

    vec3 ambient = ambient_light(normal, rig.z);
    float hazy = haziness(at) * 0.6;
    sunlit = mix(colour * mix(ambient + direct_light(normal, rig.z), vec3(1.1), glow), HAZE, hazy);
#ifdef SHADOW_MAP
    shaded = mix(mix(colour * ambient, HAZE, hazy), sunlit, 0.3 + glow);
    world = at + normal * 0.15;
#endif
}
#endif
