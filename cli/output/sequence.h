// What PNG and EXR outputs share: a file for each frame, written from many threads at once.
#pragma once

#include "cli/base/staged.h"
#include "cli/output/kind.h"

#include <pthread.h>
#include <sys/stat.h>

// A recent frame, whose file later frames of the same content can copy.
struct original {
    enum { ORIGINAL_NONE, ORIGINAL_WRITING, ORIGINAL_WRITTEN } state;
    uint64_t content;
    int64_t number;
    struct stat status;
};

typedef bool frame_encoder(const struct output *output, const struct frame *frame,
                           struct staged *file, struct error *error);

// The output's state.
struct sequence {
    frame_encoder *encode;
    pthread_mutex_t lock;
    pthread_cond_t settled;
    struct original originals[64];
    unsigned turn;
};

bool sequence_create(struct output *output, enum frame_form form, frame_encoder *encode,
                     struct error *error);
bool sequence_open(struct output *output, struct error *error);
bool sequence_write(struct output *output, const struct frame *frame, struct error *error);
