#include "gles/base/maths.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

static void agrees_with_the_c_library(void **state)
{
    (void)state;
    for (int i = -2000; i <= 2000; i++) {
        double degrees = i * 0.731;
        assert_true(fabs(maths_sin(degrees) - sin(degrees * M_PI / 180)) < 1e-13);
        assert_true(fabs(maths_exp2(i * 0.0173) / exp2(i * 0.0173) - 1) < 1e-14);
        assert_true(fabs(maths_log2(exp2(i * 0.0173)) - i * 0.0173) < 1e-13);
    }
}

static void right_angles_are_exact(void **state)
{
    (void)state;
    for (int quarter = -8; quarter <= 8; quarter++) {
        assert_true(maths_sin(90 * quarter) == round(sin(quarter * M_PI / 2)));
        assert_true(maths_cos(90 * quarter) == round(cos(quarter * M_PI / 2)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_the_c_library),
        cmocka_unit_test(right_angles_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
