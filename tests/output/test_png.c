#include "cli/output/png_rows.h"

#include <glib.h>
#include <malloc.h>
#include <png.h>
#include <setjmp.h>
#include <stdarg.h>
#include <sys/mman.h>

#include <cmocka.h>

// Half of the bytes are near a gradient, so that rows deflate, but not to nothing.
static uint8_t *make_pixels(struct png_layout layout)
{
    size_t size = (size_t)layout.width * layout.height * (layout.depth / 2);
    uint8_t *pixels = g_malloc(size);
    g_autoptr(GRand) random = g_rand_new_with_seed(layout.width);
    for (size_t i = 0; i < size; i++)
        pixels[i] = (uint8_t)(g_rand_boolean(random) ? g_rand_int(random)
                                                     : i / 64 + g_rand_int(random) % 3);
    return pixels;
}

// Byte `i` of row `y` as the file holds it before filtering; 0 outside the picture.
static int file_byte(struct png_layout layout, const uint8_t *pixels, int y, int i)
{
    if (y < 0 || i < 0)
        return 0;
    int bytes = layout.depth / 8, channels = layout.alpha ? 4 : 3, sample = i / bytes;
    size_t index = ((size_t)y * layout.width + sample / channels) * 4 + sample % channels;
    return bytes == 1 ? pixels[index] : ((const uint16_t *)pixels)[index] >> (i % 2 ? 0 : 8) & 255;
}

static void check_filters(struct png_layout layout)
{
    g_autofree uint8_t *pixels = make_pixels(layout);
    int size = (int)png_row_size(layout) - 1, step = size / layout.width;
    g_autofree uint8_t *row = g_malloc(size + 1 + PNG_ROW_SLACK);
    for (int filter = 0; filter < FILTER_PAETH; filter++)
        for (int y = 0; y < layout.height; y++) {
            png_row_filter(layout, pixels, y, filter, row);
            assert_true(y == 0 || row[0] == filter);
            for (int i = 0; i < size; i++) {
                int left = file_byte(layout, pixels, y, i - step);
                int up = file_byte(layout, pixels, y - 1, i);
                int predicted = (const int[]){0, left, up, (left + up) / 2}[row[0]];
                assert_int_equal((uint8_t)(row[1 + i] + predicted),
                                 file_byte(layout, pixels, y, i));
            }
        }
}

static void check_round_trip(struct png_layout layout)
{
    g_autofree uint8_t *pixels = make_pixels(layout);
    FILE *file = tmpfile();
    assert_true(png_encode(layout, pixels, file));
    rewind(file);

    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_benign_errors(png, false);
    png_read_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    assert_int_equal(png_get_image_height(png, info), layout.height);
    assert_int_equal(png_get_rowbytes(png, info), png_row_size(layout) - 1);
    png_bytepp rows = png_get_rows(png, info);
    for (int y = 0; y < layout.height; y++)
        for (int i = 0; i < (int)png_row_size(layout) - 1; i++)
            assert_int_equal(rows[y][i], file_byte(layout, pixels, y, i));
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
}

static void for_each_kind(void (*check)(struct png_layout), int width, int height)
{
    for (int depth = 8; depth <= 16; depth += 8)
        for (int alpha = 0; alpha < 2; alpha++)
            check((struct png_layout){width, height, depth, alpha});
}

static void vector_filters_match_the_plain_definition(void **state)
{
    (void)state;
    for (int width = 1; width < 20; width++)
        for_each_kind(check_filters, width, 5);
    for_each_kind(check_filters, 451, 40);
}

static void libpng_reads_back_every_sample(void **state)
{
    (void)state;
    for_each_kind(check_round_trip, 1, 1);
    for_each_kind(check_round_trip, 451, 300); // several bands and chunks
    for_each_kind(check_round_trip, 16384, 3);
}

// Every mapping that is kept pushes the encoder's memory to a new address. An address that leaks
// into the deflater's hash table changes the file once in thousands of times.
static void the_bytes_do_not_depend_on_addresses(void **state)
{
    (void)state;
    if (g_getenv("MOTES_SANITIZED"))
        skip(); // a sanitizer's allocator chooses the addresses itself
    enum { ADDRESSES = 40000, STEP = 64 << 10 };
    struct png_layout layout = {256, 1, 8, false};
    uint8_t pixels[256 * 4] = {255}; // the first repeat starts at the third byte, where it leaks
    char first[512] = {0};
    for (int i = 0; i < ADDRESSES; i++) {
        assert_ptr_not_equal(mmap(NULL, STEP, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0),
                             MAP_FAILED);
        char later[sizeof first] = {0};
        FILE *file = fmemopen(i ? later : first, sizeof first, "w");
        assert_true(png_encode(layout, pixels, file));
        fclose(file);
        if (i)
            assert_memory_equal(later, first, sizeof first);
    }
}

static void a_full_disk_is_a_failure(void **state)
{
    (void)state;
    struct png_layout layout = {200, 200, 8, true};
    g_autofree uint8_t *pixels = make_pixels(layout);
    char small[100];
    FILE *file = fmemopen(small, sizeof small, "w");
    assert_false(png_encode(layout, pixels, file));
    fclose(file);
}

int main(void)
{
    mallopt(M_MMAP_THRESHOLD, 128 << 10); // the encoder's memory is always a mapping of its own
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vector_filters_match_the_plain_definition),
        cmocka_unit_test(libpng_reads_back_every_sample),
        cmocka_unit_test(the_bytes_do_not_depend_on_addresses),
        cmocka_unit_test(a_full_disk_is_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
