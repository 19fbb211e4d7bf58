#include "cli/output/sums.h"

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define ABC "900150983cd24fb0d6963f7d28e17f72" // the MD5 of "abc"
#define OTHER "0123456789abcdef0123456789abcdef"

static struct error error;

static struct sums *parse(const char *text)
{
    return sums_parse(text, strlen(text), "x.sums", &error);
}

static void version_1_reads_and_writes_back_the_same(void **state)
{
    (void)state;
    const char *text =
        "# motes-sums 1\n# resolution 64x36\n# fps 30000/1001\n# frames 150\n"
        "# preset " OTHER "\n# input " ABC " my photo.jpg\n0 " ABC "\n149 " OTHER "\n";
    struct sums *sums = parse(text);
    assert_non_null(sums);
    assert_int_equal(sums->height, 36);
    assert_int_equal(sums->fps.denominator, 1001);
    assert_string_equal(sums->inputs[0].name, "my photo.jpg");
    assert_string_equal(sums_find(sums, 149)->digest, OTHER);
    assert_null(sums_find(sums, 1));
    char digest[SUMS_DIGEST_SIZE];
    sums_digest((const uint8_t *)"abc", 3, digest);
    assert_string_equal(sums_find(sums, 0)->digest, digest);
    g_autofree char *written = sums_format(sums);
    assert_string_equal(written, text);
    sums_destroy(sums);
}

static void a_file_that_was_edited_still_reads(void **state)
{
    (void)state;
    struct sums *sums = parse("\xef\xbb\xbf# frames that we check\r\n#frames 9\r\n\r\n"
                              "5\t900150983CD24FB0D6963F7D28E17F72 \r\n 2  " OTHER);
    assert_non_null(sums);
    assert_int_equal(sums->frame_count, 9);
    assert_int_equal(sums->count, 2);
    assert_int_equal(sums->frames[0].number, 2);
    assert_string_equal(sums->frames[1].digest, ABC);
    sums_destroy(sums);
}

static void faults_are_named_with_their_place(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"# motes-sums 2\n", "x.sums:1: version 2 of the format needs a newer Motes"},
        {"0 " ABC "\n1 9001", "x.sums:2: \"9001\" is not an MD5"},
        {"\n\n-1 " ABC, "x.sums:3: expected a frame's number"},
        {"<<<<<<< HEAD\n", "x.sums:1: expected a frame's number"},
        {"# fps 0\n", "x.sums:1: fps must be above 0"},
        {"3 " ABC "\n3 " OTHER, "x.sums: frame 3 is listed twice"},
        {"# frames 3\n3 " ABC, "x.sums: frame 3 is past the end"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_null(parse(cases[i][0]));
        assert_memory_equal(error.message, cases[i][1], strlen(cases[i][1]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_reads_and_writes_back_the_same),
        cmocka_unit_test(a_file_that_was_edited_still_reads),
        cmocka_unit_test(faults_are_named_with_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
