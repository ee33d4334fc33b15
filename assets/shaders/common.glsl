// Goes in front of every shader. Colours are sRGB throughout, and lengths are metres in the world.

const float TAU = 6.2831853;
const vec3 TO_SUN = normalize(vec3(-0.66, -0.45, 0.60));  // as in game/ogrefield/view/scene/sun.py
const vec3 SKYLIGHT = vec3(0.55, 0.64, 0.78);
const vec3 BOUNCE = vec3(0.52, 0.52, 0.44);

uniform vec4 palette[13];  // from game/ogrefield/view/scene/palettes.py
#define HAZE palette[0].rgb
#define SNOW palette[0].a
#define SUNLIGHT palette[1].rgb
#define TUFTS palette[1].a
#define FLOWERS palette[2].a
#define EARTH palette[5].rgb
#define VERGE palette[6].rgb
#define MUD palette[7].rgb
#define ROCK palette[8].rgb
#define FOREST_FLOOR palette[9].rgb
#define SHALLOWS palette[10].rgb
#define DEEPS palette[11].rgb
#define MOSS palette[12]

uniform vec4 eye;           // w: the clock, in real seconds
uniform vec4 camera_right;  // w: the tangent of half the field of view
uniform vec4 camera_up;     // w: likewise
uniform vec4 focus;         // roughly where the camera looks at the ground
uniform vec4 haze;          // the distance of half haze, and the camera's altitude
uniform vec4 field;         // its size, the land's width round it, the tile's size, its sample spacing
uniform vec4 extent;        // the field's width and height, and the most that distant things grow
uniform vec4 plot;          // the planted square: its middle, its side, its zoom
uniform sampler2D heights;  // what is walked on, and how far below that the ground lies
uniform sampler2D meadow;   // dryness, signed distance from a trail, sunlight, flowers
uniform sampler2D woodland_shade;
#ifdef MAP
uniform sampler2D cover;    // water, mud, a wood, rock
uniform sampler2D zones;    // a camp, a hold, how bare of grass, the sun that the map's scenery lets through
#endif

#define CLOCK eye.w

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
out vec4 pixel;
#endif

float ramp(float from, float to, float value) {  // smoothstep, but it may also run downhill
    float along = clamp((value - from) * (1.0 / (to - from)), 0.0, 1.0);  // constants fold, saving a division
    return along * along * (3.0 - 2.0 * along);
}

vec3 dice(float seed) {
    vec3 spun = fract(seed * vec3(0.1371, 0.2713, 0.4177) + 0.37);
    spun += dot(spun, spun.yzx + 27.71);
    return fract(spun.xyz * spun.yzx * 1.93);
}

vec2 turned(vec2 point, float angle) {
    return point * cos(angle) + vec2(-point.y, point.x) * sin(angle);
}

vec3 rainbow(float hue) {
    return 0.5 + 0.5 * cos(TAU * (hue + vec3(0.0, 0.33, 0.67)));
}

float twinkle(vec2 card) {  // a four-pointed star
    vec2 root = sqrt(abs(card));
    return ramp(1.0, 0.72, root.x + root.y);
}

// The land

float outside(vec2 at) {
    return length(max(abs(at - extent.xy / 2.0) - extent.xy / 2.0, 0.0));
}

float rise(vec2 at) {  // as in game/ogrefield/view/scene/land.py
    return ramp(8.0, 120.0, outside(at)) * (17.0 + 13.0 * sin(at.x * 0.027 + 1.0) * sin(at.y * 0.023 + 2.0));
}

vec2 on_tile(vec2 at) {
    return (at + field.w / 2.0) / field.z;
}

vec2 on_plot(vec2 at) {
    return (at - plot.xy) / plot.z + 0.5;
}

float field_height(vec2 at) {
    return textureLod(heights, on_tile(at), 0.0).r;
}

float metres_from_trail(vec4 fields) {
    return abs(fields.g - 0.5) * 32.0;
}

vec3 grass_colour(float dryness) {
    vec3 lush = mix(palette[2].rgb, palette[3].rgb, clamp(dryness * 2.0, 0.0, 1.0));
    return mix(lush, palette[4].rgb, clamp(dryness * 2.0 - 1.0, 0.0, 1.0));
}

vec3 flower_colour(vec4 fields) {  // buttercups on one side of a trail, harebells on the other
    return fields.g > 0.5 ? vec3(1.0, 0.9, 0.35) : vec3(0.88, 0.8, 1.0);
}

// Light

vec3 ground_light(float sun, float sky) {
    return SKYLIGHT * (0.76 + 0.32 * sky) + SUNLIGHT * 1.08 * sun;
}

