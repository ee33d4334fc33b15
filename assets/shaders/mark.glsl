// A level disc or ring. An instance is its middle and radius, its colour, then its hole and its blur.

VARYING vec2 card;
flat VARYING vec4 colour;
flat VARYING vec2 form;

#ifdef VERTEX
void main() {
    vec4 place = instance(3, 0);
    card = p3d_Vertex.xy;
    colour = instance(3, 1);
    form = instance(3, 2).xy;
    gl_Position = project(place.xyz + vec3(card * place.w, 0.0));
}
#else
void main() {
    float out_by = length(card), soft = fwidth(out_by) + form.y;
    float band = ramp(1.0, 1.0 - soft, out_by) * ramp(form.x - soft, form.x, out_by);
    pixel = vec4(colour.rgb, 1.0) * colour.a * band;
}
#endif
