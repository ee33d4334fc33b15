// A sheet wrapped into a dome at the far plane, so that only the pixels left empty are shaded.

VARYING vec3 direction;
VARYING vec3 blue;
VARYING vec2 on_clouds;

#ifdef VERTEX
const vec3 MIDDLE = vec3(0.42, 0.68, 0.96);
const vec3 ZENITH = vec3(0.20, 0.44, 0.88);

void main() {
    float up = p3d_Vertex.y * abs(p3d_Vertex.y) * TAU / 4.0;
    direction = vec3(turned(vec2(cos(up), 0.0), p3d_Vertex.x * TAU / 2.0), sin(up));
    blue = mix(mix(HAZE, MIDDLE, ramp(0.02, 0.34, up)), ZENITH, ramp(0.2, 1.0, up));
    blue = mix(blue, vec3(1.0, 0.95, 0.82), 0.7 * pow(max(dot(direction, TO_SUN), 0.0), 9.0));
    on_clouds = vec2(p3d_Vertex.x + CLOCK * 0.0012, up / 0.68 - 0.12);
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(direction, 0.0);
    gl_Position.z = gl_Position.w * 0.9999995;
}
#else
uniform sampler2D clouds;  // light, cover

void main() {
    vec2 cloud = textureLod(clouds, vec2(on_clouds.x, clamp(on_clouds.y, 0.02, 0.98)), 0.0).rg;
    float off_sun = distance(normalize(direction), TO_SUN);
    vec3 colour = blue + vec3(1.0, 0.9, 0.6) * (ramp(0.045, 0.035, off_sun) + 0.3 * ramp(0.2, 0.0, off_sun));
    pixel = vec4(mix(colour, mix(vec3(0.68, 0.77, 0.93), vec3(1.0, 0.99, 0.95), cloud.r), cloud.g), 1.0);
}
#endif
