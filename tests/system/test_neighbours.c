#include "gles/base/maths.h"
#include "gles/scene/neighbours.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum { COUNT = 1500 };

static bool mark(void *found, uint32_t first, uint32_t second, double distance)
{
    (void)distance;
    ((uint8_t *)found)[first * COUNT + second]++;
    return true;
}

static void assert_as_brute_force(float points[COUNT][3], double distance)
{
    struct neighbours *neighbours = neighbours_create(points, sizeof *points, COUNT, distance);
    uint8_t *found = calloc(COUNT, COUNT);
    assert_true(neighbours_walk(neighbours, mark, found));
    uint64_t count = 0, wrong = 0;
    for (int i = 0; i < COUNT * COUNT; i++) {
        const float *a = points[i / COUNT], *b = points[i % COUNT];
        double x = (double)a[0] - b[0], y = (double)a[1] - b[1], z = (double)a[2] - b[2];
        bool near = a < b && x * x + y * y + z * z < distance * distance;
        count += near;
        wrong += found[i] != near;
    }
    assert_int_equal(wrong, 0);
    assert_true(count > 100);
    assert_int_equal(neighbours_count(neighbours, count), count);
    assert_int_equal(neighbours_count(neighbours, 50), 51);
    neighbours_destroy(neighbours);
    free(found);
}

static void finds_each_near_pair_once(void **state)
{
    (void)state;
    static float cloud[COUNT][3], lattice[COUNT][3], remote[COUNT][3];
    for (uint32_t i = 0; i < 3 * COUNT; i++) {
        float share = (float)(maths_hash(i) >> 8) / (1 << 23) - 1;
        cloud[i / 3][i % 3] = share;
        lattice[i / 3][i % 3] = truncf(4 * share) / 4; // with both zeros, and points that coincide
        remote[i / 3][i % 3] = i % 3 ? share : 1e18F;
    }
    for (int i = 1; i <= 64; i *= 4) {
        assert_as_brute_force(cloud, 0.09 * i);
        assert_as_brute_force(lattice, 0.0625 * i);
        assert_as_brute_force(remote, 0.02 * i);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(finds_each_near_pair_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
