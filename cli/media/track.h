// A file's sound as one unbroken run of samples, from the time at which the file starts to play.
// Timestamps decide: a dropout or a late start is filled with silence, and an overlap is cut.
#pragma once

#include "cli/media/media.h"
#include "gles/scene/scene.h"

struct track;

// Takes over media that was opened for its sound, and not yet read. NULL gives NULL.
struct track *track_create(struct media *media);
void track_destroy(struct track *track);

// Replaces what the frame holds with the next samples, at the decoder's own rate and in its format.
enum media_result track_read(struct track *track, AVFrame *frame, struct error *error);

// Reads to the end. The length is in seconds, exactly, and leaves out the padding with which a
// lossy encoder fills its last block, where the file says how much that is. It may be 0.
bool track_measure(struct track *track, struct rational *length, struct error *error);
