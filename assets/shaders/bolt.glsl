// A bolt on its arc, or with TRAIL the streak behind it. An instance is the shooter's place and scale, the
// victim's, then the shooter's colour and the share of the way flown.

VARYING vec4 colour;

#ifdef VERTEX
vec3 on_arc(float share) {
    vec4 from = instance(3, 0), to = instance(3, 1);
    vec3 start = from.xyz + vec3(0.0, 0.0, 2.6 * from.w), end = to.xyz + vec3(0.0, 0.0, 2.9 * to.w);
    vec2 aim = (end.xy - start.xy) / max(distance(end.xy, start.xy), 4.0);
    start.xy += (aim * 2.6 + vec2(aim.y, -aim.x) * 0.4) * from.w;
    return mix(start, end, share) + vec3(0.0, 0.0, 0.25 * distance(start, end) * share * (1.0 - share));
}

void main() {
    vec4 look = instance(3, 2);
    float scale = instance(3, 0).w;
    vec3 ahead = normalize(on_arc(look.a + 0.01) - on_arc(look.a));
#ifdef TRAIL
    float fresh = p3d_Vertex.x * 0.5 + 0.5;
    vec3 at = on_arc(max(look.a - 0.4 * (1.0 - fresh), 0.0));
    at += normalize(cross(ahead, eye.xyz - at)) * p3d_Vertex.y * 0.16 * fresh * scale;
    colour = vec4(mix(look.rgb, vec3(1.0), fresh * 0.8), 0.7) * fresh * 0.8;
#else
    vec3 across = normalize(cross(ahead, vec3(0.0, 0.001, 1.0)));
    mat3 aim = mat3(across, ahead, cross(across, ahead));
    vec3 at = on_arc(look.a) + aim * p3d_Vertex.xyz * 1.8 * scale;
    colour = vec4(paint.rgb * (ambient_light(aim * facing, 1.0) + direct_light(aim * facing, 1.0)), 1.0);
#endif
    gl_Position = project(at);
}
#else
void main() {
    pixel = colour;
}
#endif
