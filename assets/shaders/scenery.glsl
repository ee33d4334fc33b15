// Trees, stones, huts and the fence, from the rows that game/ogrefield/view/scene/planting.py makes.
// With DRAPED the model follows what is walked on, as a bridge does. With CRAG, moss or snow lies on top.
// With PARTING it is a tree in a map's wood, which bends aside and draws its boughs in for a passing ogre.

#include "sunlit"

#ifdef VERTEX
// When the camera backs out of the field, or comes down among a map's trees, what would block it shrinks away.
float making_way(vec3 foot, float girth) {
    vec3 gaze = (focus.xyz - eye.xyz) * 0.75, to_middle = foot + vec3(0.0, 0.0, girth) - eye.xyz;
    float off_gaze = distance(to_middle, gaze * clamp(dot(to_middle, gaze) / dot(gaze, gaze), 0.0, 1.0));
    float close_up = outside(foot.xy) == 0.0 ? ramp(70.0, 50.0, distance(focus.xyz, eye.xyz)) : 0.0;
    return 1.0 - ramp(2.3 * girth, 1.5 * girth, off_gaze) * max(ramp(0.0, 5.0, outside(eye.xy)), close_up);
}

#ifdef PARTING
uniform vec4 walkers[6];  // two ogres' places in each

// Away from the ogres beside a tree, and in z how hard they press on it.
vec3 pressure_on(vec2 foot) {
    vec3 sum = vec3(0.0);
    for (int pair = 0; pair < 6; pair++) {
        vec4 away = foot.xyxy - walkers[pair];
        vec2 apart = vec2(length(away.xy), length(away.zw)) + 0.01;
        vec2 press = clamp((5.0 - apart) / 3.0, 0.0, 1.0);
        sum += vec3(away.xy * press.x / apart.x + away.zw * press.y / apart.y, press.x + press.y);
    }
    return sum / max(sum.z, 1.0);
}
#endif

void main() {
    vec4 place = instance(3, 0), turn = instance(3, 1), look = instance(3, 2);
    if (turn.w > 0.0) place.w *= making_way(place.xyz, turn.w * place.w);
    mat2 spin = mat2(turn.x, turn.y, -turn.y, turn.x);
    vec3 at = vec3(spin * p3d_Vertex.xy, p3d_Vertex.z * (1.0 + look.a) + p3d_Vertex.x * turn.z);
    at.y += gust(place.xy + p3d_Vertex.x * 8.0) * rig.y * 0.07;
#ifdef PARTING
    vec3 pressure = pressure_on(place.xy);
    at.xy = at.xy * (1.0 - 0.45 * pressure.z) + pressure.xy * 0.4 * min(at.z, 2.0 + 0.6 * at.z);
#endif
    at = place.xyz + at * place.w;
#ifdef DRAPED
    // Level across the tile, but for part 1, which runs down to the bank.
    vec2 over = vec2(p3d_Vertex.x, rig.x > 0.5 ? p3d_Vertex.y : clamp(p3d_Vertex.y, -2.4, 2.4));
    at.z = field_height(place.xy + spin * over * place.w) + p3d_Vertex.z;
#endif
    gl_Position = project(at);

    vec3 normal = vec3(spin * facing.xy, facing.z);
    vec3 colour = paint.rgb + paint.a * look.rgb;
#ifdef CRAG
    normal = normalize(normal * vec3(1.0 + look.a, 1.0 + look.a, 1.0));
    colour = mix(colour, MOSS.rgb, MOSS.a * ramp(0.8, 0.95, facing.z));
#elif !defined(DRAPED)
    colour = mix(colour, MOSS.rgb, SNOW * ramp(0.45, 0.8, normal.z) * ramp(0.6, 0.95, rig.z) * step(rig.x, 0.5));
#endif
    vec3 ambient = ambient_light(normal, rig.z);
    float hazy = haziness(at);
    sunlit = mix(colour * (ambient + direct_light(normal, rig.z)), HAZE, hazy);
#ifdef SHADOW_MAP
    shaded = mix(mix(colour * ambient, HAZE, hazy), sunlit, 0.25);
    world = at + normal * 0.25;
#endif
}
#endif
