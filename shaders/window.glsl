// llvmpipe reads a storage block one lane and one word at a time, and an image several times as
// fast. So there a block is read through a window: an image over the same memory. A compiler
// doesn't know that the two are one, so a write to what was fetched must depend on it.
#include "window_layout.h"

#if SOFTWARE
layout(rgba32ui, binding = WINDOW_SUMS) readonly uniform highp uimageBuffer sum_window;
layout(rgba32ui, binding = WINDOW_FILM) readonly uniform highp uimageBuffer film_window;
layout(rgba32ui, binding = WINDOW_BLOOM) readonly uniform highp uimageBuffer bloom_window;
layout(rgba32ui, binding = WINDOW_CELLS) readonly uniform highp uimageBuffer cell_window;
layout(rgba32ui, binding = WINDOW_PLANES) readonly uniform highp uimageBuffer plane_window;
layout(rgba32ui, binding = WINDOW_PIXELS) readonly uniform highp uimageBuffer pixel_window;

uint word_of(uvec4 texel, uint index)
{
    uvec2 pair = (index & 2u) == 0u ? texel.xy : texel.zw;
    return (index & 1u) == 0u ? pair.x : pair.y;
}

#define fetch(window, block, index) imageLoad(window, int(index))
#define fetch_word(window, block, index) word_of(fetch(window, block, (index) >> 2), index)
#define fetch_floats(window, block, index) uintBitsToFloat(fetch(window, block, index))
#else
#define fetch(window, block, index) block[index]
#define fetch_word(window, block, index) block[index]
#define fetch_floats(window, block, index) block[index]
#endif
