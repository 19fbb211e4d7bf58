#include "cli/media/png_decode.h"

#include "cli/media/image.h"
#include "cli/media/plain_png.h"
#include "cli/media/profile.h"
#include "gles/base/parallel.h"

#include <gio/gio.h>
#include <png.h>

struct reading {
    const uint8_t *bytes;
    size_t left;
    struct image *image;
    uint16_t **deep;
    struct error *error;
    bool needs_ending; // what follows the pixels must be sound too
};

static void take_bytes(png_structp png, png_bytep into, size_t size)
{
    struct reading *reading = png_get_io_ptr(png);
    if (size > reading->left)
        png_error(png, "it is cut short");
    memcpy(into, reading->bytes, size);
    reading->bytes += size;
    reading->left -= size;
}

static void give_up(png_structp png, png_const_charp reason)
{
    struct reading *reading = png_get_error_ptr(png);
    error_set(reading->error, STATUS_BAD_INPUT, "can't decode the PNG file: %s", reason);
    png_longjmp(png, 1);
}

static void ignore(png_structp png, png_const_charp warning)
{
    (void)png, (void)warning;
}

static bool read_pixels(png_structp png, png_infop info, struct reading *reading)
{
    struct image *image = reading->image;
    png_set_read_fn(png, reading, take_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // image_allocate has ours
    png_set_chunk_malloc_max(png, 0);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); // all but tRNS
#ifdef PNG_IGNORE_ADLER32
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON); // the CRCs suffice
#endif
    png_read_info(png, info);
    size_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (!image_allocate(image, (int64_t)width, (int64_t)height, reading->error))
        return false;
    uint16_t *deep = *reading->deep =
        png_get_bit_depth(png, info) == 16 ? g_new0(uint16_t, width * height * 4) : NULL;

    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    png_set_swap(png);
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--)
        for (size_t start = 0; start < width * height * 4; start += width * 4)
            png_read_row(png, deep ? (uint8_t *)&deep[start] : &image->pixels[start], NULL);
    if (reading->needs_ending)
        png_read_end(png, NULL);
    if (deep)
        profile_round(NULL, deep, image->pixels, width * height);
    return true;
}

static bool read_or_give_up(png_structp png, png_infop info, struct reading *reading)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    return read_pixels(png, info, reading);
}

static bool read_stored(struct reading reading)
{
    if (plain_png_decode(reading.bytes, reading.left, reading.image))
        return true;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reading, give_up, ignore);
    png_infop info = png_create_info_struct(png);
    bool read = read_or_give_up(png, info, &reading);
    png_destroy_read_struct(&png, &info, NULL);
    return read;
}

bool png_decode_stored(const uint8_t *bytes, size_t size, struct image *image, uint16_t **deep,
                       struct error *error)
{
    return read_stored((struct reading){bytes, size, image, deep, error, true});
}

// Inflated here, since libpng drops some profiles that Little CMS can use.
static GBytes *inflate_profile(const struct picture_file *file)
{
    size_t skip = 2; // the name's terminator, and the method
    if (file->profile)
        skip += strnlen((const char *)file->profile, file->profile_size);
    if (!file->profile || skip >= file->profile_size)
        return g_bytes_new(NULL, 0);
    g_autoptr(GZlibDecompressor) zlib = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
    g_autoptr(GOutputStream) icc = g_memory_output_stream_new_resizable();
    g_autoptr(GOutputStream) packed = g_converter_output_stream_new(icc, G_CONVERTER(zlib));
    g_output_stream_write_all(packed, file->profile + skip, file->profile_size - skip, NULL, NULL,
                              NULL);
    g_output_stream_close(packed, NULL, NULL);
    return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(icc));
}

struct conversion {
    struct profile *profile;
    bool is_narrow; // black is 16 and white 235, as in video
    const struct image *image;
    const uint16_t *deep;
};

static void convert_rows(void *context, size_t begin, size_t end)
{
    const struct conversion *work = context;
    size_t count = (size_t)work->image->width * 4;
    int64_t level = work->deep ? 256 : 257;
    uint16_t *row = g_new(uint16_t, count);
    for (size_t at = begin * count; at < end * count; at += count) {
        uint8_t *pixels = work->image->pixels + at;
        for (size_t i = 0; i < count; i++)
            row[i] = work->deep ? work->deep[at + i] : pixels[i] * 257;
        for (size_t i = 0; work->is_narrow && i < count; i++)
            if (i % 4 != 3)
                row[i] = (uint16_t)(CLAMP(row[i] - 16 * level, 0, 219 * level) * UINT16_MAX /
                                    (219 * level));
        profile_round(work->profile, row, pixels, count / 4);
    }
    g_free(row);
}

bool png_decode(struct picture_file *file, int threads, struct image *image, struct error *error)
{
    g_autofree uint16_t *deep = NULL;
    if (!read_stored((struct reading){file->bytes, file->size, image, &deep, error, false}))
        return error_set(error, STATUS_BAD_INPUT,
                         "can't decode the PNG file: it is damaged or truncated");
    g_autoptr(GBytes) icc = inflate_profile(file);
    struct cicp cicp = file->cicp ? (struct cicp){file->cicp[0], file->cicp[1]} : (struct cicp){0};
    struct conversion work = {
        .profile = profile_choose(file, g_bytes_get_data(icc, NULL), g_bytes_get_size(icc), cicp,
                                  deep ? PROFILE_RGBA16 : PROFILE_RGBA8),
        .is_narrow = file->cicp && !file->cicp[3],
        .image = image,
        .deep = deep,
    };
    file->is_converted = work.profile || work.is_narrow;
    if (file->is_converted)
        parallel_for(threads, image->height, 64, convert_rows, &work);
    profile_destroy(work.profile);
    return true;
}
