// The ground. Mixing its colour from smooth fields and a tile of brush strokes keeps it crisp at any range.

VARYING vec3 world;
VARYING vec4 on_maps;  // the tile, then the plot
VARYING vec4 tone;     // haze, extra sun from the slopes round the field, how deep in the woods, how remote

#ifdef VERTEX
uniform vec4 ground_centre;

void main() {
    vec2 at = p3d_Vertex.xy + floor(ground_centre.xy / p3d_Vertex.z) * p3d_Vertex.z;
    at = clamp(at, vec2(-field.y * 0.6), extent.xy + field.y * 0.6);
    float raised = rise(at);
    vec2 height = textureLod(heights, on_tile(at), 0.0).rg;
    world = vec3(at, height.r - height.g + raised);
    on_maps = vec4(on_tile(at), on_plot(at));
    tone.xy = vec2(haziness(world), (raised - rise(at + TO_SUN.xy)) * 1.2);
    tone.zw = vec2(ramp(0.0, 60.0, outside(at) / plot.w), ramp(300.0, 1500.0, haze.y));
    gl_Position = project(world);
}
#else
uniform sampler2D grain;  // strokes of grass, pebbles, daisies

const float GRAIN_SIZE = 21.0;
const float BANDS = 5.0;

#ifdef MAP
#include "map_ground"
#endif

void main() {
    vec4 fields = texture(meadow, on_maps.xy);
    vec3 strokes = texture(grain, world.xy * (1.0 / GRAIN_SIZE)).rgb - vec3(0.5, 0.5, 0.0);
    vec2 shade = textureLod(woodland_shade, on_maps.zw, 0.0).rg;

    // From far above, the tile would be a repeating scribble that hid the ogres.
    fields = mix(fields, vec4(0.5, 1.0, 0.6, 0.0), 0.72 * tone.w);

    // Dryness follows height, so painting it in bands draws the hills' contours.
    float bands = (fields.r * (1.0 - 0.55 * tone.z) + strokes.r * 0.14) * BANDS;
    float dryness = mix(bands, floor(bands) + ramp(0.42, 0.58, fract(bands)), 0.7) * (1.0 / BANDS);
    vec3 colour = grass_colour(dryness + strokes.r * 0.13) * (1.0 + strokes.r * 0.12);
    colour = mix(colour, flower_colour(fields), strokes.b * FLOWERS * ramp(0.2, 0.7, fields.a + strokes.r));
    float trail = metres_from_trail(fields) + strokes.r * 1.7 + fields.a * 0.6 + tone.z * 2.0;
    colour = mix(colour, VERGE, ramp(3.4, 1.2, trail) * 0.5);
    colour = mix(colour, EARTH * (1.0 + strokes.g * 0.36), ramp(1.55, 1.3, trail));

#ifdef MAP
    vec4 zoned = textureLod(zones, on_maps.xy, 0.0);
    colour = paint_map(colour, strokes, zoned);
    shade.r *= zoned.a;
#endif
    float sun = max(fields.b + tone.y, 0.0) * sunshine(world, shade.r);
    pixel = vec4(mix(colour * ground_light(sun, shade.g), HAZE, tone.x), 1.0);
}
#endif
