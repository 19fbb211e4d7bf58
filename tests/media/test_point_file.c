#include "cli/media/decimal.h"
#include "cli/media/point_file.h"
#include "gles/base/maths.h"
#include "gles/base/srgb_byte.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>
#include <math.h>
#include <unistd.h>

#define XYZ "property float x\nproperty float y\nproperty float z\n"
#define ASCII(count) "ply\nformat ascii 1.0\nelement vertex " #count "\n"
#define BINARY(order) "ply\nformat binary_" #order "_endian 1.0\n"

static bool read_bytes(const char *name, const char *bytes, size_t size, struct point_set *set,
                       struct error *error)
{
    g_autofree char *folder = g_dir_make_tmp("motes-points-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    assert_true(
        g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    bool read = point_file_read(path, 3, set, error);
    unlink(path);
    rmdir(folder);
    return read;
}

static void append_floats(GString *text, const char *label, const float *floats, int count)
{
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "%s%.4g", i ? " " : label, floats[i]);
}

// Every point in words, or else the message.
static void expect_bytes(const char *name, const char *bytes, size_t size, const char *pattern)
{
    struct error error;
    struct point_set set;
    g_autoptr(GString) text = g_string_new(NULL);
    if (!read_bytes(name, bytes, size, &set, &error))
        g_string_assign(text, error.message);
    for (size_t i = 0; i < set.count; i++) {
        for (int axis = 0; axis < 3; axis++)
            g_string_append_printf(text, "%s%.4f", axis ? " " : "[",
                                   set.origin[axis] + set.positions[i][axis]);
        for (int part = 0; set.colors && part < 4; part++)
            g_string_append_printf(text, "%s%02x", part ? "" : " #", set.colors[i][part]);
        if (set.linear)
            append_floats(text, " linear ", set.linear[i], 4);
        if (set.normals)
            append_floats(text, " normal ", set.normals[i], 3);
        if (set.velocities)
            append_floats(text, " velocity ", set.velocities[i], 3);
        if (set.sizes)
            append_floats(text, " size ", &set.sizes[i], 1);
        g_string_append_c(text, ']');
    }
    g_string_replace(text, ".0000", "", 0);
    point_set_clear(&set);
    if (!g_pattern_match_simple(pattern, text->str))
        fail_msg("%.400s\ngave \"%.400s\", not \"%s\"", bytes, text->str, pattern);
}

#define EXPECT(name, literal, pattern) expect_bytes(name, literal, sizeof(literal) - 1, pattern)

static void tables_agree_however_they_are_saved(void **state)
{
    (void)state;
    static const char *const forms[] = {
        "1.5 2 -3 255 128 0\n4 5 6 0 0 51\n",
        "  1.5   2 -3 255.0 128.0 0.0 \r\n\r\n4 5 6 0 0 51",
        "1.5 2 -3 255 128 0\r4 5 6 0 0 51\r",
        "1.5e0 +2 -30E-1 1 0.502 0\n4 5 6 0 0 0.2\n",
        "1.5 2 -3 65535 32896 0\n4 5 6 0 0 13107\n",
        "\xef\xbb\xbfX,Y,Z,R,G,B\r\n1.5,2,-3,255,128,0\r\n4,5,6,0,0,51\r\n",
        "//X Y Z R G B\n2\n1.5 2 -3 255 128 0\n4 5 6 0 0 51\n",
        "# x y z red green blue\n1.5, 2, -3, 255, 128, 0\n# more\n4, 5, 6, 0, 0, 51\n",
        "# the columns are x y z and colour\n1.5,2,-3,255,128,0,\n4,5,6,0,0,51,\n",
        "x;y;z;red;green;blue\n1,5;2;-3;255;128;0\n4;5;6;0;0;51\n",
        "x (m)\ty (m)\tz (m)\tr\tg\tb\n1,5\t2\t-3\t255\t128\t0\n4\t5\t6\t0\t0\t51\n",
        ",blue,note,z,y,x,red,green\n0,0,\"a, b\",-3,2,\"1.5\",255,128\n1,51,,6,5,4,0,0\n",
        "Site 4\n\"Points:0\",\"Points:1\",\"Points:2\",R,G,B\n1.5,2,-3,255,128,0\n4,5,6,0,0,51\n",
    };
    const char *points = "[1.5000 2 -3 #ff8000ff][4 5 6 #000033ff]";
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        expect_bytes("a.csv", forms[i], strlen(forms[i]), points);
    EXPECT("a.PTS", "1\n1.5 2 -3 7 255 128 0\n1\n4 5 6 9 0 0 51\n", points);
}

