// A gem. With FLYING, the instance is a row from game/ogrefield/view/scene/bursts.py: it flies to a raised fist.

VARYING vec3 colour;

#ifdef VERTEX
const float FLIGHT_SECONDS = 0.9;  // GRAB_SECONDS in game/ogrefield/view/scene/ogres.py

void main() {
#ifdef FLYING
    vec4 start = instance(3, 0), ogre = instance(3, 2);
    float age = (CLOCK - start.w) / FLIGHT_SECONDS, scale = instance(3, 1).a;
    vec3 fist = mix(vec3(-1.2, 2.0, 2.2), vec3(-1.45, 0.9, 4.5), ramp(0.28, 0.5, age));
    fist = ogre.xyz + vec3(turned(fist.xy, ogre.w), fist.z) * scale;
    vec3 centre = mix(start.xyz, fist, ramp(0.0, 0.3, age));
    float size = mix(0.88, 0.62, ramp(0.0, 0.3, age)) * ramp(1.0, 0.75, age) * scale, spin = age * 9.0;
#else
    vec4 gem = instance(2, 0);
    vec3 centre = gem_centre(gem);
    float size = gem_size(gem), spin = CLOCK * 1.1 + gem.y;
#endif
    vec3 at = centre + vec3(turned(p3d_Vertex.xy, spin), p3d_Vertex.z) * size;
    vec3 normal = vec3(turned(facing.xy, spin), facing.z);
    float head_on = dot(normal, normalize(eye.xyz - at));
    float hue = rig.y * 0.3 + dot(normal, camera_right.xyz) * 0.33 + p3d_Vertex.z * 0.22 + spin * 0.11;
    colour = mix(vec3(0.4, 0.58, 0.85), vec3(1.2, 1.15, 1.15), rainbow(hue));
#ifndef FLYING
    vec3 tint = instance(2, 1).rgb;
    if (tint != vec3(1.0)) colour = tint * (0.45 + 0.75 * colour.g);
#endif
    colour *= 1.0 + 0.1 * dot(normal, TO_SUN);
    colour = mix(colour, vec3(1.0), ramp(0.75, 1.0, head_on) * 0.7 + ramp(0.4, 0.7, p3d_Vertex.z) * 0.25);
    gl_Position = project(at);
}
#else
void main() {
    pixel = vec4(colour, 1.0);
}
#endif
