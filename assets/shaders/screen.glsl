// Copies the multisampled picture to the window, darkening its corners a little.

VARYING vec2 card;

#ifdef VERTEX
void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    card = gl_Position.xy;
}
#else
uniform sampler2D picture;

void main() {
    vec3 colour = texture(picture, card * 0.5 + 0.5).rgb;
    pixel = vec4(colour * (1.0 - vec3(0.17, 0.15, 0.11) * ramp(0.5, 2.0, dot(card, card))), 1.0);
}
#endif
