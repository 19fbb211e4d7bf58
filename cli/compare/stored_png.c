#include "cli/compare/stored_png.h"

#include "cli/media/file.h"
#include "cli/media/image.h"
#include "cli/media/plain_png.h"

#include <png.h>

struct reading {
    const uint8_t *bytes;
    size_t left;
    struct source_frame *frame;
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

static bool read_pixels(png_structp png, png_infop info, struct reading *reading)
{
    struct source_frame *frame = reading->frame;
    png_set_read_fn(png, reading, take_bytes);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); // all but tRNS
#ifdef PNG_IGNORE_ADLER32
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON); // the CRCs suffice
#endif
    png_read_info(png, info);
    size_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (!image_allocate(&frame->image, (int64_t)width, (int64_t)height, reading->error))
        return false;
    if (png_get_bit_depth(png, info) == 16)
        frame->deep = g_new0(uint16_t, width * height * 4);

    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    png_set_swap(png);
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--)
        for (size_t start = 0; start < width * height * 4; start += width * 4)
            png_read_row(png,
                         frame->deep ? (uint8_t *)&frame->deep[start] : &frame->image.pixels[start],
                         NULL);
    png_read_end(png, NULL);

    for (size_t i = 0; frame->deep && i < width * height * 4; i++)
        frame->image.pixels[i] = (uint8_t)((frame->deep[i] + 128) / 257);
    return true;
}

static bool read_or_give_up(png_structp png, png_infop info, struct reading *reading)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    return read_pixels(png, info, reading);
}

bool source_frame_read_png(struct source_frame *frame, struct error *error)
{
    g_autoptr(GBytes) file = file_map(frame->path, error);
    if (!file)
        return false;
    struct reading reading = {g_bytes_get_data(file, NULL), g_bytes_get_size(file), frame, error};
    if (plain_png_decode(reading.bytes, reading.left, &frame->image))
        return true;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reading, give_up, ignore);
    png_infop info = png_create_info_struct(png);
    bool read = read_or_give_up(png, info, &reading);
    png_destroy_read_struct(&png, &info, NULL);
    return read || error_prefix(error, "%s: ", frame->path);
}
