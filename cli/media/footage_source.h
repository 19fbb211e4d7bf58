// A kind of file that gives frames in order. Times are in flicks from when the file starts to play.
#pragma once

#include "cli/media/footage.h"
#include "cli/media/media.h"
#include "gles/scene/clock.h"

#include <glib.h>

struct footage_source;

struct footage_methods {
    // Sets the frame's `from` to its timestamp less the slack, and leaves its `until`.
    enum media_result (*read)(struct footage_source *source, struct footage_frame *frame,
                              struct error *error);

    // To somewhere before a time, though it may overshoot. At 0, surely to the start.
    bool (*seek)(struct footage_source *source, int64_t time, struct error *error);

    // Whether seeking gets from one time to a later one sooner than reading on.
    bool (*is_far)(struct footage_source *source, int64_t from, int64_t to);

    // After a read has failed: whether it has found a surer way, to be tried after a seek.
    bool (*take_care)(struct footage_source *source);

    void (*destroy)(struct footage_source *source);
};

// Each kind's own struct begins with this. A new one is ready to read its first frame.
struct footage_source {
    const struct footage_methods *methods; // the third and fourth may be NULL
    int64_t length;
    int64_t slack;       // how much a timestamp may have been rounded up
    int orientation;     // as in EXIF
    double pixel_aspect; // width over height, as stored
};

struct footage_source *footage_open_stream(const char *path, int threads, struct error *error);
struct footage_source *footage_open_webp(const char *path, GBytes *bytes, struct error *error);

// Borrows the paths.
struct footage_source *footage_open_stills(const char *const *paths, int count,
                                           struct rational fps);
bool footage_read_still(const char *path, int threads, struct image *image, struct error *error);

// Says that the file is, for instance, "damaged" at a time. Always false.
bool footage_fail(const char *path, const char *state, int64_t time, struct error *error);
