#include "gles/draw/brush.h"

#include <string.h>

static const int_lanes COUNTING = {0, 1, 2, 3};

INLINE lanes box_cover(const mark_block *mark, lanes x, lanes y)
{
    const float *center = mark->frame, *reach = mark->frame + 2;
    bool steep = mark->walk[1] & MARK_STEEP;
    float slope;
    memcpy(&slope, &mark->walk[2], sizeof slope);
    lanes major = (steep ? y : x) - center[0];
    lanes minor = (steep ? x : y) - center[1] - slope * major;
    float most[2] = {2 * reach[0] - 1, 2 * reach[1] - 1};
    return lanes_clamp(reach[0] - lanes_abs(major), 0, most[0] < 1 ? most[0] : 1) *
           lanes_clamp(reach[1] - lanes_abs(minor), 0, most[1] < 1 ? most[1] : 1);
}

INLINE lanes disc_level(const mark_block *mark, lanes distance_squared)
{
    float outside = mark->profile[1], steepness = mark->profile[2], glow = mark->profile[3];
    lanes t = lanes_clamp((outside - distance_squared) * steepness, 0, 1);
    lanes rise = 3 - 2 * t;
    return t * t * (rise + (t - rise) * glow);
}

INLINE lanes disc_streak(const mark_block *mark, lanes aside, lanes along)
{
    float span = mark->streak[2], inverse_span = mark->streak[3];
    lanes miss = aside * aside;
    lanes far = lanes_root(mark->profile[1] - miss), near = lanes_root(mark->profile[0] - miss);
    lanes cuts[4] = {-far, -near, near, far};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        cuts[i] = lanes_clamp((cuts[i] - along) * inverse_span, -0.5F, 0.5F);
    lanes widths[2] = {cuts[1] - cuts[0], cuts[3] - cuts[2]};
    lanes middles[2] = {along + 0.5F * span * (cuts[0] + cuts[1]),
                        along + 0.5F * span * (cuts[2] + cuts[3])};
    lanes mean = cuts[2] - cuts[1];
#pragma GCC unroll 3
    for (int i = -1; i <= 1; i++) {
        float step = span * 0.38729833F * (float)i;
        lanes first = middles[0] + widths[0] * step, second = middles[1] + widths[1] * step;
        mean += (disc_level(mark, miss + first * first) * widths[0] +
                 disc_level(mark, miss + second * second) * widths[1]) *
                (i == 0 ? 0.44444444F : 0.27777778F);
    }
    return mean;
}

INLINE lanes round_cover(const struct sheet *sheet, const mark_block *mark, lanes x, lanes y)
{
    const float *across = mark->frame, *down = mark->frame + 2, *heading = mark->streak;
    x -= mark->place[0];
    y -= mark->place[1];
    lanes u = across[0] * x + across[1] * y, v = down[0] * x + down[1] * y;
    if (!sheet->streaks)
        return disc_level(mark, u * u + v * v);
    return disc_streak(mark, u * heading[1] - v * heading[0], u * heading[0] + v * heading[1]);
}

INLINE lanes trail_fading(const mark_block *mark, lanes x, lanes y)
{
    const float *center = mark->place, *fading = mark->place + 2;
    return lanes_clamp(1 + ((x - center[0]) * fading[0] + (y - center[1]) * fading[1]), 0, 2);
}

INLINE lanes opening(const struct sheet *sheet, size_t pixel, uint depth)
{
    word_lanes solid;
    memcpy(&solid, &sheet->planes[sheet->band.stride + pixel], sizeof solid);
    int_lanes behind = (depth >> 7) + 1 < solid >> 8;
    lanes open = lanes_from((int_lanes)(255 - (solid & 255))) * 0.0039215686F;
    return (lanes)(((int_lanes)open & behind) | ((int_lanes)lanes_of(1) & ~behind));
}

// Of amounts that are in units of SUM_UNIT already.
INLINE word_lanes fixed_point(lanes amounts, float rounding)
{
    return (word_lanes) __builtin_convertvector(lanes_clamp(amounts + rounding, 0, 2e9F),
                                                int_lanes);
}

// An amount is below 2 to the power 31, so a sum that wraps round loses its top bit.
INLINE word_lanes add_words(void *sums, word_lanes amounts)
{
    word_lanes before;
    memcpy(&before, sums, sizeof before);
    word_lanes after = before + amounts;
    memcpy(sums, &after, sizeof after);
    return before & ~after;
}

