// A butterfly over a few of the patches of grass. Each of its two cards is a wing.

VARYING vec2 card;
flat VARYING vec3 colour;

#ifdef VERTEX
const float RARITY = 0.2;  // the share of patches that have one

void main() {
    vec4 patch_at = instance(1, 0);
    vec3 luck = dice(mod(dot(patch_at.xy, vec2(0.91, 7.37)), 997.0));
    float clock = CLOCK + luck.y * 50.0, lap = clock * 0.45 + 0.3 * sin(clock * 1.3);
    vec2 at = patch_at.xy + turned(vec2(2.5 + 0.6 * sin(clock), 0.0), lap);
    float flutter = 1.4 + 0.4 * sin(clock * 1.9) + 0.08 * sin(clock * 9.0);
    vec3 body = vec3(at, field_height(at) + rise(at) + flutter);
    card = p3d_Vertex.xy;
    colour = luck.z < 0.5 ? vec3(1.0, 0.98, 0.9) : vec3(1.0, 0.8, 0.3);
    vec2 wing = turned(vec2(card.x + 1.0, 0.0), 0.6 + 0.75 * sin(clock * 18.0));
    vec3 shape = vec3(turned(vec2(wing.x * (p3d_Vertex.z * 2.0 - 1.0), card.y * 1.2), lap), wing.y);
    float size = 0.13 * ramp(45.0, 35.0, distance(body, eye.xyz));
    gl_Position = patch_at.z == 0.0 && luck.x < RARITY * FLOWERS ? project(body + shape * size) : NOWHERE;
}
#else
void main() {
    float beyond = min(length(card - vec2(0.0, 0.25)) - 0.75, length(card + vec2(0.4, 0.45)) - 0.55);
    pixel = vec4(colour, 1.0) * ramp(0.0, -0.15, beyond);
}
#endif