static void unnamed_columns_are_told_by_their_values(void **state)
{
    (void)state;
    EXPECT("a.xyz", "1 2 3 0 -0.6 0.8\n", "[1 2 3 normal 0 -0.6 0.8]");
    EXPECT("a.xyz", "1 2 3 0 0 1\n", "[1 2 3 #0000ffff]");
    EXPECT("a.xyz", "1 2 3 0 -1 0 9 9 9\n", "[1 2 3 #090909ff normal 0 -1 0]");
    EXPECT("a.xyz", "1 2 3 9 9 9 0 -1 0\n", "[1 2 3 #090909ff normal 0 -1 0]");
    EXPECT("a.xyz", "1 2 3 -900\n1 2 3 500\n", "[1 2 3 #404040ff][1 2 3 #ffffffff]");
}

static void properties_are_found_by_name(void **state)
{
    (void)state;
    EXPECT(
        "a.ply",
        ASCII(1) "property float vz\nproperty float vy\nproperty float vx\nproperty float radius\n"
                 "property list uchar int tags\nproperty float alpha\n" XYZ
                 "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
                 "1 2 3 0.25 2 7 7 0.2 4 5 6\n3 0 0 0\n",
        "[4 5 6 #ffffff33 velocity 3 2 1 size 0.5]");
    EXPECT("a.ply",
           ASCII(1) XYZ "property float r\nproperty float g\nproperty float b\nend_header\n"
                        "0 0 0 4 0.214 0",
           "[0 0 0 #ff7f00ff linear 4 0.214 0 1]");
    EXPECT("a.ply",
           ASCII(1) XYZ
           "property uchar r\nproperty uchar g\nproperty uchar b\nend_header\n0 0 0 1 1 0",
           "[0 0 0 #010100ff]");
    EXPECT("a.csv", "layer,id,x,y,z,size,r,g,b,a\nsparks,0,1,2,3,0.5,2,0,0,0.2\n",
           "[1 2 3 #ff000033 linear 2 0 0 0.2 size 0.5]");
    EXPECT("a.ply", ASCII(0) XYZ "end_header\n", "");
    EXPECT("a.csv", "x,y,z\n", "");
}

static void binary_is_read_in_both_orders(void **state)
{
    (void)state;
#define MIXED                                                                                      \
    "element note 1\nproperty list uchar short words\nelement vertex 1\nproperty short z\n"        \
    "property double y\nproperty float x\nend_header\n"
    EXPECT("a.ply", BINARY(big) MIXED "\1ab\xff\xfe\x40\x08\0\0\0\0\0\0\x3f\xc0\0\0",
           "[1.5000 3 -2]");
    EXPECT("a.ply", BINARY(little) MIXED "\1ab\xfe\xff\0\0\0\0\0\0\x08\x40\0\0\xc0\x3f",
           "[1.5000 3 -2]");
#define BYTES(end)                                                                                 \
    "ply" end "format binary_little_endian 1.0" end "element vertex 1" end "property uchar x" end  \
    "property uchar y" end "property uchar z" end "end_header" end "\n\r\n"
    EXPECT("a.ply", BYTES("\n"), "[10 13 10]");
    EXPECT("a.ply", BYTES("\r\n"), "[10 13 10]");
    EXPECT("a.ply", BYTES("\r"), "[10 13 10]");
}

// Sigmas of e^-1, e^-9 and e^-2 give a diameter of 2.828 e^-1.5, and 1 / (1 + e^-1) is 0xba.
static void a_splat_is_a_coloured_point(void **state)
{
    (void)state;
    EXPECT("a.ply",
           ASCII(2) XYZ "property float f_dc_0\nproperty float f_dc_1\nproperty float f_dc_2\n"
                        "property float opacity\nproperty float scale_0\nproperty float scale_1\n"
                        "property float scale_2\nend_header\n"
                        "1 2 3 1 -1 9 1 -1 -9 -2\n1 2 3 1 1 1 inf 0 0 0\n",
           "[1 2 3 #c738ffba size 0.6311][1 2 3 #c7c7c7ff size 2.828]");
}

static void survey_coordinates_keep_their_precision(void **state)
{
    (void)state;
    EXPECT("a.xyz", "665187.5221 5648349.8951 241.7677\n665180.3661 5648347.1046 241.9924\n",
           "[665187.5221 5648349.8951 241.7677][665180.3661 5648347.1046 241.9924]");
}

static void a_start_that_misleads_is_read_again(void **state)
{
    (void)state;
    g_autoptr(GString) text = g_string_new("x y z r g b\n");
    for (int i = 0; i < 300; i++)
        g_string_append(text, "nan nan nan 0 0 0\n");
    g_string_append(text, "5648349.8951 0 0 1 1 1\n5648349.8952 0 0 200 0 0\n");
    expect_bytes("a.xyz", text->str, text->len,
                 "[5648349.8951 0 0 #010101ff][5648349.8952 0 0 #c80000ff]");
}

static void points_that_are_not_finite_are_skipped(void **state)
{
    (void)state;
    EXPECT("a.csv",
           "x,y,z,size,nx,ny,nz\nnan,0,0,1,0,0,1\n1,2,3,1,nan,nan,nan\n0,-inf,0,1,0,0,1\n"
           "0,,0,1,0,0,1\n0,0,1e300,1,0,0,1\n4,5,6,-1,0,1,0\n0,0,0,NaN,0,0,1\n",
           "[1 2 3 normal 0 0 0 size 1][4 5 6 normal 0 1 0 size 0]");
}

