#include "cli/output/spool.h"

#include <errno.h>
#include <isa-l/igzip_lib.h>
#include <unistd.h>

struct extent {
    int64_t start, size;
};

struct spool {
    struct staged *file; // never committed
    uint32_t size;
    GArray *extents; // one for each frame
    struct extent last;
};

struct spool *spool_create(const char *path, size_t size, struct error *error)
{
    struct staged *file = staged_create(path, error);
    if (!file)
        return NULL;
    struct spool *spool = g_new(struct spool, 1);
    *spool = (struct spool){file, (uint32_t)size,
                            .extents = g_array_new(false, false, sizeof(struct extent))};
    return spool;
}

void spool_destroy(struct spool *spool)
{
    if (!spool)
        return;
    staged_destroy(spool->file);
    g_array_unref(spool->extents);
    g_free(spool);
}

GBytes *spool_pack(const struct spool *spool, const uint8_t *frame)
{
    uint32_t capacity = spool->size + spool->size / 1024 + 1024; // room for stored blocks
    g_autofree uint8_t *packed = g_try_malloc(capacity);
    struct isal_zstream *stream = g_new(struct isal_zstream, 1);
    isal_deflate_stateless_init(stream);
    stream->gzip_flag = IGZIP_GZIP; // for its checksum
    stream->next_in = (uint8_t *)frame;
    stream->avail_in = spool->size;
    stream->next_out = packed;
    stream->avail_out = capacity;
    stream->end_of_stream = true;
    bool fits = packed && isal_deflate_stateless(stream) == COMP_OK;
    GBytes *bytes = fits ? g_bytes_new_take(g_steal_pointer(&packed), stream->total_out) : NULL;
    g_free(stream);
    return bytes;
}

bool spool_put(struct spool *spool, GBytes *packed, struct error *error)
{
    if (packed)
        spool->last = (struct extent){spool->last.start + spool->last.size,
                                      (int64_t)g_bytes_get_size(packed)};
    g_array_append_val(spool->extents, spool->last);
    return !packed ||
           staged_write(spool->file, g_bytes_get_data(packed, NULL), spool->last.size, error);
}

bool spool_close(struct spool *spool, struct error *error)
{
    return fflush(staged_stream(spool->file)) == 0 || staged_fail(spool->file, errno, error);
}

bool spool_repeats(const struct spool *spool, int64_t index)
{
    const struct extent *extent = &g_array_index(spool->extents, struct extent, index);
    return index > 0 && extent[-1].start == extent->start;
}

bool spool_get(const struct spool *spool, int64_t index, uint8_t *frame, struct error *error)
{
    struct extent extent = g_array_index(spool->extents, struct extent, index);
    g_autofree uint8_t *packed = g_try_malloc(extent.size);
    if (!packed)
        return staged_fail(spool->file, ENOMEM, error);
    struct inflate_state *state = g_new(struct inflate_state, 1);
    isal_inflate_init(state);
    state->crc_flag = ISAL_GZIP;
    state->next_in = packed;
    state->avail_in = (uint32_t)extent.size;
    state->next_out = frame;
    state->avail_out = spool->size;
    int descriptor = fileno(staged_stream(spool->file));
    bool whole = pread(descriptor, packed, extent.size, extent.start) == extent.size &&
                 isal_inflate_stateless(state) == ISAL_DECOMP_OK;
    g_free(state);
    return whole || staged_fail(spool->file, EIO, error);
}
