// Poses and lights an ogre. With FLATTENED, it lays the posed model on the ground as its shadow instead.
// With SILHOUETTE it is one flat colour, to show through what hides it.

VARYING vec3 world;
#ifndef FLATTENED
VARYING vec3 world_normal;
VARYING vec4 surface;  // colour, and how open to the sky
VARYING vec3 light;    // haze, the sun that the woods let through, its own glow
#endif

#ifdef VERTEX
// The parts and joints of tools/assets/ogre.py.
const int BODY = 0, LEG = 1, ARM = 2, BOLT = 3, STAR = 4;
const int HEAD = 5, JAW = 6, EYE = 7, BROW = 8, EAR = 9, CROWN = 10, CROSSBOW = 11, QUIVER = 12;
const int CLUB = 13, SACK = 14, HELMET = 15, CLOAK = 16;
const vec3 FIST = vec3(1.47, 0.12, 0.98);
const float BOSS_BULK = 0.295;  // a size of 1.3
const vec3 HIPS = vec3(0.0, 0.0, 1.15);
const vec3 SHOULDER = vec3(1.0, -0.05, 2.42);
const vec3 ELBOW = vec3(1.37, -0.08, 1.82);
const vec3 NECK = vec3(0.0, 0.2, 2.6);
const vec3 JAW_HINGE = vec3(0.0, 0.15, 2.8);
const float EYE_LEVEL = 3.22;

const float STRIDE = 4.0;    // as in game/ogrefield/view/scene/ogres.py
const float PLANTED = 0.36;  // the share of a stride for which a foot is down