static void threads_keep_the_order(void **state)
{
    (void)state;
    enum { COUNT = 200000 };
    g_autoptr(GString) bytes =
        g_string_new(BINARY(little) "element vertex 200000\n" XYZ "end_header\n");
    for (int i = 0; i < COUNT; i++) {
        float point[3] = {(float)i, i % 1000 ? 1 : NAN, (float)-i};
        g_string_append_len(bytes, (const char *)point, sizeof point);
    }
    struct error error;
    struct point_set set;
    assert_true(read_bytes("a.ply", bytes->str, bytes->len, &set, &error));
    assert_int_equal(set.count, COUNT - COUNT / 1000);
    for (size_t i = 0; i < set.count; i++)
        assert_int_equal((size_t)set.positions[i][0], i + i / 999 + 1);
    assert_true(set.low[2] == 1 - COUNT && set.high[2] == -1);
    point_set_clear(&set);
}

static void faults_are_named(void **state)
{
    (void)state;
    EXPECT("a.ply", BINARY(big) "element vertex 2000000000\n" XYZ "end_header\n123456789012",
           "*a.ply: the file is cut short: *2000000000 of \"vertex\"*only 1");
    EXPECT("a.ply", ASCII(18446744073709551615) XYZ "end_header\n1 2 3\n", "*cut short*");
    EXPECT("a.ply", ASCII(2) XYZ "end_header\n1.000 2.000 3.000\n", "*cut short*");
    EXPECT("a.ply", ASCII(-1) XYZ "end_header\n", "*line 3: \"-1\" is no count*");
    EXPECT("a.ply", ASCII(1) XYZ "end_header\n1 2 x\n", "*line 8 holds*no number");
    EXPECT("a.ply", ASCII(1) XYZ "end_header\n1 2 3 4\n", "*line 8 has more numbers*");
    EXPECT("a.ply", ASCII(1) XYZ, "*no \"end_header\"");
    EXPECT("a.ply", ASCII(0) "property half x\nend_header\n", "*line 4: \"half\" is no PLY type*");
    EXPECT("a.ply", ASCII(0) "property float x\nend_header\n", "*need the properties x, y and z");
    EXPECT("a.ply", ASCII(0) "property uint packed_position\nend_header\n",
           "*compressed Gaussian*");
    EXPECT("a.xyz", "1 2 3\n4 5.5\n", "*line 2 has only 2 of the 3 columns*");
    EXPECT("a.csv", "x,y,z\n1,2,3\n1,two,3\n", "*line 3 has no number in column 2");
    EXPECT("a.txt", "Dear Sir,\n", "*no table of points*");
    EXPECT("a.las", "LASF\0\0", "*LAS or LAZ; convert*");
}

static void decimals_are_read_as_the_c_library_does(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 20000; i++) {
        char text[64];
        double number = 0, wanted = (int32_t)maths_hash(i) / 3.0 / (1 << i % 30);
        int length = g_snprintf(text, sizeof text, "%.*f", (int)(i % 13), wanted);
        assert_true(decimal_read(text, text + length, &number));
        assert_true(number == g_ascii_strtod(text, NULL));
    }
}

static void the_table_of_srgb_steps_where_the_curve_does(void **state)
{
    (void)state;
    const struct srgb_bytes *table = srgb_bytes();
    for (int step = 0; step < 255; step++) {
        float linear = (float)srgb_to_linear((step + 0.5) / 255);
        const float tried[] = {nextafterf(linear, 0), linear, nextafterf(linear, 1),
                               linear * 0.997F, linear * 1.003F};
        for (size_t i = 0; i < G_N_ELEMENTS(tried); i++)
            assert_int_equal(srgb_byte(table, tried[i]), lround(srgb_from_linear(tried[i]) * 255));
    }
    assert_int_equal(srgb_byte(table, -1) + srgb_byte(table, NAN), 0);
    assert_int_equal(srgb_byte(table, INFINITY), 255);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_agree_however_they_are_saved),
        cmocka_unit_test(unnamed_columns_are_told_by_their_values),
        cmocka_unit_test(properties_are_found_by_name),
        cmocka_unit_test(binary_is_read_in_both_orders),
        cmocka_unit_test(a_splat_is_a_coloured_point),
        cmocka_unit_test(survey_coordinates_keep_their_precision),
        cmocka_unit_test(a_start_that_misleads_is_read_again),
        cmocka_unit_test(points_that_are_not_finite_are_skipped),
        cmocka_unit_test(threads_keep_the_order),
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(decimals_are_read_as_the_c_library_does),
        cmocka_unit_test(the_table_of_srgb_steps_where_the_curve_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
