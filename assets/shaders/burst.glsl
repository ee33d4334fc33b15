// Sparks flung from a point, white and in the ogre's colour. The last card is a ring that spreads.

VARYING vec2 card;
flat VARYING vec4 glow;
flat VARYING float is_ring;

#ifdef VERTEX
const float SPARKS = 28.0;
const float SECONDS = 0.9;  // as in game/ogrefield/view/scene/bursts.py

void main() {
    vec4 start = instance(3, 0), look = instance(3, 1);
    float age = (CLOCK - start.w) / SECONDS, spread = 1.0 - pow(max(1.0 - age, 0.0), 4.0);
    float size = look.a * grown(start.xyz);
    vec3 luck = dice(p3d_Vertex.z + mod(start.x, 50.0)), at;
    card = p3d_Vertex.xy;
    is_ring = step(SPARKS, p3d_Vertex.z);
    if (is_ring > 0.5) {
        at = facing_camera(card * (0.6 + 3.0 * spread) * step(age, 0.4));
        glow = vec4(1.0, 0.95, 0.9, 0.2) * ramp(0.4, 0.0, age);
    } else {
        at = vec3(turned(vec2(1.0 + 2.8 * luck.x, 0.0), p3d_Vertex.z * 2.4), 4.0 * luck.y - 0.5) * spread;
        vec2 spun = turned(card, age * 5.0 * (luck.z - 0.5));
        at += facing_camera(spun * (0.22 + 0.34 * luck.z) * ramp(1.0, 0.45, age));
        at.z -= 1.6 * age * age;
        vec3 gold = vec3(1.0, 0.93, 0.55 + 0.45 * luck.x);
        glow = vec4(mod(p3d_Vertex.z, 3.0) == 0.0 ? look.rgb + 0.2 : gold, 0.8);
    }
    gl_Position = project(start.xyz + at * size);
}
#else
void main() {
    float out_by = length(card);
    pixel = glow * (is_ring > 0.5 ? ramp(0.55, 0.92, out_by) * ramp(1.0, 0.92, out_by) : twinkle(card));
}
#endif
