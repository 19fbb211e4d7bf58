// A filter works byte by byte within a channel, so it can run on the frame's own RGBA. Alpha is
// dropped and bytes are swapped afterwards, by one shuffle.
#include "cli/output/png_rows.h"

#include <glib.h>

#ifdef __x86_64__
#define WITH_SHUFFLE __attribute__((target("ssse3"))) // in every x86 CPU since 2011
#include <tmmintrin.h>
#else
#define WITH_SHUFFLE
#endif
#define INLINED static inline __attribute__((always_inline)) WITH_SHUFFLE

typedef uint8_t bytes __attribute__((vector_size(16)));

// Where the file's bytes are in sixteen of the frame's, by depth and alpha.
static const bytes file_orders[2][2] = {
    {{0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14},
     {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}},
    {{1, 0, 3, 2, 5, 4, 9, 8, 11, 10, 13, 12},
     {1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14}},
};
G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

INLINED bytes shuffle(bytes from, bytes order)
{
#ifdef __x86_64__
    return (bytes)_mm_shuffle_epi8((__m128i)from, (__m128i)order);
#else
    bytes to;
    for (size_t i = 0; i < sizeof to; i++)
        to[i] = from[order[i]];
    return to;
#endif
}

INLINED bytes load(const uint8_t *from)
{
    bytes loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

INLINED bytes residual(enum row_filter filter, const uint8_t *row, const uint8_t *above, int step)
{
    bytes own = load(row), left = load(row - step), up = load(above);
    switch (filter) {
    case FILTER_SUB:
        return own - left;
    case FILTER_UP:
        return own - up;
    case FILTER_AVERAGE:
        return own - ((left & up) + ((left ^ up) >> 1));
    default:
        return own;
    }
}

// For the ends of a row, where whole loads would reach outside it.
INLINED bytes edge_residual(enum row_filter filter, const uint8_t *row, const uint8_t *above,
                            int step, size_t at, size_t size)
{
    uint8_t copies[2][2 * sizeof(bytes)] = {0};
    size_t before = at ? step : 0, count = before + MIN(sizeof(bytes), size - at);
    memcpy(copies[0] + sizeof(bytes) - before, row + at - before, count);
    memcpy(copies[1] + sizeof(bytes) - before, above + at - before, count);
    return residual(filter, copies[0] + sizeof(bytes), copies[1] + sizeof(bytes), step);
}

INLINED void filter_row(struct png_layout layout, const uint8_t *row, const uint8_t *above,
                        enum row_filter filter, uint8_t *to)
{
    int step = layout.depth / 2;
    size_t size = (size_t)layout.width * step, kept = layout.alpha ? 16 : 12;
    bytes order = file_orders[layout.depth == 16][layout.alpha];
    for (size_t at = 0; at < size; at += sizeof(bytes), to += kept) {
        bytes filtered = G_LIKELY(at && at + sizeof(bytes) <= size)
                             ? residual(filter, row + at, above + at, step)
                             : edge_residual(filter, row, above, step, at, size);
        filtered = shuffle(filtered, order);
        memcpy(to, &filtered, sizeof filtered);
    }
}

size_t png_row_size(struct png_layout layout)
{
    return 1 + (size_t)layout.width * (layout.alpha ? 4 : 3) * (layout.depth / 8);
}

WITH_SHUFFLE void png_row_filter(struct png_layout layout, const uint8_t *pixels, int y,
                                 enum row_filter filter, uint8_t *filtered)
{
    size_t stride = (size_t)layout.width * (layout.depth / 2);
    const uint8_t *row = pixels + y * stride, *above = y ? row - stride : row;
    if (y == 0 && filter != FILTER_NONE)
        filter = FILTER_SUB;
    *filtered++ = (uint8_t)filter;

    // A loop for each filter, with no choice left inside it.
    if (filter == FILTER_SUB)
        filter_row(layout, row, above, FILTER_SUB, filtered);
    else if (filter == FILTER_UP)
        filter_row(layout, row, above, FILTER_UP, filtered);
    else if (filter == FILTER_AVERAGE)
        filter_row(layout, row, above, FILTER_AVERAGE, filtered);
    else
        filter_row(layout, row, above, FILTER_NONE, filtered);
}

// In 1/256 bit, by a straight line between powers of two.
static uint64_t rough_log2(uint32_t value)
{
    int whole = 31 - __builtin_clz(value);
    return (uint64_t)(whole - 1) * 256 + (((uint64_t)value << 8) >> whole);
}

// The entropy of a sample of the bytes. The usual sum of sizes misjudges sparks on a plain ground.
static uint64_t estimate_cost(const uint8_t *filtered, size_t size)
{
    uint32_t counts[256] = {0}, total = 0;
    for (size_t i = 1; i < size; i += 5, total++)
        counts[filtered[i]]++;
    uint64_t cost = total * rough_log2(total | 1);
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        if (counts[i] > 1)
            cost -= counts[i] * rough_log2(counts[i]);
    return cost;
}

enum row_filter png_row_choose(struct png_layout layout, const uint8_t *pixels, int y)
{
    size_t size = png_row_size(layout);
    uint8_t *filtered = g_malloc0(size + PNG_ROW_SLACK);
    enum row_filter best = FILTER_NONE;
    uint64_t least = UINT64_MAX;
    for (enum row_filter filter = FILTER_NONE; filter < FILTER_PAETH; filter++) {
        png_row_filter(layout, pixels, y, filter, filtered);
        uint64_t cost = estimate_cost(filtered, size);
        if (cost < least) {
            least = cost;
            best = filter;
        }
    }
    g_free(filtered);
    return best;
}
