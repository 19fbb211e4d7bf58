#include "cli/media/point_sink.h"

#include "gles/base/srgb_byte.h"

#include <math.h>
#include <stdlib.h>

// Anything greater counts as infinite, so that a difference or a double of two is still a float.
static const double GREATEST = 1e37;

// Nearer to 0 than this, a float is good to a sixteenth of a millimetre.
static const double FAR = 1000;

static const double fulls[] = {[SPAN_ONE] = 1, [SPAN_BYTE] = 255, [SPAN_SHORT] = 65535};

static bool is_finite(double number)
{
    return fabs(number) <= GREATEST;
}

static int compare_doubles(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static double find_origin(const double *values, size_t count)
{
    double sorted[POINT_BLOCK];
    size_t finite = 0;
    for (size_t i = 0; i < count; i++) {
        if (is_finite(values[i]))
            sorted[finite++] = values[i];
    }
    if (!finite)
        return 0;
    qsort(sorted, finite, sizeof *sorted, compare_doubles);
    double middle = sorted[finite / 2], spread = sorted[finite * 3 / 4] - sorted[finite / 4];
    return fabs(middle) > 8 * spread ? floor(middle) : 0;
}

// A colour from 0 to 1 may overshoot a little.
static enum span span_of(const struct point_block *block, enum role first, int roles,
                         enum span least)
{
    static const double ends[] = {[SPAN_ONE] = 1.99, [SPAN_BYTE] = 256, [SPAN_SHORT] = INFINITY};
    enum span span = least;
    for (int role = first; role < first + roles; role++) {
        for (size_t i = 0; i < block->count; i++) {
            double value = block->values[role][i];
            if (value > ends[span] && is_finite(value))
                span = value > ends[SPAN_BYTE] ? SPAN_SHORT : SPAN_BYTE;
        }
    }
    return span;
}

static void meet_spans(struct point_sink *sink, const struct point_block *block)
{
    if (sink->has[ROLE_COLOR])
        sink->spans_met[0] |= 1U << span_of(block, ROLE_COLOR, 3, sink->spans[0]);
    if (sink->has[ROLE_ALPHA] && !sink->set->splats)
        sink->spans_met[1] |= 1U << span_of(block, ROLE_ALPHA, 1, sink->spans[1]);
}

static bool widen_spans(struct point_sink *sink)
{
    bool widened = false;
    for (int i = 0; i < 2; i++) {
        for (; sink->spans_met[i] >> (sink->spans[i] + 1); sink->spans[i]++)
            widened = true;
    }
    return widened;
}

void point_sink_plan(struct point_sink *sink, const struct point_block *first)
{
    if (!sink->planned) {
        double origin[3], farthest = 0;
        for (int axis = 0; axis < 3; axis++) {
            origin[axis] = find_origin(first->values[ROLE_X + axis], first->count);
            farthest = fmax(farthest, fabs(origin[axis]));
        }
        if (sink->precise && farthest > FAR)
            memcpy(sink->set->origin, origin, sizeof origin);
        meet_spans(sink, first);
    }
    widen_spans(sink);
    sink->planned = true;
}

struct array {
    void **items;
    size_t size;
    bool wanted;
};

enum { ARRAY_COUNT = 7 };

static void list_arrays(struct point_sink *sink, struct array arrays[ARRAY_COUNT])
{
    struct point_set *set = sink->set;
    const bool *has = sink->has;
    bool colored = has[ROLE_COLOR] || has[ROLE_ALPHA] || has[ROLE_LINEAR] || has[ROLE_INTENSITY];
#define ARRAY(items, wanted)                                                                       \
    {                                                                                              \
        (void **)&(items), sizeof *(items), wanted                                                 \
    }
    const struct array all[ARRAY_COUNT] = {
        ARRAY(set->positions, true),
        ARRAY(set->colors, colored || set->splats),
        ARRAY(set->linear, has[ROLE_LINEAR]),
        ARRAY(set->normals, has[ROLE_NORMAL]),
        ARRAY(set->sizes, has[ROLE_SIZE] || has[ROLE_RADIUS] || has[ROLE_SPLAT_SCALE]),
        ARRAY(set->velocities, has[ROLE_VELOCITY]),
        ARRAY(sink->intensities, has[ROLE_INTENSITY]),
    };
    memcpy(arrays, all, sizeof all);
}

bool point_sink_reserve(struct point_sink *sink, size_t count, struct error *error)
{
    struct array arrays[ARRAY_COUNT];
    list_arrays(sink, arrays);
    for (const struct array *array = arrays; array < arrays + ARRAY_COUNT; array++) {
        if (!array->wanted)
            continue;
        void *items = realloc(*array->items, (count + 1) * array->size);
        if (!items)
            return error_out_of_memory(error);
        *array->items = items;
    }
    sink->room = count;
    return true;
}

// Good to five digits, with the same bits on any CPU.
static double exponential(double x)
{
    double doublings = (x < -80 ? -80 : x < 80 ? x : 80) * M_LOG2E;
    int whole = (int)(doublings + 200.5) - 200;
    double rest = (doublings - whole) * M_LN2, power;
    uint64_t bits = (uint64_t)(whole + 1023) << 52;
    memcpy(&power, &bits, sizeof power);
    double sum = 1.0 / 6 + rest * (1.0 / 24 + rest * (1.0 / 120));
    return isnan(x) ? x : power * (1 + rest * (1 + rest * (0.5 + rest * sum)));
}

// A splat becomes the disc that has the weight of its Gaussian, seen from its broadest side.
static void convert_splats(const struct point_sink *sink, struct point_block *block)
{
    double(*values)[POINT_BLOCK] = block->values;
    for (size_t i = 0; i < block->count; i++) {
        for (int part = 0; part < 3; part++)
            values[ROLE_COLOR + part][i] = 0.5 + 0.28209479 * values[ROLE_SPLAT_COLOR + part][i];
        if (sink->has[ROLE_ALPHA])
            values[ROLE_ALPHA][i] = 1 / (1 + exponential(-values[ROLE_ALPHA][i]));
        if (!sink->has[ROLE_SPLAT_SCALE])
            continue;
        double a = values[ROLE_SPLAT_SCALE][i], b = values[ROLE_SPLAT_SCALE + 1][i];
        double c = sink->has[ROLE_SPLAT_SCALE + 2] ? values[ROLE_SPLAT_SCALE + 2][i] : -INFINITY;
        double sum = c < a && c < b ? a + b : a < b ? b + c : a + c;
        values[ROLE_SIZE][i] = 2 * M_SQRT2 * exponential(0.5 * sum);
    }
}

struct storing {
    const struct point_block *block;
    bool lost[POINT_BLOCK];
};

static void store_floats(struct storing *storing, enum role role, double origin, double factor,
                         float *floats, size_t stride)
{
    const double *values = storing->block->values[role];
    for (size_t i = 0, count = storing->block->count; i < count; i++) {
        if (is_finite(values[i])) {
            floats[i * stride] = (float)((values[i] - origin) * factor);
        } else {
            floats[i * stride] = 0;
            storing->lost[i] = true;
        }
    }
}

static void store_bytes(struct storing *storing, enum role role, enum span span, uint8_t *bytes)
{
    double factor = 1 / fulls[span];
    const double *values = storing->block->values[role];
    for (size_t i = 0, count = storing->block->count; i < count; i++) {
        if (!is_finite(values[i]))
            storing->lost[i] = true;
        bytes[4 * i] = share_byte(values[i] * factor);
    }
}

static void store_linear(const struct point_sink *sink, struct storing *storing, size_t at)
{
    const struct srgb_bytes *table = srgb_bytes();
    float(*linear)[4] = sink->set->linear + at;
    uint8_t(*colors)[4] = sink->set->colors + at;
    bool has_alpha = sink->has[ROLE_LINEAR + 3];
    for (int part = 0; part < 3 + has_alpha; part++)
        store_floats(storing, ROLE_LINEAR + part, 0, 1, &linear[0][part], 4);
    for (size_t i = 0; i < storing->block->count; i++) {
        for (int part = 0; part < 3; part++)
            colors[i][part] = srgb_byte(table, linear[i][part]);
        if (has_alpha)
            colors[i][3] = share_byte(linear[i][3]);
        else
            linear[i][3] = colors[i][3] / 255.0F;
    }
}

static void store_colors(const struct point_sink *sink, struct storing *storing, size_t at)
{
    bool splats = sink->set->splats;
    uint8_t *bytes = memset(sink->set->colors + at, 255, 4 * storing->block->count);
    for (int part = 0; part < 3 && (sink->has[ROLE_COLOR] || splats); part++)
        store_bytes(storing, ROLE_COLOR + part, splats ? SPAN_ONE : sink->spans[0], bytes + part);
    if (sink->has[ROLE_ALPHA])
        store_bytes(storing, ROLE_ALPHA, splats ? SPAN_ONE : sink->spans[1], bytes + 3);
    if (sink->has[ROLE_LINEAR])
        store_linear(sink, storing, at);
    if (sink->has[ROLE_INTENSITY])
        store_floats(storing, ROLE_INTENSITY, 0, 1, sink->intensities + at, 1);
}

void point_sink_store(struct point_sink *sink, struct point_block *block, size_t at)
{
    struct point_set *set = sink->set;
    struct storing storing = {.block = block};
    meet_spans(sink, block);
    if (set->splats)
        convert_splats(sink, block);

    // Scanners leave a normal undefined where a point has too few neighbours. The point is good.
    for (int axis = 0; set->normals && axis < 3; axis++)
        store_floats(&storing, ROLE_NORMAL + axis, 0, 1, &set->normals[at][axis], 3);
    memset(storing.lost, 0, sizeof storing.lost);
    for (int axis = 0; axis < 3; axis++) {
        store_floats(&storing, ROLE_X + axis, set->origin[axis], 1, &set->positions[at][axis], 3);
        if (set->velocities)
            store_floats(&storing, ROLE_VELOCITY + axis, 0, 1, &set->velocities[at][axis], 3);
    }
    if (set->sizes) {
        bool radii = sink->has[ROLE_RADIUS];
        store_floats(&storing, radii ? ROLE_RADIUS : ROLE_SIZE, 0, 1 + radii, set->sizes + at, 1);
        for (float *size = set->sizes + at; size < set->sizes + at + block->count; size++)
            *size = *size > 0 ? *size : 0;
    }
    if (set->colors)
        store_colors(sink, &storing, at);
    for (size_t i = 0; i < block->count; i++) {
        if (storing.lost[i]) {
            set->positions[at + i][0] = NAN;
            sink->skipped++;
        }
    }
}

static void drop_lost(struct point_sink *sink)
{
    struct point_set *set = sink->set;
    struct array arrays[ARRAY_COUNT];
    list_arrays(sink, arrays);
    size_t kept = 0;
    for (size_t first = 0, end; first < set->count; first = end + 1) {
        for (end = first; end < set->count && !isnan(set->positions[end][0]);)
            end++;
        for (const struct array *array = arrays; array < arrays + ARRAY_COUNT; array++) {
            char *items = *array->items;
            if (items)
                memmove(items + kept * array->size, items + first * array->size,
                        (end - first) * array->size);
        }
        kept += end - first;
    }
    set->count = kept;
}

// Every scanner has a scale of its own, so the grey runs between nearly the least and the greatest.
static void shade_by_intensity(const struct point_sink *sink)
{
    enum { SAMPLES = 1024, TRIMMED = 16 };
    const struct point_set *set = sink->set;
    double sorted[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++)
        sorted[i] = sink->intensities[i * set->count / SAMPLES];
    qsort(sorted, SAMPLES, sizeof *sorted, compare_doubles);
    double low = sorted[TRIMMED], high = sorted[SAMPLES - 1 - TRIMMED];
    for (size_t i = 0; high > low && i < set->count; i++) {
        double share = (sink->intensities[i] - low) / (high - low);
        memset(set->colors[i], share_byte(0.25 + 0.75 * (share > 0 ? share : 0)), 3);
    }
}

// The first block may have had no finite point.
static bool move_origin(struct point_sink *sink)
{
    struct point_set *set = sink->set;
    bool moved = false;
    for (int axis = 0; sink->precise && axis < 3; axis++) {
        double low = set->low[axis], extent = set->high[axis] - low;
        if (set->origin[axis] == 0 && fabs(low) > fmax(FAR + 1, 64 * extent)) {
            set->origin[axis] = floor(low);
            moved = true;
        }
    }
    return moved;
}

bool point_sink_finish(struct point_sink *sink)
{
    if (sink->skipped)
        drop_lost(sink);
    point_set_measure(sink->set);
    bool widened = widen_spans(sink);
    if (move_origin(sink) || widened) {
        sink->skipped = 0;
        return false;
    }
    if (sink->intensities && sink->set->count)
        shade_by_intensity(sink);
    return true;
}
