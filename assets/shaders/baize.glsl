// Half of a backgammon board's floor, with its twelve points. An instance is its middle, then its half sizes.

VARYING vec2 card;

#ifdef VERTEX
void main() {
    card = p3d_Vertex.xy;
    gl_Position = project(instance(2, 0).xyz + vec3(card * instance(2, 1).xy, 0.0));
}
#else
const vec3 CLOTH = vec3(0.10, 0.33, 0.26), PALE = vec3(0.87, 0.74, 0.50), DARK = vec3(0.58, 0.33, 0.17);
const float REACH = 0.84;  // of the way to the middle

void main() {
    float column = card.x * 3.0 + 3.0, along = (1.0 - abs(card.y)) / REACH;
    float beyond = abs(fract(column) - 0.5) - 0.47 * (1.0 - along), soft = fwidth(column) * 0.7;
    vec3 point = mod(floor(column) + step(0.0, card.y), 2.0) < 0.5 ? PALE : DARK;
    vec3 colour = mix(CLOTH, point, ramp(soft, -soft, beyond));
    float shade = ramp(-1.02, -0.86, card.x) * ramp(1.04, 0.93, max(card.x, abs(card.y)));
    pixel = vec4(colour * (0.62 + 0.46 * shade - 0.06 * dot(card, card)), 1.0);
}
#endif
