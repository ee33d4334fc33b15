// The light round a gem. Card 0 is its halo, card 1 its beam, and the rest are sparkles that drift up.

VARYING vec2 card;
flat VARYING vec4 glow;  // a: the card's number

#ifdef VERTEX
void main() {
    vec4 gem = instance(2, 0);
    vec3 centre = gem_centre(gem), at;
    float size = gem_size(gem), number = p3d_Vertex.z;
    card = p3d_Vertex.xy;
    if (number == 0.0) {
        // Behind the gem, so that its facets aren't washed out.
        at = centre + facing_camera(card * size * 2.2) + normalize(centre - eye.xyz) * size * 0.9;
        glow.rgb = vec3(0.85, 0.6, 0.8) * (0.85 + 0.15 * sin(CLOCK * 3.0 + gem.x));
    } else if (number == 1.0) {
        at = centre + (camera_right.xyz * card.x * 0.5 + vec3(0.0, 0.0, 3.7 + card.y * 3.0)) * size;
        glow.rgb = vec3(0.55, 0.42, 0.55) * ramp(8.0, 30.0, distance(centre, eye.xyz));
    } else {
        float age = fract(CLOCK * 0.45 + number / 3.0 + gem.x);
        at = centre + vec3(turned(vec2(1.25, 0.0), number * 2.1 + age * 2.5), age * 2.6 - 1.0) * size;
        at += facing_camera(card * size * 0.42 * sin(age * TAU / 2.0));
        glow.rgb = vec3(1.0, 0.97, 0.85);
    }
    glow.a = number;
    gl_Position = project(at);
}
#else
void main() {
    float halo = max(1.0 - length(card), 0.0), across = 1.0 - abs(card.x);
    float beam = across * across * ramp(1.0, -0.8, card.y) * ramp(-1.0, -0.85, card.y);
    pixel = vec4(glow.rgb * (glow.a == 0.0 ? halo * halo * 1.3 : glow.a == 1.0 ? beam : twinkle(card)), 0.0);
}
#endif
