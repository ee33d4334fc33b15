// Paints a map's tiles over the grass, for ground.glsl. Each is a blurred mask, cut at a level to keep it crisp.

uniform sampler2D owners;  // the colour of the nearest camp or hold
uniform vec4 flow;         // the way that water runs

const vec3 FOAM = vec3(0.95, 0.99, 0.98);
const vec3 PAVING = vec3(0.74, 0.72, 0.68);

vec3 paint_water(float depth) {
    vec2 along = vec2(dot(world.xy, flow.xy), dot(world.xy, vec2(-flow.y, flow.x)));
    vec2 bent = along + 0.8 * sin(along.yx * vec2(0.9, 0.35) + CLOCK * vec2(0.9, -0.6));
    vec2 waves = sin(vec2(bent.x * 0.55 - CLOCK * 1.5 + bent.y * 0.5, bent.y * 1.9 + sin(bent.x * 0.23) * 2.0));
    float swell = waves.x * waves.y;
    float drift = textureLod(grain, (bent - vec2(CLOCK * 2.4, 0.0)) * vec2(0.007, 0.022), 0.0).r - 0.5;
    vec3 colour = mix(SHALLOWS, DEEPS, ramp(0.0, 1.0, depth + 0.5 * drift)) * (1.0 + 0.04 * swell);
    colour = mix(colour, HAZE, 0.5 * ramp(0.5, 0.05, normalize(eye.xyz - world).z));
    float breeze = sin(bent.x * 0.13 + 2.0 * sin(bent.y * 0.11)) * sin(bent.y * 0.17 + CLOCK * 0.2);
    colour = mix(colour, FOAM, 0.5 * ramp(0.88, 1.0, swell + drift + 0.16 * breeze));
    return mix(colour, FOAM, 0.85 * ramp(0.17, 0.1, depth + 0.06 * swell + 0.3 * drift));
}

vec3 paint_paving(vec3 strokes) {
    vec2 courses = world.xy / 2.0 + strokes.r * 0.06;
    courses.x += 0.5 * floor(courses.y);
    vec2 to_joint = 0.5 - abs(fract(courses) - 0.5);
    float luck = dice(dot(floor(courses), vec2(7.0, 31.0))).x;
    return PAVING * (0.9 + 0.14 * luck + 0.1 * strokes.g) * (0.75 + 0.25 * ramp(0.02, 0.07, min(to_joint.x, to_joint.y)));
}

vec3 paint_map(vec3 colour, vec3 strokes, vec4 zoned) {
    vec4 covered = textureLod(cover, on_maps.xy, 0.0);
    vec4 rough = covered + strokes.r * 0.3;
    vec3 earth = EARTH * (1.0 + strokes.g * 0.36);
    colour = mix(colour, FOREST_FLOOR * (1.0 + strokes.r * 0.5), 0.85 * ramp(0.35, 0.6, rough.b));
    colour = mix(colour, ROCK * (0.8 + strokes.g * 0.5), ramp(0.33, 0.42, rough.a));

    float puddle = ramp(0.93, 0.97, covered.g * (0.86 + 0.14 * sin(world.x * 0.9 + 2.0 * sin(world.y * 0.7)) * sin(world.y * 1.1)) + strokes.r * 0.1);
    vec3 mud = mix(MUD * (1.25 - 0.35 * covered.g + strokes.g * 0.4 + strokes.r * 0.25), mix(MUD, HAZE, 0.3), puddle);
    colour = mix(colour, mud, ramp(0.42, 0.5, rough.g));

    float owned = max(zoned.r, zoned.g);
    if (owned > 0.3) {
        vec3 owner = textureLod(owners, world.xy / extent.xy, 0.0).rgb;
        vec3 floored = mix(zoned.r > zoned.g ? earth : paint_paving(strokes), owner, zoned.r > zoned.g ? 0.06 : 0.25);
        floored = mix(owner * (1.0 + strokes.g * 0.2), floored, ramp(0.68, 0.72, owned));
        colour = mix(colour, floored, ramp(0.38, 0.42, owned));
    }

    colour = mix(colour, earth * (1.08 - 0.4 * ramp(0.42, 0.62, covered.r)), ramp(0.24, 0.31, rough.r * step(0.02, covered.r)));
    if (covered.r > 0.58) colour = mix(colour, paint_water((covered.r - 0.6) * 2.5), ramp(0.58, 0.61, covered.r));
    return colour;
}
