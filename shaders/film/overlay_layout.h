// A picture layer's uniforms, in C and GLSL. It follows layout.h.
#ifndef OVERLAY_LAYOUT_H
#define OVERLAY_LAYOUT_H

#define OVERLAY_MOST_TAPS 64

// From the centre of a pixel of the frame to a place in the picture, where texels' centres are
// whole: x and y of each row multiply the pixel's, and z is added.
BLOCK(tap_block)
{
    vec4 across, down;
};

BLOCK(overlay_block)
{
    vec4 color; // linear, with the opacity in its alpha
    vec4 reach; // left, top, right and bottom of the frame's pixels that it may touch
    uvec2 size;
    uint tap_count;
    float tap_share;
    tap_block taps[OVERLAY_MOST_TAPS];
};

#endif
