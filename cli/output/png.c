// libpng writes the chunks and ISA-L deflates the rows, a band at a time, so that the work stays in
// the cache and no copy of the frame is made.
#include "cli/output/png.h"

#include "cli/output/deflating.h"
#include "cli/output/png_rows.h"
#include "cli/output/sequence.h"

#include <errno.h>
#include <glib.h>
#include <png.h>

enum { BAND_BYTES = 192 << 10, CHUNK_BYTES = 256 << 10 };

struct deflater {
    struct isal_zstream stream;
    uint8_t level_buffer[ISAL_DEF_LVL1_DEFAULT];
    uint8_t chunk[CHUNK_BYTES];
    uint8_t band[BAND_BYTES + PNG_ROW_SLACK];
};
G_STATIC_ASSERT(BAND_BYTES > SCENE_MAX_SIDE * 8);

static void deflate_next(png_structp png, struct deflater *deflater, size_t size, int flush,
                         bool last)
{
    struct isal_zstream *stream = &deflater->stream;
    stream->avail_in = (uint32_t)size;
    stream->flush = (uint16_t)flush;
    stream->end_of_stream = last;
    bool ended;
    do {
        if (isal_deflate(stream) != COMP_OK) {
            errno = EINVAL;
            png_error(png, "deflate");
        }
        ended = stream->internal_state.state == ZSTATE_END;
        if (ended || stream->avail_out == 0) {
            png_write_chunk(png, (png_const_bytep) "IDAT", deflater->chunk,
                            CHUNK_BYTES - stream->avail_out);
            stream->next_out = deflater->chunk;
            stream->avail_out = CHUNK_BYTES;
        }
    } while (last ? !ended : stream->avail_in > 0);
}

static void deflate_band(png_structp png, struct deflater *deflater, size_t size, bool last)
{
    deflater->stream.next_in = deflater->band;
    if (deflater->stream.total_out == 0) {
        deflate_next(png, deflater, DEFLATING_OPENING_BYTES, SYNC_FLUSH, false);
        size -= DEFLATING_OPENING_BYTES;
    }
    deflate_next(png, deflater, size, NO_FLUSH, last);
}

// Inlined beside setjmp, its variables would draw a warning from newer compilers.
static __attribute__((noinline)) void write_rows(png_structp png, struct deflater *deflater,
                                                 struct png_layout layout, const uint8_t *pixels)
{
    struct isal_zstream *stream = &deflater->stream;
    deflating_start(stream, deflater->level_buffer, sizeof deflater->level_buffer);
    stream->next_out = deflater->chunk;
    stream->avail_out = CHUNK_BYTES;

    size_t row_size = png_row_size(layout);
    for (int top = 0; top < layout.height;) {
        int rows = MIN(layout.height - top, (int)(BAND_BYTES / row_size));
        enum row_filter filter = png_row_choose(layout, pixels, top + rows / 2);
        for (int i = 0; i < rows; i++)
            png_row_filter(layout, pixels, top + i, filter, deflater->band + i * row_size);
        top += rows;
        deflate_band(png, deflater, rows * row_size, top == layout.height);
    }
}

static void fail_quietly(png_structp png, png_const_charp message)
{
    (void)message; // errno says more
    png_longjmp(png, 1);
}

static bool write_chunks(png_structp png, png_infop info, struct deflater *deflater,
                         struct png_layout layout, const uint8_t *pixels)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_IHDR(png, info, layout.width, layout.height, layout.depth,
                 layout.alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png, info);
    write_rows(png, deflater, layout, pixels);
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
    return true;
}

bool png_encode(struct png_layout layout, const uint8_t *pixels, FILE *stream)
{
    if (png_row_size(layout) > BAND_BYTES) {
        errno = EFBIG;
        return false;
    }
    struct deflater *deflater = g_new(struct deflater, 1);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, fail_quietly, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    bool written = info && write_chunks(png, info, deflater, layout, pixels);
    png_destroy_write_struct(&png, &info);
    g_free(deflater);
    return written;
}

bool png_save(const char *path, struct png_layout layout, const uint8_t *pixels,
              struct error *error)
{
    struct staged *file = staged_create_with_folder(path, error);
    bool saved =
        file &&
        (png_encode(layout, pixels, staged_stream(file)) || staged_fail(file, errno, error)) &&
        staged_commit(file, false, error);
    staged_destroy(file);
    return saved;
}

static enum frame_form form_for(const struct clip *clip)
{
    return clip->encoder.bit_depth == 16 ? FRAME_RGBA16 : FRAME_RGBA8;
}

static bool encode_frame(const struct output *output, const struct frame *frame,
                         struct staged *file, struct error *error)
{
    enum frame_form form = form_for(output->clip);
    struct png_layout layout = {.width = frame->width,
                                .height = frame->height,
                                .depth = form == FRAME_RGBA16 ? 16 : 8,
                                .alpha = output->clip->transparent};
    return png_encode(layout, frame->forms[form], staged_stream(file)) ||
           staged_fail(file, errno, error);
}

static bool png_create(struct output *output, struct uptake *uptake, struct error *error)
{
    int64_t depth = output->clip->encoder.bit_depth;
    uptake->bit_depth |= depth == 8 || depth == 16;
    return sequence_create(output, form_for(output->clip), encode_frame, error);
}

const struct output_kind png_output = {.state_size = sizeof(struct sequence),
                                       .create = png_create,
                                       .open = sequence_open,
                                       .write = sequence_write};
