// The fragment stage of things that are lit at their vertices, which give a colour in sun and one in shade.

VARYING vec3 sunlit;
#ifdef SHADOW_MAP
VARYING vec3 shaded;
VARYING vec3 world;
#endif

#ifndef VERTEX
void main() {
#ifdef SHADOW_MAP
    pixel = vec4(mix(shaded, sunlit, sunshine(world, 1.0)), 1.0);
#else
    pixel = vec4(sunlit, 1.0);
#endif
}
#endif
