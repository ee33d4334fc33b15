// A ring on the ground. An instance is x, y, its radius and whether it has turning gaps; then its colour.

VARYING vec2 card;
flat VARYING vec4 look;

#ifdef VERTEX
void main() {
    vec4 ring = instance(2, 0);
    look = vec4(instance(2, 1).rgb, ring.w);
    card = turned(p3d_Vertex.xy, CLOCK * 0.9);
    vec2 at = ring.xy + p3d_Vertex.xy * ring.z;
    gl_Position = project_in_front(vec3(at, field_height(at)), 1.2);
}
#else
void main() {
    float out_by = length(card), soft = fwidth(out_by);
    float band = ramp(0.06 + soft, 0.06 - soft, abs(out_by - 0.88));
    float gaps = ramp(0.1 - soft, 0.1 + soft, min(abs(card.x), abs(card.y)));
    float wash = 0.22 * ramp(0.4, 0.9, out_by) * step(out_by, 0.88);
    pixel = vec4(look.rgb, 1.0) * max(band * mix(1.0, gaps, look.a), wash);
}
#endif
