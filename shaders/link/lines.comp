// Draws strips of lines into a band. A pixel takes the exact share of the line's spread that lies
// within it along the minor axis, so a line's light is its area at every angle, blurred or not.
layout(local_size_x = GROUP_SIZE) in;
layout(location = UNIFORM_CHUNK) uniform uvec2 chunk; // y is how many strips
layout(location = UNIFORM_BAND) uniform uvec4 band;

#include "exact.glsl"

#include "canvas.glsl"
#include "link_layout.h"

layout(std430, binding = STORAGE_QUEUE) readonly buffer strip_storage
{
    uvec4 strips[];
};

layout(std430, binding = STORAGE_CELLS) readonly buffer line_storage
{
    line_block lines[];
};

// How much of a line lies between two places across it, for a size as in `first`.
float share_between(vec2 places, vec4 size)
{
    precise float blur = size.y * size.y;
    precise vec2 squares = vec2(LINE_WIDE_BLUR, LINE_NARROW_BLUR) * blur;
    squares.x += size.x * size.x + size.z * size.z;
    squares = max(squares, LINE_LEAST_SPREAD);
    precise vec2 inverse = vec2(inverse_root(squares.x), inverse_root(squares.y));
    precise vec2 boxes = squares * inverse;
    precise float edge = 0.5 * (boxes.x + boxes.y);
    precise vec2 reach = min(abs(places), edge);
    precise vec2 ramp = max(reach - edge + boxes.y, 0.0);
    precise vec2 halves = reach - ramp * ramp * (0.5 * inverse.y);
    halves = choose(lessThan(places, vec2(0.0)), -halves, halves);
    precise float share = (halves.y - halves.x) * inverse.x;
    return share;
}

// Gives the carries.
uint line_draw(line_block line, float half_pixel, vec2 position, uint pixel)
{
    precise vec2 offset = position - line.start;
    precise float along = inner(offset, line.heading), aside = outer(line.heading, offset);
    precise float t = saturate(along * line.inverse_span);
    precise vec4 size = line.first + line.change * t;
    precise vec2 places = aside + vec2(-half_pixel, half_pixel);
    precise float between_ends =
        saturate(along * size.w + 0.5) - saturate((along - line.span) * size.w + 0.5);
    precise vec4 paint = (line.paint + line.paint_change * t) *
                         (share_between(places, size) * between_ends * size.x * line.inverse_pixel);
    precise float nearness = line.nearness.x + line.nearness.y * t;
    if (OCCLUDED != 0)
        paint *= canvas_opening(pixel, depth_key(reciprocal(max(nearness, TINY))));
    precise float weight = mixing_weight(line.reference_depth, nearness);
    return canvas_add(pixel, dab_of(paint, weight, line.rounding));
}

void main()
{
    uvec4 strip = strips[min(gl_GlobalInvocationID.x, chunk.y - 1u)];
    precise line_block line = lines[strip.x & ~STRIP_STEEP];
    bool steep = strip.x >= STRIP_STEEP;
    precise vec2 start = steep ? line.start.yx : line.start;
    precise float half_pixel = 0.5 * abs(steep ? line.heading.y : line.heading.x);
    precise float top = start.y - 0.5 * float(strip.w) + 0.5;
    uvec2 at = uvec2(strip.y, 0u);
    uvec4 rows = band;
    // Carries are rare, and llvmpipe pays for an atomic even where it isn't reached.
    for (uint left = gl_GlobalInvocationID.x < chunk.y ? strip.z * strip.w : 0u; left > 0u;) {
        uint index = 0u, carries = 0u;
        do {
            precise float minor = floor(top + line.slope * (float(at.x) + 0.5 - start.x));
            ivec2 pixel = ivec2(at) + ivec2(0, int(minor));
            pixel = steep ? pixel.yx : pixel;
            uvec2 inside = uvec2(pixel) - uvec2(0u, rows.y);
            precise vec2 position = vec2(pixel) + 0.5;
            index = inside.y * rows.x + inside.x;
            if (inside.x < rows.x && inside.y < rows.z)
                carries = line_draw(line, half_pixel, position, index);
            at = at.y + 1u < strip.w ? at + uvec2(0u, 1u) : uvec2(at.x + 1u, 0u);
            left--;
        } while (carries == 0u && left > 0u);
        canvas_carry(index, carries);
    }
}
