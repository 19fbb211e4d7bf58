// Runs along each column of a piece, writes what the drawing will read there, and clears the sums.
layout(local_size_x = GROUP_SIZE) in;
layout(location = UNIFORM_STAGE) uniform uint is_new; // the texture holds nothing yet

#include "piece.glsl"

// No look-up starts in the last slice, so it says whether the column was left empty.
layout(r32ui, binding = 0) uniform highp uimage2DArray grid_image;

// How much of a cell the camera sees, on average. Summed over a cell's particles that is just what
// the cell hides, wherever in it they lie, so no slice shows. What is hidden keeps a little, since
// it may still be all that a pixel has.
float seen_share(float before, float own)
{
    precise float mean = own < 0.03
                             ? 1.0 - own * (0.5 - 0.16666667 * own)
                             : (1.0 - power_of_two(-1.4426950 * own)) * reciprocal(max(own, 0.03));
    precise float hidden = 1.0 + min(before, 30.0);
    precise float share = 0.99 * power_of_two(-1.4426950 * before) * mean +
                          0.01 * reciprocal(hidden * (hidden + own));
    return share;
}

void main()
{
    uint column = gl_GlobalInvocationID.x, slices = uint(lights.target.size.z);
    if (column >= piece.y)
        return;
    uint width = uint(lights.target.size.x);
    ivec2 at = ivec2((piece.x + column) % width, (piece.x + column) / width);
    uint filled = sums[piece_word(column, slices)];
    uint overflow = slices - sums[piece_word(column, slices + 1u)];
    bool changes = (filled | is_new | imageLoad(grid_image, ivec3(at, slices - 1u)).x) != 0u;
    sums[piece_word(column, slices)] = sums[piece_word(column, slices + 1u)] = 0u;

    precise float before = 0.0;
    uint last = 0u;
    for (uint slice = 0u; slice < (changes ? slices : 0u); slice++) {
        uint sum = sums[piece_word(column, slice)];
        if (sum != 0u)
            sums[piece_word(column, slice)] = 0u;
        precise float own = slice == overflow ? DEPTH_UNIT : float(sum) * 1.5258789e-5;
        precise float level = GRID == GRID_CAMERA ? seen_share(before, own)
                              : GRID == GRID_LAMP ? root(before + 0.5 * own + ROOT_OFFSET)
                                                  : own;
        before += own;
        uint next = grid_half(level);
        if (slice > 0u)
            imageStore(grid_image, ivec3(at, slice - 1u), uvec4(last | next << 16));
        last = next;
    }
    imageStore(grid_image, ivec3(at, slices - 1u), uvec4(filled));
}
