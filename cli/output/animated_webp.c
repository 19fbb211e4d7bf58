// A looping WebP: the chunks of each still go into a frame's chunk.
#include "cli/output/animation.h"

#include <libavutil/intreadwrite.h>

enum { RIFF_HEADER = 12, CHUNK_HEADER = 8, ANIMATED = 0x02, WITH_ALPHA = 0x10, NO_BLENDING = 0x02 };

static void add_number(GByteArray *bytes, int64_t number, unsigned size)
{
    uint64_t little = GUINT64_TO_LE(number);
    g_byte_array_append(bytes, (const uint8_t *)&little, size);
}

static void add_header(GByteArray *bytes, const char name[4], int64_t size)
{
    g_byte_array_append(bytes, (const uint8_t *)name, 4);
    add_number(bytes, size, 4);
}

static void add_head(GByteArray *bytes, const struct clip *clip, int64_t file_size)
{
    add_header(bytes, "RIFF", file_size - CHUNK_HEADER);
    g_byte_array_append(bytes, (const uint8_t *)"WEBP", 4);
    add_header(bytes, "VP8X", 10);
    add_number(bytes, ANIMATED | (clip->transparent ? WITH_ALPHA : 0), 4);
    add_number(bytes, clip->width - 1, 3);
    add_number(bytes, clip->height - 1, 3);
    add_header(bytes, "ANIM", 6);
    add_number(bytes, 0, 6); // a clear background, and no end to the looping
}

static bool add_patch(GByteArray *bytes, const struct patch *patch)
{
    const AVPacket *still = patch->still;
    int64_t start = RIFF_HEADER; // of the picture's own chunks, which run to the end
    if (start + CHUNK_HEADER <= still->size && memcmp(still->data + start, "VP8X", 4) == 0)
        start += CHUNK_HEADER + (int64_t)AV_RL32(still->data + start + 4);
    if (start >= still->size)
        return false;
    add_header(bytes, "ANMF", 16 + still->size - start);
    add_number(bytes, patch->x / 2, 3);
    add_number(bytes, patch->y / 2, 3);
    add_number(bytes, patch->width - 1, 3);
    add_number(bytes, patch->height - 1, 3);
    add_number(bytes, patch->milliseconds, 3);
    add_number(bytes, NO_BLENDING, 1); // which would leave trails on transparency
    g_byte_array_append(bytes, still->data + start, (unsigned)(still->size - start));
    return true;
}

static bool webp_create(struct output *output, struct uptake *uptake, struct error *error)
{
    static const char *const settings[] = {"quality", "lossless", "compression_level", NULL};
    // Patches keep to the grid of macroblocks, so that what hasn't changed is encoded as it was.
    static const struct animation_format format = {.name = "WebP",
                                                   .encoder = "libwebp",
                                                   .options = "quality=90",
                                                   .draft = "compression_level=0",
                                                   .settings = settings,
                                                   .opaque = AV_PIX_FMT_RGB32,
                                                   .clear = AV_PIX_FMT_RGB32,
                                                   .max_side = 16383,
                                                   .alignment = 16,
                                                   .max_milliseconds = (1 << 24) - 1,
                                                   .max_bytes = UINT32_MAX - 1,
                                                   .add_head = add_head,
                                                   .add_patch = add_patch};
    return animation_create(output, &format, uptake, error);
}

const struct output_kind webp_output = {.state_size = sizeof(struct animation),
                                        .create = webp_create,
                                        .open = animation_open,
                                        .write = animation_write,
                                        .finish = animation_finish,
                                        .destroy = animation_destroy};
