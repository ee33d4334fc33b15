// A patch of grass and flowers. An instance is x, y, its layer, and that layer's reach from the camera.

VARYING vec3 shaded;
VARYING vec3 sunlit;
VARYING vec4 world;  // w: the sun that the woods let through

#ifdef VERTEX
const float PATCH = 8.0;

void main() {
    vec4 patch_at = instance(1, 0);
    vec3 luck = dice(mod(dot(patch_at.xyz, vec3(0.91, 7.37, 31.7)), 997.0));
    vec2 root = patch_at.xy + (fract(facing.xy / PATCH + luck.xy) - 0.5) * PATCH;
    vec3 foot = vec3(root, field_height(root) + rise(root));
    vec4 fields = textureLod(meadow, on_tile(root), 0.0);
    vec2 shade = textureLod(woodland_shade, on_plot(root), 0.0).rg;

    float own = fract(facing.z + luck.z);
    float size = ramp(patch_at.w, patch_at.w * 0.7, distance(foot, eye.xyz));
    size *= ramp(1.0, 2.2, metres_from_trail(fields) + outside(root) * 0.04) * (0.75 + 0.5 * own);
    size *= rig.x > 0.5 ? step(own, fields.a * 0.9 + 0.04) : 1.15 - 0.5 * fields.r;
    size *= step(fract(own * 37.0), rig.x > 0.5 ? FLOWERS : TUFTS);
#ifdef MAP
    vec4 zoned = textureLod(zones, on_tile(root), 0.0);
    size *= ramp(0.45, 0.25, zoned.b);
    shade.r *= zoned.a;
#endif
    vec3 shape = vec3(turned(p3d_Vertex.xy, own * TAU), p3d_Vertex.z);
    float wind = gust(root);
    shape.xy += vec2(0.16, 0.09) * rig.y * (wind + 0.4);
    world = vec4(foot + shape * size, shade.r);

    float dryness = fields.r * (1.0 - 0.55 * ramp(0.0, 60.0, outside(root)));
    vec3 green = grass_colour(dryness - 0.06 + rig.y * (0.08 + 0.18 * own));
    green *= 0.88 + rig.y * (0.24 + 0.04 * wind);
    vec3 colour = paint.a > 0.5 ? green : paint.rgb * (own < 0.3 ? vec3(1.0) : flower_colour(fields));
    float sun = paint.a > 0.5 ? fields.b : 0.4 + 0.4 * fields.b;
    float hazy = haziness(foot);
    shaded = mix(colour * ground_light(0.0, shade.g), HAZE, hazy);
    sunlit = mix(colour * ground_light(sun, shade.g), HAZE, hazy);
    gl_Position = project(world.xyz);
}
#else
void main() {
    pixel = vec4(mix(shaded, sunlit, sunshine(world.xyz, world.w)), 1.0);
}
#endif
