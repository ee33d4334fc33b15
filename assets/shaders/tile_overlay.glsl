// A picture draped over the field, with a texel for each tile.

uniform vec4 overlay_form;  // its width and height in metres, and whether to rule the tiles

VARYING vec2 share;

#ifdef VERTEX
void main() {
    share = p3d_Vertex.xy * 0.5 + 0.5;
    vec2 at = share * overlay_form.xy;
    gl_Position = project(vec3(at, field_height(at)));
}
#else
uniform sampler2D overlay;

void main() {
    vec2 tiles = share * vec2(textureSize(overlay, 0)), width = fwidth(tiles);
    vec2 from_line = (0.5 - abs(fract(tiles) - 0.5)) / width;  // in pixels
    float ruled = ramp(1.0, 0.0, min(from_line.x, from_line.y)) * ramp(0.4, 0.1, max(width.x, width.y));
    pixel = mix(textureLod(overlay, share, 0.0), vec4(0.0, 0.0, 0.0, 1.0), 0.16 * ruled * overlay_form.z);
}
#endif
