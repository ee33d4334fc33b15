// The ground. Its colour is mixed from smooth fields and a tile of brush strokes, so it is crisp at any range.

VARYING vec3 world;
VARYING vec3 tone;  // haze, extra sun from the slopes round the field, how deep in the woods

#ifdef VERTEX
uniform vec4 ground_centre;

void main() {
    vec2 at = p3d_Vertex.xy + floor(ground_centre.xy / p3d_Vertex.z) * p3d_Vertex.z;
    at = clamp(at, -field.y * 0.6, field.x + field.y * 0.6);
    float raised = rise(at);
    world = vec3(at, field_height(at) + raised);
    tone = vec3(haziness(world), (raised - rise(at + TO_SUN.xy)) * 1.2, ramp(0.0, 60.0, outside(at) / plot.w));
    gl_Position = project(world);
}
#else
uniform sampler2D grain;  // strokes of grass, pebbles, daisies

const float GRAIN_SIZE = 19.0;
const vec3 EARTH = vec3(0.80, 0.66, 0.43);

void main() {
    vec4 fields = texture(meadow, on_tile(world.xy));
    vec3 strokes = texture(grain, world.xy / GRAIN_SIZE).rgb - vec3(0.5, 0.5, 0.0);
    vec2 shade = textureLod(woodland_shade, on_plot(world.xy), 0.0).rg;

    vec3 colour = grass_colour(fields.r * (1.0 - 0.55 * tone.z) + strokes.r * 0.26) * (1.0 + strokes.r * 0.1);
    colour = mix(colour, vec3(1.0, 0.97, 0.75), strokes.b * fields.a);
    // From far above, trails would be a tile's worth of repeating scribble.
    float trail = metres_from_trail(fields) + strokes.r * 1.7 + fields.a * 0.6 + tone.z * 2.0 + haze.y * 0.0012;
    colour = mix(colour, vec3(0.62, 0.68, 0.28), ramp(3.4, 1.2, trail) * 0.5);
    colour = mix(colour, EARTH * (1.0 + strokes.g * 0.36), ramp(1.55, 1.3, trail));

    float sun = max(fields.b + tone.y, 0.0) * sunshine(world, shade.r);
    pixel = vec4(mix(colour * ground_light(sun, shade.g), HAZE, tone.x), 1.0);
}
#endif
