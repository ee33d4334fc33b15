// Dots that march from an ogre to its target. An instance is its place and scale, the gem, and a colour.

VARYING vec2 card;
flat VARYING vec3 colour;

#ifdef VERTEX
const float DOTS = 40.0;

void main() {
    vec4 ogre = instance(3, 0);
    vec3 start = ogre.xyz + vec3(0.0, 0.0, 2.0 * ogre.w), end = gem_centre(instance(3, 1));
    float span = max(distance(start, end), 0.1), gap = max(1.2 * ogre.w, span / DOTS);
    // Counted from the gem, so that the dots don't slide as the ogre walks.
    float share = 1.0 - (p3d_Vertex.z + fract(-CLOCK * 1.5)) * gap / span;
    float size = 0.2 * ogre.w * ramp(1.0, 2.5, share * span) * ramp(0.5, 1.8, (1.0 - share) * span);
    card = p3d_Vertex.xy;
    colour = instance(3, 2).rgb;
    vec3 at = mix(start, end, share) + vec3(0.0, 0.0, 0.6 * span * share * (1.0 - share));
    gl_Position = project(at + facing_camera(card * size));
}
#else
void main() {
    float out_by = length(card);
    pixel = vec4(mix(vec3(1.0), colour, ramp(0.5, 0.7, out_by)), 1.0) * ramp(1.0, 0.85, out_by);
}
#endif
