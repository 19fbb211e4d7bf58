#include "cli/media/plain_png.h"

#include "cli/media/image.h"

#include <glib.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <libavutil/intreadwrite.h>

enum { CHUNK_FRAME = 12, HEADER_SIZE = 13, COLOR_RGB = 2, COLOR_RGBA = 6 };

// One pixel, widened in the first four lanes.
typedef int16_t lanes __attribute__((vector_size(16)));
typedef uint8_t bytes __attribute__((vector_size(16)));
typedef uint32_t words __attribute__((vector_size(16)));
typedef uint8_t narrow __attribute__((vector_size(8)));

struct chunks {
    const uint8_t *next, *end;
    const uint8_t *type, *data; // of the current one
    uint32_t size;
};

static bool chunk_next(struct chunks *c)
{
    if (c->end - c->next < CHUNK_FRAME || AV_RB32(c->next) > c->end - c->next - CHUNK_FRAME)
        return false;
    c->size = AV_RB32(c->next);
    c->type = c->next + 4;
    c->data = c->next + 8;
    c->next = c->data + c->size + 4;
    return crc32_gzip_refl(0, c->type, 4 + (uint64_t)c->size) == AV_RB32(c->data + c->size);
}

static bool chunk_is(const struct chunks *c, const char *type)
{
    return memcmp(c->type, type, 4) == 0;
}

// Moves on to the next chunk of a type, past those that change no stored value.
static bool chunk_seek(struct chunks *c, const char *type)
{
    while (chunk_next(c)) {
        if (chunk_is(c, type))
            return true;
        if (chunk_is(c, "tRNS") || !(g_ascii_islower(*c->type) || chunk_is(c, "IDAT")))
            return false;
    }
    return false;
}

static bool inflate_row(struct inflate_state *state, struct chunks *c, uint8_t *row, size_t size)
{
    state->next_out = row;
    state->avail_out = (uint32_t)size;
    while (isal_inflate(state) == ISAL_DECOMP_OK) {
        if (state->avail_out == 0)
            return true;
        if (state->avail_in > 0 || !chunk_seek(c, "IDAT"))
            return false;
        state->next_in = (uint8_t *)c->data;
        state->avail_in = c->size;
    }
    return false;
}

static inline lanes load(const uint8_t *pixel)
{
    bytes packed = (bytes)(words){AV_RN32(pixel)}, zero = {0};
    return (lanes)__builtin_shufflevector(packed, zero, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6,
                                          22, 7, 23);
}

// The compiler makes one instruction of each.
static inline lanes lesser(lanes a, lanes b)
{
    for (int i = 0; i < 8; i++)
        a[i] = MIN(a[i], b[i]);
    return a;
}

static inline lanes greater(lanes a, lanes b)
{
    for (int i = 0; i < 8; i++)
        a[i] = MAX(a[i], b[i]);
    return a;
}

static inline lanes predict(enum row_filter filter, lanes left, lanes up, lanes corner)
{
    if (filter != FILTER_PAETH)
        return filter == FILTER_SUB       ? left
               : filter == FILTER_UP      ? up
               : filter == FILTER_AVERAGE ? (left + up) >> 1
                                          : (lanes){0};
    // The standard's choice, in fewer steps from the pixel on the left, for which each one waits.
    lanes low = lesser(left, up), high = greater(left, up), bar = (3 * corner - up) - left;
    lanes other = low ^ ((low ^ corner) & (high > bar));
    return high ^ ((high ^ other) & (bar > low));
}

// An RGB row's fourth lane holds rubbish, which never reaches the other three.
static inline __attribute__((always_inline)) void unfilter_as(enum row_filter filter,
                                                              const uint8_t *from, int channels,
                                                              const uint8_t *above, uint8_t *row,
                                                              size_t width)
{
    uint32_t opaque = channels == 3 ? GUINT32_TO_BE(UINT8_MAX) : 0;
    lanes left = {0}, corner = {0};
    for (size_t x = 0; x < width; x++) {
        lanes up = load(above + x * 4);
        left = (load(from + x * channels) + predict(filter, left, up, corner)) & UINT8_MAX;
        corner = up;
        narrow pixel = __builtin_convertvector(left, narrow);
        uint32_t word = AV_RN32(&pixel) | opaque;
        memcpy(row + x * 4, &word, sizeof word);
    }
}

static bool unfilter(const uint8_t *filtered, int channels, const uint8_t *above, uint8_t *row,
                     size_t width)
{
    // A loop for each filter, with no choice left inside it.
#pragma GCC unroll 5
    for (enum row_filter filter = FILTER_NONE; filter < FILTER_COUNT; filter++)
        if (*filtered == filter)
            unfilter_as(filter, filtered + 1, channels, above, row, width);
    return *filtered < FILTER_COUNT;
}

static bool read_rows(struct chunks *c, int channels, const struct image *image)
{
    size_t width = image->width, size = 1 + width * channels;
    uint8_t *filtered = g_malloc0(size + 1), *nothing = g_malloc0(width * 4);
    struct inflate_state state;
    isal_inflate_init(&state);
    state.crc_flag = ISAL_ZLIB;
    bool sound = true;
    for (int y = 0; y < image->height && sound; y++) {
        uint8_t *row = image->pixels + y * width * 4;
        sound = inflate_row(&state, c, filtered, size) &&
                unfilter(filtered, channels, y ? row - width * 4 : nothing, row, width);
    }
    g_free(filtered);
    g_free(nothing);
    return sound && chunk_seek(c, "IEND");
}

bool plain_png_decode(const uint8_t *file, size_t size, struct image *image)
{
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    if (size < sizeof signature || memcmp(file, signature, sizeof signature) != 0)
        return false;
    struct chunks c = {.next = file + sizeof signature, .end = file + size};
    if (!chunk_next(&c) || !chunk_is(&c, "IHDR") || c.size != HEADER_SIZE)
        return false;
    int depth = c.data[8], color = c.data[9], methods = c.data[10] | c.data[11] | c.data[12];
    uint32_t width = AV_RB32(c.data), height = AV_RB32(c.data + 4);
    struct error unused;
    if (depth != 8 || (color != COLOR_RGB && color != COLOR_RGBA) || methods != 0 ||
        MIN(width, height) == 0 || MAX(width, height) > SCENE_MAX_SIDE ||
        !image_allocate(image, width, height, &unused))
        return false;
    if (read_rows(&c, color == COLOR_RGB ? 3 : 4, image))
        return true;
    image_clear(image);
    return false;
}