// Four pixels of a row. Those that aren't `wanted` have 0 added.
INLINE void paint_quad(const struct sheet *sheet, const mark_block *mark, bool is_round, int left,
                       int row, int_lanes wanted)
{
    lanes x = lanes_from(left + COUNTING) + 0.5F, y = lanes_of((float)row + 0.5F);
    lanes cover = is_round ? round_cover(sheet, mark, x, y) : box_cover(mark, x, y);
    cover = (lanes)((int_lanes)cover & wanted);
    size_t pixel = (row - sheet->band.top) * sheet->band.width + left;
    lanes fading = sheet->trail ? trail_fading(mark, x, y) : lanes_of(1);
    lanes open = sheet->occluded ? opening(sheet, pixel, mark->walk[3]) : lanes_of(1);

    // The unit is a power of two, so it may be applied first.
    float weight = sheet->averages ? mark->lines[2] : 1, rounding = mark->lines[3];
    lanes color;
    memcpy(&color, mark->paint, sizeof color);
    color *= (lanes){1, 1, 1, sheet->averages} * (float)SUM_UNIT;
    word_lanes wraps[4], cover_wraps = {0};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        lanes paint = color * cover[i];
        if (sheet->trail || sheet->occluded)
            paint = paint * fading[i] * open[i];
        wraps[i] = add_words(&sheet->sums[pixel + i], fixed_point(paint * weight, rounding));
    }
    if (sheet->averages)
        cover_wraps = add_words(&sheet->planes[pixel],
                                fixed_point(color[3] * cover * fading * open, rounding));

    if (!lanes_any_top_bit(wraps[0] | wraps[1] | wraps[2] | wraps[3] | cover_wraps))
        return;
    *sheet->carried = true;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        word_lanes *carries = &sheet->sums[sheet->band.stride + pixel + i];
        *carries =
            (*carries + (wraps[i] >> 31)) | (word_lanes){0, 0, 0, cover_wraps[i] >> 31 << 31};
    }
}

// Where lines of the walk start along the minor axis.
INLINE int_lanes line_starts(const mark_block *mark, int_lanes places)
{
    return lanes_floor(mark->lines[1] + mark->lines[0] * lanes_from(places));
}

static int lesser(int a, int b)
{
    return a < b ? a : b;
}

static int greater(int a, int b)
{
    return a > b ? a : b;
}

INLINE void paint_walk(struct sheet sheet, const mark_block *restrict mark, bool is_round, int top,
                       int bottom)
{
    int columns = (int)(mark->walk[0] & 0xffff), rows = (int)(mark->walk[0] >> 16);
    int first = (int)(mark->walk[1] & 0xffff), width = sheet.band.width;
    // The next row may be another thread's, so a quad at the right edge moves left.
    if (mark->walk[1] & MARK_STEEP) {
        for (int y = greater(first, top); y < lesser(first + rows, bottom); y++) {
            int start = line_starts(mark, (int_lanes){y - first})[0], end = start + columns;
            for (int x = greater(start, 0); x < lesser(end, width); x += 4) {
                int left = lesser(x, width - 4);
                paint_quad(&sheet, mark, is_round, left, y,
                           (left + COUNTING >= x) & (left + COUNTING < end));
            }
        }
        return;
    }
    for (int x = first; x < lesser(first + columns, width); x += 4) {
        int left = lesser(x, width - 4);
        int_lanes wanted = (left + COUNTING >= x) & (left + COUNTING < first + columns);
        int_lanes starts = line_starts(mark, left - first + COUNTING);
        int end = lesser(greater(starts[0], starts[3]) + rows, bottom);
        for (int y = greater(lesser(starts[0], starts[3]), top); y < end; y++)
            paint_quad(&sheet, mark, is_round, left, y,
                       wanted & (starts <= y) & (starts > y - rows));
    }
}

WIDEST_VECTORS static void paint(const struct sheet *sheet, const mark_block *mark, int top,
                                 int bottom)
{
    // The commonest cases get code of their own.
    struct sheet plain = {sheet->band, sheet->sums, sheet->planes, .carried = sheet->carried};
    if (mark->walk[1] & MARK_ROUND) {
        paint_walk(*sheet, mark, true, top, bottom);
    } else if (sheet->trail || sheet->occluded) {
        paint_walk(*sheet, mark, false, top, bottom);
    } else if (sheet->averages) {
        plain.averages = true;
        paint_walk(plain, mark, false, top, bottom);
    } else {
        paint_walk(plain, mark, false, top, bottom);
    }
}

void brush_paint(const struct sheet *sheet, const mark_block *mark, int top, int bottom)
{
    paint(sheet, mark, top, bottom);
}

void brush_foresee(const struct sheet *sheet, const mark_block *mark)
{
    int first = (int)(mark->walk[1] & 0xffff), start = line_starts(mark, (int_lanes){0})[0];
    bool steep = mark->walk[1] & MARK_STEEP;
    int x = lesser(greater(steep ? start : first, 0), sheet->band.width - 1);
    int y = greater((steep ? first : start) - sheet->band.top, 0);
    for (int i = 0; i < 3; i++) {
        size_t pixel = lesser(y + i, sheet->band.rows - 1) * sheet->band.width + x;
        __builtin_prefetch(&sheet->sums[pixel], 1);
        __builtin_prefetch(&sheet->sums[pixel + 3], 1);
        if (sheet->averages)
            __builtin_prefetch(&sheet->planes[pixel], 1);
    }
}
