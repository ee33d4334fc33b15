// The pool of light on the ground under a gem.

VARYING vec2 card;

#ifdef VERTEX
void main() {
    vec4 gem = instance(2, 0);
    card = p3d_Vertex.xy;
    vec2 at = gem.xy + card * 1.9 * gem_size(gem);
    gl_Position = project_in_front(vec3(at, field_height(at)), 1.0);
}
#else
void main() {
    float pool = ramp(1.0, 0.0, length(card));
    pixel = vec4(0.36, 0.25, 0.34, 0.08) * pool;
}
#endif
