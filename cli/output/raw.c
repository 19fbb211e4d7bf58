// 8-bit RGBA on standard output.
#include "cli/output/kind.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { PIPE_BYTES = 1 << 20 }; // the most that Linux gives without privileges

static bool raw_create(struct output *output, struct uptake *uptake, struct error *error)
{
    uptake->bit_depth |= output->clip->encoder.bit_depth == 8;
    output->traits = (struct output_traits){.forms = 1U << FRAME_RGBA8};
    return !isatty(STDOUT_FILENO) ||
           error_set(error, STATUS_BAD_INPUT,
                     "raw frames are not for a terminal; pipe them to a program or a file");
}

static bool raw_open(struct output *output, struct error *error)
{
    (void)output, (void)error;
    fcntl(STDOUT_FILENO, F_SETPIPE_SZ, PIPE_BYTES); // fewer wake-ups, if it is a pipe
    return true;
}

static bool raw_write(struct output *output, const struct frame *frame, struct error *error)
{
    (void)output;
    size_t size = (size_t)frame->width * frame->height * 4;
    if (fwrite(frame->forms[FRAME_RGBA8], 1, size, stdout) == size && fflush(stdout) == 0)
        return true;
    return error_set(error, STATUS_OUTPUT, "can't write to standard output: %s", strerror(errno));
}

const struct output_kind raw_output = {.create = raw_create, .open = raw_open, .write = raw_write};
