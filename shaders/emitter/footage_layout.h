// The texture of an emitter that is born on a video, in C and GLSL.
#ifndef FOOTAGE_LAYOUT_H
#define FOOTAGE_LAYOUT_H

// The first row is a list of shots. Its first texel says how many, and the others, from the latest
// back, hold how long ago each began (two words), its first texel, and its count of texels, which
// is a power of two. Each of those holds two samples: a colour, and a column and a row.
#define BIRTHS_WIDTH 2048u

#endif
