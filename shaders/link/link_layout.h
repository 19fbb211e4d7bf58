// What C and GLSL agree on for links. It follows layout.h.
#ifndef LINK_LAYOUT_H
#define LINK_LAYOUT_H

// A particle, as link_ends.comp writes it.
BLOCK(link_end_block)
{
    vec4 close; // w is the seconds from its birth or to its death, whichever are fewer
    vec4 open;
    vec4 color; // linear, with straight alpha, which is 0 for one that isn't there
};

// A line on the frame, in pixels. `first` and `change` hold its width, the lens's radius, how far
// it moves sideways, and 1 over the length of the ramp at its end.
BLOCK(line_block)
{
    vec2 start, heading;
    vec4 first, change;
    vec4 paint, paint_change; // premultiplied
    vec2 nearness;            // at its start, and the change
    float span, inverse_span;
    float slope; // of the minor axis against the major
    float rounding;
    float reference_depth;
    float inverse_pixel; // 1 over the width across it of one step along the minor axis
};

// The spread of a line across itself is two boxes, one after the other. Each has a least squared
// width, and they share the square of the lens's radius so that they come near to its disc.
#define LINE_LEAST_SPREAD 0.25
#define LINE_WIDE_BLUR 2.56
#define LINE_NARROW_BLUR 0.44

// A thread draws a strip of a line: x is the line's index, with this bit where y is the major axis;
// then the first place along that axis, how many places, and how many pixels across.
#define STRIP_STEEP 0x80000000u

#endif
