#include "cli/media/png_decode.h"

#include "cli/base/parallel.h"
#include "cli/media/image.h"
#include "cli/media/plain_png.h"
#include "cli/media/profile.h"

#include <gio/gio.h>
#include <png.h>

struct reading {
    const uint8_t *bytes;
    size_t left;
    struct image *image;
    uint16_t **deep;
    struct error *error;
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

static void round_values(const uint16_t *deep, uint8_t *rounded, size_t count)
{
    for (size_t i = 0; i < count; i++)
        rounded[i] = (uint8_t)((deep[i] + 128) / 257);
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
    png_read_end(png, NULL);
    if (deep)
        round_values(deep, image->pixels, width * height * 4);
    return true;
}

static bool read_or_give_up(png_structp png, png_infop info, struct reading *reading)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    return read_pixels(png, info, reading);
}

bool png_decode_stored(const uint8_t *bytes, size_t size, struct image *image, uint16_t **deep,
                       struct error *error)
{
    if (plain_png_decode(bytes, size, image))
        return true;
    struct reading reading = {bytes, size, image, deep, error};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reading, give_up, ignore);
    png_infop info = png_create_info_struct(png);
    bool read = read_or_give_up(png, info, &reading);
    png_destroy_read_struct(&png, &info, NULL);
    return read;
}

// Inflated here, since libpng drops some profiles that Little CMS can use.
static struct profile *read_profile(const struct picture_file *file, bool deep)
{
    size_t skip = strnlen((const char *)file->profile, file->profile_size) + 2; // name and method
    if (skip >= file->profile_size)
        return NULL;
    g_autoptr(GZlibDecompressor) zlib = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
    g_autoptr(GOutputStream) icc = g_memory_output_stream_new_resizable();
    g_autoptr(GOutputStream) packed = g_converter_output_stream_new(icc, G_CONVERTER(zlib));
    g_output_stream_write_all(packed, file->profile + skip, file->profile_size - skip, NULL, NULL,
                              NULL);
    g_output_stream_close(packed, NULL, NULL);
    GMemoryOutputStream *memory = G_MEMORY_OUTPUT_STREAM(icc);
    size_t size = g_memory_output_stream_get_data_size(memory);
    return size ? profile_create(g_memory_output_stream_get_data(memory), size,
                                 deep ? PROFILE_RGBA16 : PROFILE_RGBA8)
                : NULL;
}

struct conversion {
    struct profile *profile;
    const struct image *image;
    uint16_t *deep;
};

static void convert_rows(void *context, size_t begin, size_t end)
{
    const struct conversion *work = context;
    size_t width = work->image->width;
    for (size_t at = begin * width * 4; at < end * width * 4; at += width * 4) {
        uint8_t *row = work->image->pixels + at;
        profile_convert(work->profile, work->deep ? (void *)(work->deep + at) : row, width);
        if (work->deep)
            round_values(work->deep + at, row, width * 4);
    }
}

bool png_decode(const struct picture_file *file, int threads, struct image *image,
                struct error *error)
{
    g_autofree uint16_t *deep = NULL;
    if (!png_decode_stored(file->bytes, file->size, image, &deep, error))
        return error_set(error, STATUS_BAD_INPUT,
                         "can't decode the PNG file: it is damaged or truncated");
    struct profile *profile = file->profile ? read_profile(file, deep != NULL) : NULL;
    if (profile)
        parallel_for(threads, image->height, 64, convert_rows,
                     &(struct conversion){profile, image, deep});
    profile_destroy(profile);
    return true;
}
