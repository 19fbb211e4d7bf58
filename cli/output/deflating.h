// How PNG and EXR start ISA-L.
#pragma once

#include <isa-l/igzip_lib.h>
#include <stddef.h>

// When ISA-L 2.30's fast loop starts a stream, it hashes the stream's address in place of data, so
// equal pixels now and then give different files. Flushing this many bytes first takes that start
// away from the fast loop. No picture has fewer.
enum { DEFLATING_OPENING_BYTES = 4 };

static inline void deflating_start(struct isal_zstream *stream, uint8_t *level_buffer, size_t size)
{
    isal_deflate_init(stream);
    stream->gzip_flag = IGZIP_ZLIB;
    stream->level = 1;
    stream->level_buf = level_buffer;
    stream->level_buf_size = (uint32_t)size;
}
