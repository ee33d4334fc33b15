// Coins or berries that fly in a line. An instance is where from and when; where to, and the share of the coins
// that fly; then their colour.

VARYING vec3 colour;

#ifdef VERTEX
const float SECONDS = 0.9;  // as in game/ogrefield/view/scene/showers.py

void main() {
    vec4 from = instance(3, 0), to = instance(3, 1);
    float flown = ((CLOCK - from.w) / SECONDS - 0.45 * rig.y) / 0.55;
    vec3 luck = dice(rig.y * 40.0 + mod(from.w * 31.0, 50.0)) - 0.5;
    float high = 4.0 * flown * (1.0 - flown), spin = flown * 11.0 + luck.x * 6.0;
    vec3 centre = mix(from.xyz, to.xyz, flown) + high * vec3(luck.xy * 3.0, 3.2 + 2.0 * luck.z);
    vec3 point = p3d_Vertex.xyz, normal = facing;
    point.xz = turned(point.xz, spin);
    normal.xz = turned(normal.xz, spin);
    colour = instance(3, 2).rgb * (0.95 + 0.35 * dot(normal, TO_SUN));
    gl_Position = flown > 0.0 && flown < 1.0 && rig.y < to.w ? project(centre + point * grown(centre) * 1.2) : NOWHERE;
}
#else
void main() {
    pixel = vec4(colour, 1.0);
}
#endif
