#include "cli/output/file_io.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <libavformat/version.h>
#include <libavutil/error.h>
#include <libavutil/mem.h>
#include <sys/stat.h>
#include <unistd.h>

#if LIBAVFORMAT_VERSION_MAJOR >= 61
typedef const uint8_t outgoing;
#else
typedef uint8_t outgoing;
#endif

enum { BUFFER_BYTES = 256 << 10, HINT_BYTES = 32 << 20 };

struct cursor {
    int descriptor;
    int64_t position;
};

static int read_bytes(void *opaque, uint8_t *bytes, int size)
{
    struct cursor *cursor = opaque;
    ssize_t count = TEMP_FAILURE_RETRY(pread(cursor->descriptor, bytes, size, cursor->position));
    if (count <= 0)
        return count ? AVERROR(errno) : AVERROR_EOF;
    cursor->position += count;
    return (int)count;
}

static int write_bytes(void *opaque, outgoing *bytes, int size)
{
    struct cursor *cursor = opaque;
    for (ssize_t done = 0; done < size;) {
        ssize_t count = TEMP_FAILURE_RETRY(
            pwrite(cursor->descriptor, bytes + done, size - done, cursor->position));
        if (count < 0)
            return AVERROR(errno);
        done += count;
        cursor->position += count;
    }
    // The disk starts on it now, and leaves less to wait for at the end. Only a hint.
    if (cursor->position / HINT_BYTES != (cursor->position - size) / HINT_BYTES)
        sync_file_range(cursor->descriptor, 0, cursor->position, SYNC_FILE_RANGE_WRITE);
    return size;
}

// FFmpeg asks only for the size, or for a place from the start.
static int64_t seek(void *opaque, int64_t offset, int whence)
{
    struct cursor *cursor = opaque;
    struct stat status;
    if (whence & AVSEEK_SIZE)
        return fstat(cursor->descriptor, &status) == 0 ? status.st_size : AVERROR(errno);
    if (whence != SEEK_SET)
        return AVERROR(EINVAL);
    cursor->position = offset;
    return offset;
}

AVIOContext *file_io_create(int descriptor, bool writing)
{
    struct cursor *cursor = g_new(struct cursor, 1);
    *cursor = (struct cursor){.descriptor = descriptor};
    return avio_alloc_context(av_malloc(BUFFER_BYTES), BUFFER_BYTES, writing, cursor, read_bytes,
                              write_bytes, seek);
}

void file_io_destroy(AVIOContext *io)
{
    if (!io)
        return;
    g_free(io->opaque);
    av_free(io->buffer);
    avio_context_free(&io);
}
