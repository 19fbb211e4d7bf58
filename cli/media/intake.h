// Reads through a file by lines or by bytes, holding only a little of it. Unlike a mapped file, one
// that shrinks meanwhile just ends early.
#pragma once

#include "gles/base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { INTAKE_MOST = 1 << 18 }; // bytes in a line, or taken at once

struct intake {
    int file;
    uint64_t size;
    uint64_t at;       // of the next byte
    uint64_t line;     // the number of the one that was read last
    const char *fault; // why reading stopped before the end, or NULL

    char *buffer; // holds the file's bytes between these places
    uint64_t from, until;
};

// The error begins with the path. Close it whatever the result.
bool intake_open(struct intake *intake, const char *path, struct error *error);
void intake_close(struct intake *intake);

// Another reader of the same file, for another thread. Free its buffer, and don't close it.
struct intake intake_share(const struct intake *intake, uint64_t at);

// NULL if there are fewer. They are borrowed until the next call.
const uint8_t *intake_take(struct intake *intake, size_t size);

// Not NUL-terminated, but the byte at `end` may be read, and is CR, LF or NUL.
struct line {
    const char *start, *end;
};

// A line ends with LF, CR LF or CR. False at the end, or on a fault.
bool intake_line(struct intake *intake, struct line *line);
