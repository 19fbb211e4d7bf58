// A points layer's own uniforms, in C and GLSL. It follows layout.h.
#ifndef CLOUD_LAYOUT_H
#define CLOUD_LAYOUT_H

// A chunk is planes, with some words for each point, and the first holds positions. A plane's place
// is the sum of the words in those before it, and 0 if the file has no such plane.
BLOCK(cloud_block)
{
    vec4 plain_color; // encoded
    uint color_at, linear_at, size_at, velocity_at, normal_at;
    vec2 travel; // seconds of velocity to add, where the shutter closes and opens
    vec2 ages;   // the layer's time then
    float life;
    float size, size_scale; // the former for points without a size of their own, or the layer's
};

#endif
