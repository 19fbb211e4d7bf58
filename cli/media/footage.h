// A video, an animation or numbered stills, read by time. Times are in flicks, on the picture's own
// clock, which is 0 at its `start`. Errors are STATUS_BAD_INPUT, and begin with a file's path.
#pragma once

#include "cli/media/image.h"
#include "cli/media/picture.h"

struct footage_frame {
    int64_t from, until;     // when it shows; the first and the last may do so for ever
    const char *path;        // of the file that it is in; borrowed from the picture
    struct AVFrame *decoded; // NULL where that is a still, which is read when it is developed
};

// Decodes on from the last frame found, or from a key frame if that is quicker.
struct footage;

// Borrows the picture. Reads the first frame and the file's end, so it finds a file that is cut
// short, but not damage in the middle.
struct footage *footage_open(const struct picture *picture, int threads, struct error *error);
void footage_close(struct footage *footage);

// Upright, and in square pixels.
void footage_measure(const struct footage *footage, double *width, double *height);

// From its `start` to its end.
int64_t footage_length(const struct footage *footage);

// The last frame whose timestamp has been reached. The caller releases it.
bool footage_find(struct footage *footage, int64_t time, struct footage_frame *frame,
                  struct error *error);
void footage_frame_release(struct footage_frame *frame);

// Whether it is of a kind that has no alpha.
bool footage_frame_is_opaque(const struct footage_frame *frame);

// Decodes all from its start to its end, to find any damage.
bool footage_check(const struct picture *picture, int threads, struct error *error);

// Upright and in sRGB, but with pixels of the shape that they are stored in. Any thread may call
// it, even while another finds a frame. The caller frees the pixels.
bool footage_develop(const struct footage *footage, const struct footage_frame *frame, int threads,
                     struct image *image, struct error *error);

// For most frames, a quicker way to a view than developing and then scaling. Any thread may call
// it.
bool footage_can_render(const struct footage_frame *frame);
bool footage_render(const struct footage *footage, const struct footage_frame *frame,
                    struct view view, int threads, struct image *image, struct error *error);
