#include "cli/output/spool.h"

#include <errno.h>
#include <glib.h>
#include <isa-l/igzip_lib.h>

struct spool {
    struct staged *file; // never committed
    uint32_t size, capacity;
    uint8_t *packed;
    struct isal_zstream deflater;
    struct inflate_state inflater;
};

struct spool *spool_create(const char *path, size_t size, struct error *error)
{
    struct staged *file = staged_create(path, error);
    if (!file)
        return NULL;
    struct spool *spool = g_new(struct spool, 1);
    spool->file = file;
    spool->size = (uint32_t)size;
    spool->capacity = (uint32_t)(size + size / 1024 + 1024); // room for stored blocks
    spool->packed = g_try_malloc(spool->capacity);
    if (spool->packed)
        return spool;
    staged_fail(file, ENOMEM, error);
    spool_destroy(spool);
    return NULL;
}

void spool_destroy(struct spool *spool)
{
    if (!spool)
        return;
    staged_destroy(spool->file);
    g_free(spool->packed);
    g_free(spool);
}

bool spool_put(struct spool *spool, const uint8_t *frame, struct error *error)
{
    struct isal_zstream *stream = &spool->deflater;
    isal_deflate_stateless_init(stream);
    stream->gzip_flag = IGZIP_GZIP; // for its checksum
    stream->next_in = (uint8_t *)frame;
    stream->avail_in = spool->size;
    stream->next_out = spool->packed;
    stream->avail_out = spool->capacity;
    stream->end_of_stream = true;
    if (isal_deflate_stateless(stream) != COMP_OK)
        return staged_fail(spool->file, EOVERFLOW, error);
    return staged_write(spool->file, &stream->total_out, sizeof stream->total_out, error) &&
           staged_write(spool->file, spool->packed, stream->total_out, error);
}

bool spool_rewind(struct spool *spool, struct error *error)
{
    return fseek(staged_stream(spool->file), 0, SEEK_SET) == 0 ||
           staged_fail(spool->file, errno, error);
}

bool spool_get(struct spool *spool, uint8_t *frame, struct error *error)
{
    FILE *file = staged_stream(spool->file);
    struct inflate_state *state = &spool->inflater;
    isal_inflate_init(state);
    state->crc_flag = ISAL_GZIP;
    state->next_in = spool->packed;
    state->next_out = frame;
    state->avail_out = spool->size;
    return (fread(&state->avail_in, sizeof state->avail_in, 1, file) == 1 &&
            state->avail_in <= spool->capacity &&
            fread(spool->packed, state->avail_in, 1, file) == 1 &&
            isal_inflate_stateless(state) == ISAL_DECOMP_OK) ||
           staged_fail(spool->file, EIO, error);
}
