// A pin in the team's colour over a distant ogre; the player's is larger, with a gold edge.

VARYING vec2 card;
flat VARYING vec4 fill;  // a: how far it has faded in
flat VARYING vec3 edge;

#ifdef VERTEX
void main() {
    Ogre ogre = this_ogre();
    float range = distance(ogre.place, eye.xyz);
    float size = percent_of_screen(ogre.place) * mix(1.25, 0.7, ramp(300.0, 900.0, range));
    size *= 1.0 + 0.5 * ogre.crowned;
    card = p3d_Vertex.xy;
    fill = vec4(ogre.colour, ramp(90.0, 130.0, range));
    edge = mix(vec3(1.0), ogre.colour, ramp(500.0, 1500.0, range) * 0.6);
    edge = mix(edge, vec3(1.0, 0.84, 0.3), ogre.crowned);
    // From straight above, height alone would put the pin on top of the ogre.
    float clear = ogre.scale * mix(2.0, 4.3, camera_up.z);
    gl_Position = project_in_front(ogre.place + facing_camera(card * size + vec2(0.0, size + clear)), 12.0);
}
#else
void main() {
    float round_top = length(card - vec2(0.0, 0.25)) - 0.72;
    float beyond = card.y > -0.17 ? round_top : abs(card.x) * 0.82 - (card.y + 1.0) * 0.575;
    float soft = fwidth(card.x) * 0.7;
    vec3 colour = mix(fill.rgb, edge, ramp(-0.2 - soft, -0.2 + soft, beyond));
    pixel = vec4(colour, 1.0) * ramp(soft, -soft, beyond) * fill.a;
}
#endif
