// Everything on the HUD is a rounded box, which may be turned, hollow, blurred or filled with a glyph.
// canvas.py writes five texels for each one.
#ifdef VERTEX
uniform samplerBuffer boxes;
uniform vec4 window;  // width and height in pixels, and pixels to the unit
in vec4 p3d_Vertex;  // the corner, from -1 to 1, and the box's number
out vec4 place;  // in the box and in the texture, in pixels
out vec4 inside_clip;
flat out vec4 shape;
flat out vec4 colour;
flat out float sharpness;

void main() {
    int first = 5 * int(p3d_Vertex.z);
    vec4 box = texelFetch(boxes, first) * window.z;  // centre, half size
    vec4 form = texelFetch(boxes, first + 1);  // cosine, sine, corner radius, outline width
    vec4 ink = texelFetch(boxes, first + 2);  // glyph's corner, whether there is one, blur
    vec4 clip = texelFetch(boxes, first + 4) * window.z;
    float blur = 1.0 + ink.w * window.z;
    vec2 local = p3d_Vertex.xy * (box.zw + 0.5 * blur * (1.0 - ink.z));
    vec2 pixel = box.xy + mat2(form.x, form.y, -form.y, form.x) * local;
    place = vec4(local, ink.xy + (local + box.zw) * ink.z);
    inside_clip = vec4(pixel - clip.xy, clip.zw - pixel);
    float radius = min(form.z * window.z, min(box.z, box.w));
    shape = vec4(box.zw - radius, radius, form.w > 0.0 ? form.w * window.z : 1e5);
    colour = texelFetch(boxes, first + 3);
    sharpness = 1.0 / blur;
    gl_Position = vec4((pixel / window.xy * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}
#else
uniform sampler2D glyphs;
in vec4 place;
in vec4 inside_clip;
flat in vec4 shape;
flat in vec4 colour;
flat in float sharpness;
out vec4 result;

void main() {
    vec2 beyond = abs(place.xy) - shape.xy;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - shape.z;
    float cover = clamp(0.5 - max(outside, -outside - shape.w) * sharpness, 0.0, 1.0);
    vec2 room = min(inside_clip.xy, inside_clip.zw);
    cover *= step(0.0, min(room.x, room.y)) * texelFetch(glyphs, ivec2(place.zw), 0).r;
    result = vec4(colour.rgb, colour.a * cover);
}
#endif
