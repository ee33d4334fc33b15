// All that shows of a distant gem.

VARYING vec3 card;  // z: its strength, which wanes so that thousands don't drown the ogres' pins

#ifdef VERTEX
void main() {
    vec4 gem = instance(2, 0);
    card = vec3(p3d_Vertex.xy, mix(1.0, 0.4, ramp(300.0, 2000.0, distance(gem.xyz, eye.xyz))));
    float size = clamp(2.4, percent_of_screen(gem.xyz) * 0.28, percent_of_screen(gem.xyz) * 1.4);
    gl_Position = project_in_front(gem_centre(gem) + facing_camera(card.xy * size), 8.0);
}
#else
void main() {
    pixel = vec4(1.0, 0.94, 1.0, 0.7) * card.z * ramp(1.0, 0.3, abs(card.x) + abs(card.y));
}
#endif
