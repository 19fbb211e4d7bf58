#include "cli/preview/snapshot.h"

#include "cli/output/png.h"

#include <jpeglib.h>
#include <setjmp.h>

enum { JPEG_QUALITY = 92 };

static void escape(j_common_ptr jpeg)
{
    longjmp(*(jmp_buf *)jpeg->client_data, 1);
}

static bool write_jpeg(struct jpeg_compress_struct *jpeg, const struct frame *frame, FILE *stream)
{
    if (setjmp(*(jmp_buf *)jpeg->client_data))
        return false;
    jpeg_create_compress(jpeg);
    jpeg_stdio_dest(jpeg, stream);
    jpeg->image_width = frame->width;
    jpeg->image_height = frame->height;
    jpeg->input_components = 4;
    jpeg->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, JPEG_QUALITY, TRUE);
    // A spark is about a pixel wide, and would lose its colour to subsampling.
    jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(jpeg, TRUE);
    while (jpeg->next_scanline < jpeg->image_height) {
        size_t offset = (size_t)jpeg->next_scanline * frame->width * 4;
        jpeg_write_scanlines(jpeg, &(JSAMPROW){(JSAMPROW)frame->forms[FRAME_RGBA8] + offset}, 1);
    }
    jpeg_finish_compress(jpeg);
    return true;
}

static bool jpeg_encode(const struct frame *frame, FILE *stream)
{
    jmp_buf failure;
    struct jpeg_error_mgr handlers;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&handlers), .client_data = &failure};
    handlers.error_exit = escape;
    bool written = write_jpeg(&jpeg, frame, stream);
    jpeg_destroy_compress(&jpeg);
    return written;
}

GBytes *snapshot_encode(const struct frame *frame, enum quality quality, bool transparent,
                        struct error *error)
{
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    struct png_layout layout = {frame->width, frame->height, .depth = 8, .alpha = transparent};
    bool written = stream && (quality == QUALITY_DRAFT && !transparent
                                  ? jpeg_encode(frame, stream)
                                  : png_encode(layout, frame->forms[FRAME_RGBA8], stream));
    if (stream && fclose(stream) == 0 && written)
        return g_bytes_new_with_free_func(bytes, size, free, bytes);
    free(bytes);
    error_out_of_memory(error);
    return NULL;
}

const char *snapshot_type(GBytes *file)
{
    return *(const uint8_t *)g_bytes_get_data(file, NULL) == 0xff ? "image/jpeg" : "image/png";
}
