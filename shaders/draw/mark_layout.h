// What C and GLSL agree on for marks. It follows layout.h.
#ifndef MARK_LAYOUT_H
#define MARK_LAYOUT_H

// Each particle has a label of two words, which are 0 where it leaves nothing. One holds its first
// stripe, and above it the one after its last. The other's bytes are the blocks that it may change:
// the first column and row, each taken from 255, then the last ones. Before all labels comes one
// whose first word is set if a program for specks met something else.

// A footprint of splat.glsl, a box or a round one, as mark.comp leaves it for the host to paint.
// A speck needs only the first four vectors, which are one line of a cache.
BLOCK(mark_block)
{
    uvec4 walk; // the counts, x with y above it; the first line and the flags; the slope; the depth
    vec4 lines; // the walk's shear and its origin; the weight; the rounding
    vec4 paint; // premultiplied
    vec4 frame; // a box's centre and reach, or a round one's `across` and `down`
    vec4 place; // the centre, and the fading
    vec4 profile; // a disc
    vec4 streak;  // the heading, the span and its inverse
    vec4 unused;
};

#define MARK_STEEP 0x10000u
#define MARK_ROUND 0x20000u

// The host's threads share out a band in stripes of 2 to the first power rows, and the film skips
// blocks of 2 to the second power pixels a side.
#define MARK_STRIPE_BITS 5
#define MARK_BLOCK_BITS 6

#endif
