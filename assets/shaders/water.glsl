// The pond: a level sheet that pales towards the bank. Its one instance is its middle and its half width.

VARYING vec4 world;  // w: the depth
VARYING vec3 tone;

#ifdef VERTEX
void main() {
    vec4 place = instance(1, 0);
    vec3 at = place.xyz + vec3(p3d_Vertex.xy * place.w, 0.0);
    world = vec4(at, at.z - field_height(at.xy));
    tone = mix(vec3(0.42, 0.78, 0.74), vec3(0.10, 0.46, 0.66), ramp(0.0, 2.2, world.w));
    tone = mix(tone, HAZE, 0.6 * ramp(0.62, 0.1, normalize(eye.xyz - at).z));
    gl_Position = project(at);
}
#else
void main() {
    vec2 bent = world.xy + 0.9 * sin(world.yx * vec2(0.53, 0.41) + CLOCK * vec2(0.7, -0.5));
    vec2 waves = sin(bent * vec2(0.55, 1.5) + vec2(bent.y * 0.6, CLOCK * 0.8));
    float swell = waves.x * waves.y;
    vec3 colour = tone * (1.0 + 0.05 * swell) + vec3(0.16, 0.15, 0.11) * ramp(0.86, 0.96, swell);
    colour = mix(colour, vec3(0.92, 0.98, 0.96), 0.8 * ramp(0.3, 0.18, world.w + 0.07 * swell));
    pixel = vec4(colour * (0.76 + 0.24 * sunshine(world.xyz, 1.0)), 1.0);
}
#endif
