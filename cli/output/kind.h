// What each kind of output implements. Private to this folder.
#pragma once

#include "cli/base/pattern.h"
#include "cli/output/output.h"

// Which of the encoder options some output has taken.
struct uptake {
    bool codec, crf, bit_depth, matte;
    bool *settings; // one for each
};

struct output {
    const struct output_kind *kind;
    const struct clip *clip;
    char *name;          // as given
    const char *shape;   // the name's, or NULL; only for `create` to read
    struct pattern file; // what is written; without a prefix for standard output
    struct output_traits traits;
    void *state; // the kind's own: state_size bytes, zeroed
};

struct output_kind {
    size_t state_size;
    // Checks, and sets the file and the traits. Writes nothing.
    bool (*create)(struct output *output, struct uptake *uptake, struct error *error);
    void (*warm_up)(struct output *output); // or NULL
    bool (*open)(struct output *output, struct error *error);
    bool (*write)(struct output *output, const struct frame *frame, struct error *error);
    // In its place, for a concurrent output that puts its frames in order by itself; or NULL.
    bool (*write_placed)(struct output *output, const struct frame *frame, struct arrival arrival,
                         struct error *error);
    bool (*finish)(struct output *output, struct error *error); // or NULL
    void (*destroy)(struct output *output);                     // or NULL
};

extern const struct output_kind png_output, exr_output, sums_output, raw_output, video_output,
    gif_output, webp_output, apng_output;

// For a kind that writes one file, under the name given.
void output_name_file(struct output *output);

// For a format without alpha: fails if the clip is transparent and has no matte.
bool output_drop_alpha(const struct clip *clip, const char *format, struct uptake *uptake,
                       struct error *error);

// For a format that FFmpeg encodes: fails if this build lacks the encoder, or the frame is too
// large.
bool output_check_encoder(const struct clip *clip, const char *encoder, struct error *error);

// For a format whose parts can't be joined: fails if the clip is sharded.
bool output_refuse_shards(const struct output *output, struct error *error);
