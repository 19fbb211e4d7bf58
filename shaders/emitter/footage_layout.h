// The texture of an emitter that is born on a video, in C and GLSL.
#ifndef FOOTAGE_LAYOUT_H
#define FOOTAGE_LAYOUT_H

// The first row is a list of shots. Its first texel holds their count, and a loop's present phase.
// The others, from the earliest on, hold how long ago each began (a wide count of ticks, or in a
// loop a phase), its first texel, and its count of samples. A sample is half a texel: a colour, and
// a column and a row.
#define BIRTHS_WIDTH 2048u

#endif
