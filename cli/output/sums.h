// The .sums format: `#` header lines, then `FRAME MD5` a line.
#pragma once

#include "gles/base/error.h"
#include "gles/scene/scene.h"

#include <stddef.h>

enum { SUMS_VERSION = 1, SUMS_DIGEST_SIZE = 33 }; // 32 lower-case hex digits and a terminator

struct sums_input {
    const char *name; // for people; inputs pair by their order
    char digest[SUMS_DIGEST_SIZE];
};

struct sums_frame {
    int64_t number;
    char digest[SUMS_DIGEST_SIZE];
};

// What a header leaves out is zero or empty.
struct sums {
    int width, height;
    struct rational fps;
    int64_t frame_count; // of the whole clip
    char preset_digest[SUMS_DIGEST_SIZE];
    const struct sums_input *inputs;
    int input_count;
    const struct sums_frame *frames; // in rising order of number
    size_t count;
};

// The MD5 of `size` bytes of FRAME_RGBA8.
void sums_digest(const uint8_t *pixels, size_t size, char digest[SUMS_DIGEST_SIZE]);

// Errors are STATUS_BAD_INPUT, and begin with the name or path and the line.
struct sums *sums_parse(const char *text, size_t size, const char *name, struct error *error);
struct sums *sums_read(const char *path, struct error *error);
void sums_destroy(struct sums *sums);

// By number, for qsort.
int sums_frame_order(const void *a, const void *b);

// NULL if the frame isn't listed.
const struct sums_frame *sums_find(const struct sums *sums, int64_t number);

// A whole file's text. Free it with g_free.
char *sums_format(const struct sums *sums);