vec3 ambient_light(vec3 normal, float openness) {
    return mix(BOUNCE, SKYLIGHT, normal.z * 0.5 + 0.5) * (0.45 + 0.65 * openness);
}

vec3 direct_light(vec3 normal, float openness) {
    return SUNLIGHT * ramp(-0.15, 0.75, dot(normal, TO_SUN)) * (0.35 + 0.6 * openness);
}

float haziness(vec3 at) {
    float depth = max(distance(at, eye.xyz) - 25.0 - haze.y, 0.0);
    return depth / (depth + haze.x);
}

#if defined(SHADOW_MAP) && !defined(VERTEX)
uniform sampler2DShadow shadow_map;
uniform mat4 shadow_matrix;
uniform vec4 shadow_texel;  // as a share of the map, and in metres

// How much sun reaches a point. Beyond the map, `painted` stands in.
float sunshine(vec3 at, float painted) {
    vec3 on_map = (shadow_matrix * vec4(at + TO_SUN * (0.1 + 4.0 * shadow_texel.y), 1.0)).xyz;
    float within = ramp(1.0, 0.85, max(max(abs(on_map.x), abs(on_map.y)), abs(on_map.z)));
    float lit = 0.0;
    for (int tap = 0; tap < 6; tap++) {
        vec2 offset = turned(vec2(0.7 + 0.25 * float(tap), 0.0), 2.4 * float(tap)) * shadow_texel.x;
        lit += texture(shadow_map, on_map * 0.5 + 0.5 + vec3(offset, 0.0));
    }
    return mix(painted, lit / 6.0, within);
}
#else
float sunshine(vec3 at, float painted) {
    return painted;
}
#endif

#ifdef VERTEX
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform samplerBuffer instances;
in vec4 p3d_Vertex;
in vec3 facing;  // the normal
in vec4 paint;   // a: how much of the instance's colour is added
in vec3 rig;     // the part, how far the vertex follows it, how open to the sky it is

const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

// One of the `width` vec4s in this instance's row.
vec4 instance(int width, int column) {
    return texelFetch(instances, gl_InstanceID * width + column);
}

vec4 project(vec3 at) {
    return p3d_ModelViewProjectionMatrix * vec4(at, 1.0);
}

// Slid towards the camera, so that it looks the same but wins against ground that it lies on.
vec4 project_in_front(vec3 at, float metres) {
    vec3 to_eye = eye.xyz - at;
    return project(at + to_eye * min(0.012 + metres / length(to_eye), 0.5));
}

vec3 facing_camera(vec2 card) {
    return camera_right.xyz * card.x + camera_up.xyz * card.y;
}

// The metres that a hundredth of the window's height spans at a point.
float percent_of_screen(vec3 at) {
    return distance(at, eye.xyz) * camera_up.w * 0.02;
}

float gust(vec2 at) {
    float swell = sin(CLOCK * 1.7 - dot(at, vec2(0.16, 0.09)));
    return swell * 0.6 + sin(CLOCK * 2.9 - dot(at, vec2(0.31, -0.4))) * 0.4;
}

float grown(vec3 at) {  // how much larger than life distant things are drawn, as in game/ogrefield/view/scene/ogres.py
    return clamp(distance(at, eye.xyz) / 85.0, 1.0, extent.z);
}

float springing(float appeared) {  // the size of a new thing, which overshoots 1 and settles
    float young = 1.0 - clamp((CLOCK - appeared) / 0.6, 0.0, 1.0);
    return 1.0 - young * young * (3.0 * young - 2.0);
}

// A gem's instance is x, y, z and when it appeared; then its tint, and its size.
float gem_size(vec4 gem) {
    return springing(gem.w) * 0.88 * grown(gem.xyz) * instance(2, 1).w;
}

vec3 gem_centre(vec4 gem) {
    return gem.xyz + vec3(0.0, 0.0, (2.1 + 0.2 * sin(CLOCK * 2.0 + gem.x)) * gem_size(gem));
}

struct Ogre {  // a row from game/ogrefield/view/scene/ogres.py
    vec3 place, colour;
    float scale, heading, phase, tilt, quirk, walk, shoot, stun, cheer, grab, loaded, crowned, armed;
    float safe, club, sack, stoop, bulk;
};

Ogre this_ogre() {
    vec4 a = instance(6, 0), b = instance(6, 1), c = instance(6, 2);
    vec4 d = instance(6, 3), e = instance(6, 4), f = instance(6, 5);
    return Ogre(
        a.xyz, d.rgb, a.w, b.x, b.y, b.z, b.w, c.x, c.y, c.z, c.w, d.w, e.x, e.y, e.z, e.w, f.x, f.y, f.z, f.w
    );
}
#endif
