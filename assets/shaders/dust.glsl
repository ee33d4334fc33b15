// Puffs that an ogre's last two steps have kicked up, three for each.

VARYING vec3 puff;  // the place on the card, and its strength

#ifdef VERTEX
void main() {
    Ogre ogre = this_ogre();
    float foot = mod(p3d_Vertex.z, 2.0), age = fract(ogre.phase + foot * 0.5 - 0.2);
    vec3 luck = dice(p3d_Vertex.z + 3.0) - 0.5;
    vec2 behind = vec2((0.5 - foot) + luck.x * age * 1.6, -0.3 - age * 3.4 + luck.y * 0.7);
    vec2 at = ogre.place.xy + turned(behind, ogre.heading) * ogre.scale;
    float size = (0.2 + (0.5 + 0.4 * luck.z) * sqrt(age)) * ogre.scale * step(0.05, ogre.walk);
    puff = vec3(p3d_Vertex.xy, 0.55 * ogre.walk * ramp(0.0, 0.06, age) * ramp(0.9, 0.1, age));
    vec3 middle = vec3(at, field_height(at) + size * 0.7 + age * 0.3);
    gl_Position = project(middle + facing_camera(p3d_Vertex.xy * size));
}
#else
void main() {
    pixel = vec4(0.96, 0.92, 0.76, 1.0) * puff.z * ramp(1.0, 0.55, length(puff.xy));
}
#endif
