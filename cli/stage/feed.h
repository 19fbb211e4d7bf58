// A preset's frames, one at a time, for a reader that copies what it needs.
#pragma once

#include "cli/media/picture.h"
#include "cli/stage/drawing_options.h"

struct feed;

// Borrows the device, the cache and the preset, which has been through drawing_apply. Several may
// be open on one device. Every call must come from the thread that opened the device.
struct feed *feed_create(struct device *device, struct picture_cache *cache,
                         const struct preset *preset, const struct drawing_options *drawing,
                         struct error *error);
void feed_destroy(struct feed *feed);

// The frame as FRAME_RGBA8, borrowed until the next call. `next` is the number likely to be asked
// for after it, which is rendered meanwhile, or -1.
const struct frame *feed_frame(struct feed *feed, int64_t number, int64_t next,
                               struct error *error);
