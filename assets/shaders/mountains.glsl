VARYING vec3 colour;

#ifdef VERTEX
void main() {
    colour = paint.rgb * (ambient_light(facing, 0.8) + direct_light(facing, 0.8));
    colour = mix(colour, HAZE, haziness(p3d_Vertex.xyz));
    gl_Position = project(p3d_Vertex.xyz);
}
#else
void main() {
    pixel = vec4(colour, 1.0);
}
#endif
