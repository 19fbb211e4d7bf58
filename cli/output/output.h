// Frames in, files out. The kind of output follows from its name. Callers own the threads.
#pragma once

#include "cli/base/flag.h"
#include "cli/base/frame_list.h"
#include "cli/base/pattern.h"
#include "cli/media/audio.h"
#include "cli/output/sums.h"
#include "gles/base/frame.h"

struct matte {
    bool present;
    uint8_t color[3]; // for renderer_options too
};

// Each goes to those outputs that can use it. It is an error if none can.
struct encoder_options {
    const char *codec;     // or NULL
    const char *crf;       // or NULL
    int64_t bit_depth;     // or 0
    struct words settings; // each KEY=VALUE
    struct matte matte;
};

extern const struct flag encoder_flags[];

// What is to be written. Outputs borrow it, and all that it points to, until they are destroyed.
struct clip {
    int width, height;
    struct rational fps;
    int64_t frame_count; // of the whole scene
    bool transparent;
    const struct frame_list *frames; // those asked for, before any shard takes its part
    struct shard shard;
    struct soundtrack sound;
    struct encoder_options encoder;
    int threads; // for a video encoder
    bool draft;  // it should favour speed over size

    // Not read before output_open or output_segment_is_complete.
    const char *identity; // 32 hex digits for all that decides the result; the same in every shard
    const char *preset_digest;       // read only if an output needs_digests
    const struct sums_input *inputs; // likewise
    int input_count;
};

struct output_traits {
    unsigned forms;     // 1 << FRAME_x for each form that it reads
    bool concurrent;    // takes frames in any order, from many threads; else in order, from one
    bool sequence;      // each frame is a file, complete when output_write returns
    bool segmented;     // writes this shard's segment, for `motes join`
    bool has_sound;     // carries the clip's soundtrack
    bool needs_digests; // a .sums file
};

struct output;

// Makes an output for each name, with every check that needs no writing: formats, sizes, encoders,
// their options, alpha, sound and shards. On failure all are NULL. `shapes`, unless NULL, has
// one for each name, for pattern_parse_shaped.
bool outputs_create(const char *const *names, const char *const *shapes, int count,
                    const struct clip *clip, struct output **outputs, struct error *error);

// Drops whatever was not finished, and leaves older files as they were.
void output_destroy(struct output *output);

struct output_traits output_traits(const struct output *output);

// Whether an output of this name has a file for each frame.
bool output_names_sequence(const char *name);

// The files that it writes; without a prefix for standard output.
const struct pattern *output_files(const struct output *output);

// The file that a frame goes to: its own, the segment or the one file. NULL for standard output.
// Free it with g_free.
char *output_path(const struct output *output, int64_t number);

// Whether writing any of the clip's frames would replace the file at `path`, however it is spelled.
bool output_replaces(const struct output *output, const char *path);

// Whether a segmented output's file is there, whole, and made from this clip and shard. If so,
// it counts from now on as newer than other renders' segments. Call it before output_open.
bool output_segment_is_complete(const struct output *output);

// Starts the encoder early, and touches no file. Any failure is left for output_open to meet.
void output_warm_up(struct output *output);

// Starts the encoder, makes missing folders and clears away what killed runs left in them.
// A shard with no frames opens and finishes too, so that its segment says so.
bool output_open(struct output *output, struct error *error);

// Where a frame comes among those that an output is given.
struct arrival {
    int64_t place; // from 0
    bool repeats;  // it has the pixels of the one before
};

// Is done with the frame when it returns.
bool output_write(struct output *output, const struct frame *frame, struct arrival arrival,
                  struct error *error);

// Call once, after the last write has returned, from any thread. Gives the file its final name.
bool output_finish(struct output *output, struct error *error);
