#include "cli/morph/match.h"
#include "cli/morph/points.h"
#include "gles/base/maths.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>
#include <stdlib.h>

// Random colours, of which about one in `gaps` is transparent.
static struct cells make_cells(int columns, int rows, uint32_t gaps, uint32_t seed)
{
    size_t count = (size_t)columns * rows;
    uint32_t *pixels = g_new(uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        bool is_gap = gaps && maths_hash(~i + seed) % gaps == 0;
        pixels[i] = is_gap ? 0 : maths_hash(i + (seed << 20)) | 0x01000001;
    }
    return (struct cells){{columns, rows, .cell = 1.0 / rows}, {columns, rows, (uint8_t *)pixels}};
}

// Checks that each visible cell is shown once, and gives the spread in how many particles they get.
static int check_end(const struct transition *transition, const struct cells *cells, bool is_to)
{
    size_t count = (size_t)cells->grid.columns * cells->grid.rows;
    int *shown = g_new0(int, count), *shared = g_new0(int, count);
    for (size_t i = 0; i < transition->count; i++) {
        const struct cell_pair *pair = &transition->pairs[i];
        const uint16_t *place = is_to ? pair->to : pair->from;
        const uint8_t *color = is_to ? pair->to_color : pair->from_color;
        assert_true(place[0] < cells->grid.columns && place[1] < cells->grid.rows);
        size_t cell = (size_t)place[1] * cells->grid.columns + place[0];
        const uint8_t *own = cells->image.pixels + cell * 4;
        assert_memory_equal(color,
                            own[3]  ? own
                            : is_to ? pair->from_color
                                    : pair->to_color,
                            color[3] ? 4 : 3);
        shown[cell] += color[3] > 0;
        shared[cell]++;
    }
    int fewest = INT_MAX, most = 0;
    for (size_t cell = 0; cell < count; cell++) {
        bool is_visible = cells->image.pixels[cell * 4 + 3];
        assert_int_equal(shown[cell], is_visible);
        fewest = is_visible ? MIN(fewest, shared[cell]) : fewest;
        most = MAX(most, shared[cell]);
    }
    g_free(shown);
    g_free(shared);
    return most - MIN(fewest, most);
}

static void check_order(const struct transition *transition)
{
    for (size_t i = 0; i < transition->count; i++) {
        const struct cell_pair *pair = &transition->pairs[i], *before = pair - (i > 0);
        assert_true(pair->from_color[3] || pair->to_color[3]);
        assert_true(pair->from[1] * 65536 + pair->from[0] >=
                    before->from[1] * 65536 + before->from[0]);
    }
}

static void every_cell_is_shown_once_and_shared_evenly(void **state)
{
    (void)state;
    static const int sizes[][2] = {{1, 1}, {2, 1}, {1, 65}, {13, 5}, {43, 3}, {20, 31}, {33, 32}};
    for (uint32_t i = 0; i < G_N_ELEMENTS(sizes) * G_N_ELEMENTS(sizes); i++) {
        const int *first = sizes[i / G_N_ELEMENTS(sizes)], *last = sizes[i % G_N_ELEMENTS(sizes)];
        struct cells from = make_cells(first[0], first[1], i % 2 * 5, 1);
        struct cells to = make_cells(last[0], last[1], i % 3 ? 0 : 7, 2);
        struct transition by_grid, by_transport;
        assert_true(match_grid(&from, &to, 2, &by_grid));
        check_order(&by_grid);
        check_end(&by_grid, &from, false);
        check_end(&by_grid, &to, true);
        assert_true(match_transport(&from, &to, 1, 2, &by_transport));
        check_order(&by_transport);
        assert_true(check_end(&by_transport, &from, false) <= 1);
        assert_true(check_end(&by_transport, &to, true) <= 1);
        free(by_grid.pairs);
        free(by_transport.pairs);
        g_free(from.image.pixels);
        g_free(to.image.pixels);
    }
}

static void transport_ignores_the_number_of_threads(void **state)
{
    (void)state;
    struct cells from = make_cells(250, 150, 9, 1), to = make_cells(90, 200, 0, 2);
    struct transition alone, shared;
    assert_true(match_transport(&from, &to, 1, 1, &alone));
    assert_true(match_transport(&from, &to, 1, 7, &shared));
    assert_int_equal(alone.count, shared.count);
    assert_memory_equal(alone.pairs, shared.pairs, alone.count * sizeof *alone.pairs);
    free(alone.pairs);
    free(shared.pairs);
    g_free(from.image.pixels);
    g_free(to.image.pixels);
}

static void a_picture_is_transported_onto_itself(void **state)
{
    (void)state;
    struct cells cells = make_cells(97, 61, 4, 1);
    struct transition transition;
    assert_true(match_transport(&cells, &cells, 1, 2, &transition));
    for (size_t i = 0; i < transition.count; i++)
        assert_memory_equal(transition.pairs[i].from, transition.pairs[i].to, 4);
    free(transition.pairs);
    g_free(cells.image.pixels);
}

static int64_t distance(const struct point *a, const struct point *b)
{
    int64_t sum = 0;
    for (int axis = 0; axis < POINT_AXES; axis++)
        sum += (a->at[axis] - b->at[axis]) * (int64_t)(a->at[axis] - b->at[axis]);
    return sum;
}

// By trying every subset of `to` for the first few of `from`.
static int64_t least_cost(struct span span)
{
    int64_t *least = g_new0(int64_t, 1U << span.count);
    for (unsigned used = 1; used < 1U << span.count; used++) {
        const struct point *last = &span.from[__builtin_popcount(used) - 1];
        least[used] = INT64_MAX;
        for (size_t j = 0; j < span.count; j++)
            if (used >> j & 1)
                least[used] = MIN(least[used], least[used ^ 1U << j] + distance(last, &span.to[j]));
    }
    int64_t cost = least[(1U << span.count) - 1];
    g_free(least);
    return cost;
}

static void a_group_is_paired_exactly(void **state)
{
    (void)state;
    for (uint32_t trial = 0, draw = 0; trial < 300; trial++) {
        // The narrowest range gives many ties, and the widest reaches the limits.
        int reach = (int[]){1, 30, POINT_REACH}[trial % 3];
        struct point points[2][13] = {0};
        struct span span = {points[0], points[1], .count = 1 + trial % 13};
        for (size_t i = 0; i < 2 * span.count; i++)
            for (int axis = 0; axis < POINT_AXES; axis++)
                points[i % 2][i / 2].at[axis] =
                    (int16_t)((int)(maths_hash(++draw) % (2 * reach + 1)) - reach);
        int64_t least = least_cost(span), cost = 0;
        span_assign(span);
        for (size_t i = 0; i < span.count; i++)
            cost += distance(&span.from[i], &span.to[i]);
        assert_in_range(cost, least, least + least / 10000);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cell_is_shown_once_and_shared_evenly),
        cmocka_unit_test(transport_ignores_the_number_of_threads),
        cmocka_unit_test(a_picture_is_transported_onto_itself),
        cmocka_unit_test(a_group_is_paired_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
