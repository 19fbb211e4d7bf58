#include "cli/media/jpeg.h"

#include "cli/media/image.h"
#include "cli/media/profile.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <jerror.h>
#include <jpeglib.h>

struct reader {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr handlers;
    jmp_buf escape;
    struct error *error;
    JOCTET *icc;
    unsigned icc_size;
    bool ran_out; // libjpeg has made up the marker that ends a file
};

static void on_error(j_common_ptr jpeg)
{
    struct reader *reader = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    if (reader->ran_out)
        error_set(reader->error, STATUS_BAD_INPUT, "the JPEG file is truncated");
    else
        error_set(reader->error, STATUS_BAD_INPUT, "can't decode the JPEG file: %s", message);
    longjmp(reader->escape, 1);
}

// libjpeg only warns where it fills lost data with grey. Its other warnings are about oddities
// that cameras write and that do no harm.
static void on_message(j_common_ptr jpeg, int level)
{
    struct reader *reader = jpeg->client_data;
    int code = jpeg->err->msg_code;
    reader->ran_out |= level < 0 && code == JWRN_JPEG_EOF;
    if (level < 0 &&
        (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC))
        on_error(jpeg);
}

// Whether a file without its last marker is whole. libjpeg doesn't warn of one that stops between
// scans, or anywhere in arithmetic coding.
static bool has_every_scan(const struct jpeg_decompress_struct *jpeg)
{
    for (int c = 0; c < jpeg->num_components; c++) {
        if (!jpeg->comp_info[c].quant_table)
            return false;
        for (int k = 0; jpeg->progressive_mode && k < DCTSIZE2; k++)
            if (jpeg->coef_bits[c][k] != 0)
                return false;
    }
    return !jpeg->arith_code;
}

static bool read_pixels(struct reader *reader, struct picture_file *file, struct image *image)
{
    struct jpeg_decompress_struct *jpeg = &reader->jpeg;
    if (setjmp(reader->escape))
        return false;
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, file->bytes, file->size);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xffff);
    jpeg_save_markers(jpeg, JPEG_APP0 + 2, 0xffff);
    jpeg_read_header(jpeg, TRUE);
    jpeg_read_icc_profile(jpeg, &reader->icc, &reader->icc_size);
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        if (!file->orientation && marker->data_length > 4 && memcmp(marker->data, "Exif", 4) == 0)
            file->orientation = exif_orientation(marker->data, marker->data_length);

    if (!image_allocate(image, jpeg->image_width, jpeg->image_height, reader->error))
        return false;
    jpeg->out_color_space = jpeg->num_components == 4 ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = image->pixels + (size_t)jpeg->output_scanline * image->width * 4;
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    if (reader->ran_out && !has_every_scan(jpeg))
        on_error((j_common_ptr)jpeg);
    return true;
}

bool jpeg_decode(struct picture_file *file, int threads, struct image *image, struct error *error)
{
    struct reader reader = {.error = error};
    reader.jpeg.err = jpeg_std_error(&reader.handlers);
    reader.jpeg.client_data = &reader;
    reader.handlers.error_exit = on_error;
    reader.handlers.emit_message = on_message;
    bool done = read_pixels(&reader, file, image);
    if (done)
        file->is_converted = profile_apply(reader.icc, reader.icc_size,
                                           reader.jpeg.num_components == 4, threads, image);
    jpeg_destroy_decompress(&reader.jpeg);
    free(reader.icc);
    return done;
}
