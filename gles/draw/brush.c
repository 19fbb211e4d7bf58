#include "gles/draw/brush.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline))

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

static lanes disc_streak(const mark_block *mark, lanes aside, lanes along)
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

static lanes trail_fading(const mark_block *mark, lanes x, lanes y)
{
    const float *center = mark->place, *fading = mark->place + 2;
    return lanes_clamp(1 + ((x - center[0]) * fading[0] + (y - center[1]) * fading[1]), 0, 2);
}

static float opening(const struct sheet *sheet, size_t pixel, uint depth)
{
    uint solid = sheet->planes[sheet->band.stride + pixel];
    return (depth >> 7) + 1 < solid >> 8 ? (float)(255 - (solid & 255)) * 0.0039215686F : 1;
}

static word_lanes fixed_point(lanes amounts, float rounding)
{
    lanes scaled = lanes_clamp(amounts * (float)SUM_UNIT + rounding, 0, 2e9F);
    return (word_lanes) __builtin_convertvector(scaled, int_lanes);
}

INLINE void add_sums(const struct sheet *sheet, size_t pixel, word_lanes amounts)
{
    word_lanes before = sheet->sums[pixel], after = before + amounts;
    sheet->sums[pixel] = after;
    // An amount is below 2 to the power 31, so a sum that wraps loses its top bit.
    word_lanes wrapped = (before & ~after) >> 31;
    uint64_t halves[2];
    memcpy(halves, &wrapped, sizeof halves);
    if (halves[0] | halves[1]) {
        sheet->sums[sheet->band.stride + pixel] += wrapped;
        *sheet->carried = true;
    }
}

INLINE void add_paint(const struct sheet *sheet, const mark_block *mark, size_t pixel, lanes paint)
{
    float weight = mark->lines[2], rounding = mark->lines[3];
    if (!sheet->averages) {
        add_sums(sheet, pixel, fixed_point(paint, rounding) & (word_lanes){~0U, ~0U, ~0U, 0});
        return;
    }
    add_sums(sheet, pixel, fixed_point(paint * weight, rounding));
    uint cover = fixed_point(paint, rounding)[3];
    if (__builtin_add_overflow(sheet->planes[pixel], cover, &sheet->planes[pixel])) {
        sheet->sums[sheet->band.stride + pixel][3] |= 0x80000000U;
        *sheet->carried = true;
    }
}

// Some pixels of a row, or of a column.
INLINE void paint_line(const struct sheet *sheet, const mark_block *mark, int left, int top,
                       int count, bool is_row)
{
    const lanes counting = {0, 1, 2, 3}, none = {0};
    lanes x = (float)left + 0.5F + (is_row ? counting : none);
    lanes y = (float)top + 0.5F + (is_row ? none : counting);
    lanes color;
    memcpy(&color, mark->paint, sizeof color);
    size_t pixel = (top - sheet->band.top) * sheet->band.width + left;
    for (; count > 0; count -= 4) {
        lanes cover =
            mark->walk[1] & MARK_ROUND ? round_cover(sheet, mark, x, y) : box_cover(mark, x, y);
        lanes fading = sheet->trail ? trail_fading(mark, x, y) : none;
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            if (i == count)
                return;
            lanes paint = color * cover[i];
            if (sheet->trail)
                paint *= fading[i];
            if (sheet->occluded)
                paint *= opening(sheet, pixel, mark->walk[3]);
            add_paint(sheet, mark, pixel, paint);
            pixel += is_row ? 1 : sheet->band.width;
        }
        *(is_row ? &x : &y) += 4;
    }
}

// Where a line of the walk starts along the minor axis.
INLINE int line_start(const mark_block *mark, int place)
{
    float at =
        lanes_clamp(lanes_of(mark->lines[1] + mark->lines[0] * (float)place), -1e9F, 1e9F)[0];
    int whole = (int)at;
    return whole - ((float)whole > at);
}

static int lesser(int a, int b)
{
    return a < b ? a : b;
}

static int greater(int a, int b)
{
    return a > b ? a : b;
}

INLINE void paint_walk(struct sheet sheet, const mark_block *restrict mark, int top, int bottom)
{
    int columns = (int)(mark->walk[0] & 0xffff), rows = (int)(mark->walk[0] >> 16);
    int first = (int)(mark->walk[1] & 0xffff), width = sheet.band.width;
    bool steep = mark->walk[1] & MARK_STEEP;
    if (steep || mark->lines[0] == 0) {
        int first_row = steep ? first : line_start(mark, 0);
        for (int y = greater(first_row, top); y < lesser(first_row + rows, bottom); y++) {
            int start = steep ? line_start(mark, y - first) : first, x = greater(start, 0);
            paint_line(&sheet, mark, x, y, lesser(start + columns, width) - x, true);
        }
        return;
    }
    for (int x = first; x < lesser(first + columns, width); x++) {
        int start = line_start(mark, x - first), y = greater(start, top);
        paint_line(&sheet, mark, x, y, lesser(start + rows, bottom) - y, false);
    }
}

void brush_paint(const struct sheet *sheet, const mark_block *mark, int top, int bottom)
{
    // The commonest sheets get code of their own.
    struct sheet plain = {sheet->band, sheet->sums, sheet->planes, sheet->carried,
                          .streaks = sheet->streaks};
    if (sheet->trail || sheet->occluded) {
        paint_walk(*sheet, mark, top, bottom);
    } else if (sheet->averages) {
        plain.averages = true;
        paint_walk(plain, mark, top, bottom);
    } else {
        paint_walk(plain, mark, top, bottom);
    }
}

void brush_foresee(const struct sheet *sheet, const mark_block *mark)
{
    int first = (int)(mark->walk[1] & 0xffff), start = line_start(mark, 0);
    bool steep = mark->walk[1] & MARK_STEEP;
    int x = lesser(greater(steep ? start : first, 0), sheet->band.width - 1);
    int y = greater((steep ? first : start) - sheet->band.top, 0);
    for (int i = 0; i < 3; i++) {
        size_t pixel = lesser(y + i, sheet->band.rows - 1) * sheet->band.width + x;
        __builtin_prefetch(&sheet->sums[pixel], 1);
        if (sheet->averages)
            __builtin_prefetch(&sheet->planes[pixel], 1);
    }
}
