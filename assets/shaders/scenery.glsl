// Trees, stones, huts and the fence, from the rows that game/ogrefield/view/scene/planting.py makes.

#include "sunlit"

#ifdef VERTEX
// When the camera backs out of the field, whatever would block its view shrinks away.
float making_way(vec3 foot, float girth) {
    vec3 gaze = (focus.xyz - eye.xyz) * 0.75, to_middle = foot + vec3(0.0, 0.0, girth) - eye.xyz;
    float off_gaze = distance(to_middle, gaze * clamp(dot(to_middle, gaze) / dot(gaze, gaze), 0.0, 1.0));
    return 1.0 - ramp(2.3 * girth, 1.5 * girth, off_gaze) * ramp(0.0, 5.0, outside(eye.xy));
}

void main() {
    vec4 place = instance(3, 0), turn = instance(3, 1);
    if (turn.w > 0.0) place.w *= making_way(place.xyz, turn.w * place.w);
    mat2 spin = mat2(turn.x, turn.y, -turn.y, turn.x);
    vec3 at = vec3(spin * p3d_Vertex.xy, p3d_Vertex.z + p3d_Vertex.x * turn.z);
    at.y += gust(place.xy + p3d_Vertex.x * 8.0) * rig.y * 0.07;
    at = place.xyz + at * place.w;
    gl_Position = project(at);

    vec3 normal = vec3(spin * facing.xy, facing.z);
    vec3 colour = paint.rgb + paint.a * instance(3, 2).rgb;
    vec3 ambient = ambient_light(normal, rig.z);
    float hazy = haziness(at);
    sunlit = mix(colour * (ambient + direct_light(normal, rig.z)), HAZE, hazy);
#ifdef SHADOW_MAP
    shaded = mix(mix(colour * ambient, HAZE, hazy), sunlit, 0.25);
    world = at + normal * 0.25;
#endif
}
#endif
