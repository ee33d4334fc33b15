// All that shows of a distant gem.

VARYING vec2 card;

#ifdef VERTEX
void main() {
    vec4 gem = instance(1, 0);
    card = p3d_Vertex.xy;
    float size = clamp(3.5, percent_of_screen(gem.xyz) * 0.28, percent_of_screen(gem.xyz) * 1.4);
    gl_Position = project_in_front(gem_centre(gem) + facing_camera(card * size), 8.0);
}
#else
void main() {
    pixel = vec4(1.0, 0.94, 1.0, 0.7) * ramp(1.0, 0.3, abs(card.x) + abs(card.y));
}
#endif