// `main` sets these; the zeros only stop drivers from warning.
vec3 point = vec3(0.0), normal = vec3(0.0);
Ogre ogre = Ogre(vec3(0.0), vec3(0.0), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
float side = 0.0;   // 1 on the right, -1 on the left
float clock = 0.0;  // each ogre has its own, so that a crowd doesn't move as one
float reach = 0.0;  // towards a pickup, from 0 to 1
float pump = 0.0;   // of the fist that has caught it
float wound = 0.0;  // how far the club is drawn back, and how far brought down
float struck = 0.0;

void pitch(vec3 joint, float angle) {  // swings what hangs down forwards
    point.yz = joint.yz + turned(point.yz - joint.yz, angle);
    normal.yz = turned(normal.yz, angle);
}

void roll(vec3 joint, float angle) {  // swings what hangs down to the right
    point.xz = joint.xz + turned(point.xz - joint.xz, angle);
    normal.xz = turned(normal.xz, angle);
}

void yaw(vec3 joint, float angle) {  // to the left
    point.xy = joint.xy + turned(point.xy - joint.xy, angle);
    normal.xy = turned(normal.xy, angle);
}

void pose_head(int part) {
    float joy = max(ogre.cheer, pump), idle = 1.0 - max(ogre.walk, ogre.shoot);
    float bounce = sin(2.0 * TAU * ogre.phase - 1.0) * ogre.walk;
    float blink = ramp(0.1, 0.03, abs(mod(clock, 3.7) - 3.0));
    float squint = side > 0.0 ? 0.45 * ogre.stun : 0.85 * ogre.shoot;
    if (part == EYE) point.z = mix(point.z, EYE_LEVEL, min(max(blink, squint), 0.9));
    float frown = 0.4 * ogre.shoot - 0.5 * ogre.stun - 0.3 * joy;
    if (part == BROW) point.z += 0.05 * joy + (abs(point.x) - 0.3) * frown;
    float perk = 0.12 * bounce + 0.15 * joy - 0.35 * ogre.stun + 0.03 * sin(clock * 2.0);
    if (part == EAR) point.z += rig.y * rig.y * perk;
    if (part == JAW) pitch(JAW_HINGE, -0.3 * max(joy, 0.7 * ogre.stun) - 0.04 * (bounce + ogre.walk));
    pitch(NECK, 0.16 * ogre.walk + 0.2 * joy + 0.04 * bounce + 0.2 * ogre.stun * sin(clock * 6.0));
    roll(NECK, 0.25 * ogre.stun * cos(clock * 6.0));
    float glance = clamp(2.0 * sin(clock * 0.7) * sin(clock * 0.31), -1.0, 1.0);
    yaw(NECK, 1.6 * ogre.tilt + 0.45 * idle * (1.0 - joy) * glance);
}

void pose_arm() {
    // Forwards at the shoulder, outwards at the shoulder, and the elbow's bend.
    float swing = -side * cos(TAU * ogre.phase) * ogre.walk, breath = 0.04 * sin(clock * 1.9);
    vec3 carrying = vec3(0.35 * swing - 0.1, breath, 1.15 + 0.25 * ogre.walk);
    vec3 swinging = vec3(0.85 * swing, breath + 0.1 * ogre.walk, 0.3 + 0.65 * ogre.walk + 0.3 * swing);
    vec3 angles = side > 0.0 && ogre.armed > 0.5 ? carrying : swinging;
    bool wields = ogre.club > 0.5 && (side > 0.0) != (ogre.armed > 0.5);
    if (wields) angles = carrying + vec3(0.0, 0.12, 0.1);
    angles = mix(angles, vec3(1.0 + 0.35 * sin(clock * 9.0 + side * 1.6), -0.2, 0.3), ogre.stoop);
    if (wields) angles = mix(mix(angles, vec3(2.7, 0.1, 0.7), wound), vec3(1.0, -0.3, 0.05), struck);
    angles = mix(angles, side > 0.0 ? vec3(1.3, -0.5, 0.35) : vec3(0.9, -0.6, 0.9), ogre.shoot);
    angles = mix(angles, vec3(0.3 * sin(clock * 6.0 + side), 0.25, side > 0.0 ? 0.8 : 0.15), ogre.stun);
    if (side < 0.0) angles = mix(mix(angles, vec3(1.4, -0.2, 0.2), reach), vec3(2.6, 0.0, 0.45), pump);
    angles = mix(angles, vec3(2.5, 0.12, 0.45) + vec3(0.25, 0.0, -0.3) * sin(clock * 9.0), ogre.cheer);
    vec3 mirror = vec3(side, 1.0, 1.0);
    pitch(ELBOW * mirror, angles.z * rig.y);
    roll(SHOULDER * mirror, angles.y * side);
    // The shoulder itself, with its plate, follows only part of the way.
    pitch(SHOULDER * mirror, angles.x * mix(0.3, 1.0, ramp(2.5, 2.1, p3d_Vertex.z)));
}

void pose_trunk() {
    float stride = TAU * ogre.phase;
    vec2 reel = turned(vec2(ogre.stun, 0.0), clock * 6.0 + 1.0);
    pitch(HIPS, -0.2 * ogre.walk - 0.2 * reach + 0.1 * ogre.cheer + 0.14 * reel.y);
    pitch(HIPS, 0.25 * wound - 0.42 * struck - 0.45 * ogre.stoop - 0.13 * ogre.sack);
    roll(HIPS, 0.07 * ogre.walk * sin(stride) + ogre.tilt + 0.17 * reel.x);
    yaw(HIPS, -0.16 * ogre.walk * cos(stride) + 0.2 * ogre.shoot);
}

float hip_lift() {
    float lope = 0.02 - 0.12 * cos(2.0 * TAU * (ogre.phase - PLANTED / 2.0));
    return lope * ogre.walk + 0.02 * sin(clock * 1.9) - 0.12 * max(max(ogre.stun, ogre.shoot), 1.6 * ogre.stoop);
}

// A planted foot slides back exactly as fast as the ogre goes forward, so it stays put on the ground.
void pose_leg() {
    float phase = fract(ogre.phase + (side > 0.0 ? 0.0 : 0.5));
    float lifted = max(phase - PLANTED, 0.0) / (1.0 - PLANTED);
    float ahead = phase < PLANTED ? 0.5 - phase / PLANTED : ramp(0.05, 0.95, lifted) - 0.5;
    float air = sin(lifted * TAU / 2.0) * ogre.walk;
    pitch(vec3(0.0, 0.1, 0.25), 0.9 * air * (2.0 * lifted - 1.2) * rig.y * rig.y);
    point.y += ahead * PLANTED * STRIDE * ogre.walk * rig.y + air * 1.1 * rig.y * (1.0 - rig.y);
    float ground = field_height(ogre.place.xy + turned(point.xy, ogre.heading) * ogre.scale) - ogre.place.z;
    point.z += mix(hip_lift(), 0.42 * air + ground / ogre.scale, rig.y);
}

void pose_star() {
    float angle = clock * 4.0 + rig.y * TAU;
    point = point * ogre.stun + vec3(0.0, 1.05, 0.0);
    yaw(vec3(0.0), angle);
    point += vec3(0.0, 0.35, 4.0 + 0.12 * sin(angle + clock));
}

void pose_gear(int part) {
    float jog = sin(2.0 * TAU * ogre.phase - 1.5) * ogre.walk;
    if (part == CLUB) pitch(FIST, -1.1 * struck);
    if (part == CLOAK) point.y -= rig.y * (ogre.walk * (0.7 + 0.15 * jog) + 0.05 * sin(clock * 3.0 + point.x * 3.0));
    if (part == SACK) {
        float size = 1.3 * ogre.sack;
        point = point * size + vec3(0.0, -0.7 - 0.75 * size, 1.75 + 0.85 * size + 0.08 * jog);
    }
}

void pose(int part) {
    if (part >= CLUB) pose_gear(part);
    if (part == BODY) {
        float belly = ramp(0.2, 1.0, point.y) * ramp(0.8, 0.0, abs(point.z - 1.6));
        point += belly * vec3(0.0, 0.03 * sin(clock * 1.9), -0.07 * ogre.walk * sin(2.0 * TAU * ogre.phase));
    }
    if (part >= HEAD && part <= CROWN || part == HELMET) pose_head(part);
    if (part == ARM || part == BOLT || part == CROSSBOW || part == CLUB) pose_arm();
    if (part == STAR) pose_star();
    if (part == LEG) {
        pose_leg();
    } else {
        pose_trunk();
        point.z += hip_lift();
    }
    point.z += 0.6 * ogre.cheer * max(sin(clock * 9.0), 0.0);
}

void main() {
    ogre = this_ogre();
    int part = int(rig.x + 0.5);
    point = p3d_Vertex.xyz;
    normal = facing;
    if (part == CLUB && ogre.armed > 0.5) point.x -= 2.0 * FIST.x;  // the crossbow has the right hand
    side = point.x > 0.0 ? 1.0 : -1.0;
    clock = CLOCK + ogre.quirk * 40.0;
    reach = ramp(0.0, 0.14, ogre.grab) * ramp(0.5, 0.28, ogre.grab);
    pump = ramp(0.28, 0.5, ogre.grab) * ramp(1.0, 0.78, ogre.grab);
    float swing = ogre.club - 1.0;  // the blow lands at 0.6
    struck = ramp(0.42, 0.6, swing) * ramp(1.0, 0.72, swing);
    wound = ramp(0.0, 0.35, swing) * step(swing, 0.6);
    pose(part);
    yaw(vec3(0.0), ogre.heading);
    world = ogre.place + point * ogre.scale;

#ifdef FLATTENED
    for (int refinement = 0; refinement < 2; refinement++) {
        world -= TO_SUN * (world.z - field_height(world.xy)) / TO_SUN.z * (refinement == 0 ? 0.85 : 0.6);
    }
    world.z = field_height(world.xy);
    gl_Position = project_in_front(world, 0.35);
#else
    world_normal = normal;
    surface = vec4(paint.rgb + paint.a * ogre.colour, part == EYE ? 1.0 : mix(rig.z, 1.0, 0.2));
    float glow = part == STAR ? 0.8 : part == EYE || part == CROWN ? 0.4 : 0.35 * (ogre.scale / (1.0 + ogre.bulk) - 1.0);
    surface.rgb = mix(surface.rgb, vec3(1.0), ogre.safe * (1.0 - ogre.stun) * (0.2 + 0.15 * sin(CLOCK * 7.0)));
#ifdef SILHOUETTE
    surface.rgb = mix(ogre.colour, vec3(1.0), 0.15);
#endif
    float sun = textureLod(woodland_shade, on_plot(ogre.place.xy), 0.0).r;
    light = vec3(haziness(world) * 0.6, sun, glow);
    gl_Position = project(world);
#endif
    bool absent = part == BOLT && ogre.loaded < 0.5 || part == CROWN && ogre.crowned < 0.5;
    absent = absent || ogre.armed < 0.5 && (part == BOLT || part == CROSSBOW || part == QUIVER);
    absent = absent || part == CLUB && ogre.club < 0.5 || part == SACK && ogre.sack == 0.0;
    absent = absent || part >= HELMET && ogre.bulk < BOSS_BULK || part == HELMET && ogre.crowned > 0.5;
    if (absent || part == STAR && ogre.stun < 0.05) gl_Position = NOWHERE;
}
#elif defined(FLATTENED)
void main() {
    float sun = textureLod(meadow, on_tile(world.xy), 0.0).b;
    sun *= textureLod(woodland_shade, on_plot(world.xy), 0.0).r;
    pixel = vec4(ground_light(0.0, 0.9) / ground_light(sun, 1.0), 1.0);
}
#elif defined(SILHOUETTE)
void main() {
    pixel = vec4(surface.rgb, 1.0);
}
#elif defined(CASTER)
void main() {
    pixel = vec4(1.0);
}
#else
void main() {
    vec3 normal = normalize(world_normal), to_eye = normalize(eye.xyz - world);
    float sun = sunshine(world + normal * 0.08, light.y), head_on = max(dot(normal, to_eye), 0.0);
    // A little light from the camera keeps faces and team colours readable against the sun.
    vec3 lighting = ambient_light(normal, surface.a) + direct_light(normal, surface.a) * sun * 0.85;
    lighting += vec3(0.2, 0.15, 0.1) * head_on * surface.a;
    vec3 colour = surface.rgb * mix(lighting, vec3(1.15), light.z);
    float sheen = ramp(0.86, 1.0, dot(normal, normalize(to_eye + TO_SUN)));
    float rim = ramp(0.45, 0.0, head_on) * (0.55 + 0.45 * normal.z);
    colour += (vec3(0.1, 0.09, 0.07) * sheen * sheen * sun + vec3(0.24, 0.23, 0.2) * rim) * surface.a;
    pixel = vec4(mix(colour, HAZE, light.x), 1.0);
}
#endif
