// A looping PNG: the data of each still goes into one chunk, after one that places and times it.
#include "cli/output/animation.h"

#include <isa-l/crc.h>
#include <libavutil/intreadwrite.h>
#include <png.h>

enum { SIGNATURE_SIZE = 8, CHUNK_FRAME = 12 };

static void add_number(GByteArray *bytes, int64_t number, unsigned size)
{
    uint64_t big = GUINT64_TO_BE(number);
    g_byte_array_append(bytes, (const uint8_t *)&big + sizeof big - size, size);
}

// Gives its place, for end_chunk.
static unsigned begin_chunk(GByteArray *bytes, const char name[4])
{
    unsigned start = bytes->len;
    add_number(bytes, 0, 4);
    g_byte_array_append(bytes, (const uint8_t *)name, 4);
    return start;
}

static void end_chunk(GByteArray *bytes, unsigned start)
{
    AV_WB32(bytes->data + start, bytes->len - start - 8);
    add_number(bytes, crc32_gzip_refl(0, bytes->data + start + 4, bytes->len - start - 4), 4);
}

static void add_head(GByteArray *bytes, const struct clip *clip, int64_t file_size)
{
    (void)file_size;
    g_byte_array_append(bytes, (const uint8_t *)"\x89PNG\r\n\x1a\n", SIGNATURE_SIZE);
    unsigned chunk = begin_chunk(bytes, "IHDR");
    add_number(bytes, clip->width, 4);
    add_number(bytes, clip->height, 4);
    add_number(bytes, 8, 1);
    add_number(bytes, clip->transparent ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, 1);
    add_number(bytes, 0, 3); // the usual compression and filters, and no interlacing
    end_chunk(bytes, chunk);

    chunk = begin_chunk(bytes, "sRGB");
    add_number(bytes, PNG_sRGB_INTENT_PERCEPTUAL, 1);
    end_chunk(bytes, chunk);

    chunk = begin_chunk(bytes, "acTL");
    add_number(bytes, frame_list_count(clip->frames), 4);
    add_number(bytes, 0, 4); // no end to the looping
    end_chunk(bytes, chunk);
}

// These chunks and those of the data are numbered together, but for the first frame's data.
static void add_control(GByteArray *bytes, const struct patch *patch)
{
    int64_t delay = patch->milliseconds, ticks_a_second = 1000;
    for (; delay > UINT16_MAX; ticks_a_second /= 10)
        delay = (delay + 5) / 10;
    unsigned chunk = begin_chunk(bytes, "fcTL");
    const int64_t words[] = {MAX(2 * patch->index - 1, 0), patch->width, patch->height, patch->x,
                             patch->y};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        add_number(bytes, words[i], 4);
    add_number(bytes, delay, 2);
    add_number(bytes, ticks_a_second, 2);
    add_number(bytes, 0, 2); // it stays afterwards, and isn't blended
    end_chunk(bytes, chunk);
}

static bool add_patch(GByteArray *bytes, const struct patch *patch)
{
    add_control(bytes, patch);
    unsigned chunk = begin_chunk(bytes, patch->index ? "fdAT" : "IDAT");
    if (patch->index)
        add_number(bytes, 2 * patch->index, 4);
    const AVPacket *still = patch->still;
    int64_t at = SIGNATURE_SIZE;
    while (at + CHUNK_FRAME <= still->size) {
        const uint8_t *found = still->data + at;
        at += CHUNK_FRAME + (int64_t)AV_RB32(found);
        if (at <= still->size && memcmp(found + 4, "IDAT", 4) == 0)
            g_byte_array_append(bytes, found + 8, AV_RB32(found));
    }
    end_chunk(bytes, chunk);
    return at == still->size;
}

static void add_tail(GByteArray *bytes)
{
    end_chunk(bytes, begin_chunk(bytes, "IEND"));
}

static bool apng_create(struct output *output, struct uptake *uptake, struct error *error)
{
    static const char *const settings[] = {"pred", "compression_level", NULL};
    static const struct animation_format format = {
        .name = "APNG",
        .encoder = "png",
        .options = "pred=none",
        .second_try = "pred=mixed", // better for glows, worse for confetti
        .draft = "compression_level=1",
        .settings = settings,
        .opaque = AV_PIX_FMT_RGB24,
        .clear = AV_PIX_FMT_RGBA,
        .max_side = INT32_MAX,
        .alignment = 1,
        .max_milliseconds = UINT16_MAX * 1000,
        .max_bytes = INT64_MAX,
        .add_head = add_head,
        .add_patch = add_patch,
        .add_tail = add_tail};
    return animation_create(output, &format, uptake, error);
}

const struct output_kind apng_output = {.state_size = sizeof(struct animation),
                                        .create = apng_create,
                                        .open = animation_open,
                                        .write = animation_write,
                                        .finish = animation_finish,
                                        .destroy = animation_destroy};
