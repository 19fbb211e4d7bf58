// OpenEXR: linear half floats with premultiplied alpha, in ZIP blocks. ISA-L deflates them many
// times faster than the zlib in FFmpeg's encoder does.
#include "cli/output/deflating.h"
#include "cli/output/sequence.h"

#include <errno.h>
#include <glib.h>
#include <libavutil/intreadwrite.h>
#include <libavutil/rational.h>

enum { BLOCK_ROWS = 16, BLOCK_HEAD = 8, HALF = 1, ZIP = 3, FLOAT_ONE = 0x3f800000, RUN = 16 };

struct coder {
    const struct frame *frame;
    int first_channel; // of A, B, G and R, the order in which they are stored
    uint8_t *split, *steps, *packed;
    struct isal_zstream stream;
    uint8_t level_buffer[ISAL_DEF_LVL1_DEFAULT];
};

static void add_words(GByteArray *bytes, const uint32_t *words, int count)
{
    for (int i = 0; i < count; i++)
        g_byte_array_append(bytes, (const uint8_t *)&(uint32_t){GUINT32_TO_LE(words[i])}, 4);
}

static void add_name(GByteArray *bytes, const char *name)
{
    g_byte_array_append(bytes, (const uint8_t *)name, (guint)strlen(name) + 1);
}

// Its value is to follow.
static void add_attribute(GByteArray *bytes, const char *name, const char *type, uint32_t size)
{
    add_name(bytes, name);
    add_name(bytes, type);
    add_words(bytes, &size, 1);
}

static void add_numbers(GByteArray *bytes, const char *name, const char *type,
                        const uint32_t *words, int count)
{
    add_attribute(bytes, name, type, 4 * count);
    add_words(bytes, words, count);
}

static void add_header(GByteArray *bytes, const struct clip *clip, int first_channel)
{
    add_words(bytes, (uint32_t[]){20000630, 2}, 2);
    add_attribute(bytes, "channels", "chlist", 18 * (4 - first_channel) + 1);
    for (int i = first_channel; i < 4; i++) {
        add_name(bytes, (char[]){"ABGR"[i], 0});
        add_words(bytes, (uint32_t[]){HALF, 0, 1, 1}, 4);
    }
    add_name(bytes, "");
    add_attribute(bytes, "compression", "compression", 1);
    g_byte_array_append(bytes, &(uint8_t){ZIP}, 1);
    const uint32_t window[] = {0, 0, clip->width - 1, clip->height - 1};
    add_numbers(bytes, "dataWindow", "box2i", window, 4);
    add_numbers(bytes, "displayWindow", "box2i", window, 4);
    add_attribute(bytes, "lineOrder", "lineOrder", 1);
    g_byte_array_append(bytes, &(uint8_t){0}, 1);
    add_numbers(bytes, "screenWindowCenter", "v2f", (uint32_t[]){0, 0}, 2);
    add_numbers(bytes, "screenWindowWidth", "float", &(uint32_t){FLOAT_ONE}, 1);
    add_numbers(bytes, "pixelAspectRatio", "float", &(uint32_t){FLOAT_ONE}, 1);
    AVRational rate;
    av_reduce(&rate.num, &rate.den, clip->fps.numerator, clip->fps.denominator, INT_MAX);
    add_numbers(bytes, "framesPerSecond", "rational", (uint32_t[]){rate.num, rate.den}, 2);
    add_numbers(bytes, "gamma", "float", &(uint32_t){FLOAT_ONE}, 1);
    add_name(bytes, "");
}

static inline void split_run(const uint16_t *restrict pixels, int channel, int count,
                             uint8_t *restrict lows, uint8_t *restrict highs)
{
    for (int x = 0; x < count; x++) {
        lows[x] = (uint8_t)pixels[4 * x + channel];
        highs[x] = (uint8_t)(pixels[4 * x + channel] >> 8);
    }
}

// Rows hold one channel after another. All the block's low bytes go first, and then its high ones.
static void split_block(const struct coder *coder, int top, size_t size)
{
    int width = coder->frame->width;
    const uint16_t *row =
        (const uint16_t *)coder->frame->forms[FRAME_HALF] + (size_t)top * width * 4;
    for (uint8_t *lows = coder->split; lows < coder->split + size / 2; row += (size_t)width * 4)
        for (int i = coder->first_channel; i < 4; i++, lows += width)
            split_run(row, 3 - i, width, lows, lows + size / 2);
}

// The buffers have room for a last run that is too long.
static void take_steps(const uint8_t *restrict bytes, size_t size, uint8_t *restrict steps)
{
    steps[0] = bytes[0];
    for (size_t at = 0; at + 1 < size; at += RUN)
        for (size_t i = 0; i < RUN; i++)
            steps[at + i + 1] = (uint8_t)(bytes[at + i + 1] - bytes[at + i] + 128);
}

// A block that deflates no smaller is stored as it is.
static size_t pack_block(struct coder *coder, int top, size_t size)
{
    split_block(coder, top, size);
    take_steps(coder->split, size, coder->steps);
    struct isal_zstream *stream = &coder->stream;
    deflating_start(stream, coder->level_buffer, sizeof coder->level_buffer);
    stream->next_in = coder->steps;
    stream->next_out = coder->packed + BLOCK_HEAD;
    stream->avail_out = (uint32_t)size - 1;
    stream->avail_in = DEFLATING_OPENING_BYTES;
    stream->flush = SYNC_FLUSH;
    bool fits = isal_deflate(stream) == COMP_OK && stream->avail_out > 0;
    stream->avail_in = (uint32_t)size - DEFLATING_OPENING_BYTES;
    stream->flush = NO_FLUSH;
    stream->end_of_stream = true;
    if (fits && isal_deflate(stream) == COMP_OK && stream->internal_state.state == ZSTATE_END)
        return stream->total_out;
    for (size_t i = 0; i < size; i++)
        coder->packed[BLOCK_HEAD + i] = coder->split[i / 2 + i % 2 * (size / 2)];
    return size;
}

// The head ends with room for the blocks' places in the file, and is written last.
static bool write_blocks(struct coder *coder, GByteArray *head, struct staged *file,
                         struct error *error)
{
    const struct frame *frame = coder->frame;
    size_t table = head->len, row_size = (size_t)frame->width * (4 - coder->first_channel) * 2;
    g_byte_array_set_size(head, head->len + (frame->height + BLOCK_ROWS - 1) / BLOCK_ROWS * 8);
    uint64_t place = head->len;
    if (fseek(staged_stream(file), (long)place, SEEK_SET) != 0)
        return staged_fail(file, errno, error);
    for (int top = 0; top < frame->height; top += BLOCK_ROWS, table += 8) {
        size_t size = pack_block(coder, top, row_size * MIN(BLOCK_ROWS, frame->height - top));
        AV_WL32(coder->packed, top);
        AV_WL32(coder->packed + 4, (uint32_t)size);
        AV_WL64(head->data + table, place);
        if (!staged_write(file, coder->packed, BLOCK_HEAD + size, error))
            return false;
        place += BLOCK_HEAD + size;
    }
    return fseek(staged_stream(file), 0, SEEK_SET) == 0
               ? staged_write(file, head->data, head->len, error)
               : staged_fail(file, errno, error);
}

static bool encode_frame(const struct output *output, const struct frame *frame,
                         struct staged *file, struct error *error)
{
    size_t room = (size_t)frame->width * BLOCK_ROWS * 8 + RUN;
    g_autofree uint8_t *buffers = g_malloc0(3 * room);
    struct coder *coder = g_new(struct coder, 1);
    coder->frame = frame;
    coder->first_channel = output->clip->transparent ? 0 : 1;
    coder->split = buffers;
    coder->steps = buffers + room;
    coder->packed = buffers + 2 * room;
    g_autoptr(GByteArray) head = g_byte_array_new();
    add_header(head, output->clip, coder->first_channel);
    bool written = write_blocks(coder, head, file, error);
    g_free(coder);
    return written;
}

static bool exr_create(struct output *output, struct uptake *uptake, struct error *error)
{
    uptake->bit_depth |= output->clip->encoder.bit_depth == 16;
    return sequence_create(output, FRAME_HALF, encode_frame, error);
}

const struct output_kind exr_output = {.state_size = sizeof(struct sequence),
                                       .create = exr_create,
                                       .open = sequence_open,
                                       .write = sequence_write};
