// Encoded frames of one quality, by number, within a budget of bytes.
#pragma once

#include <cJSON.h>
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

struct frame_cache {
    GArray *frames; // in rising order
    size_t bytes, budget;
};

struct frame_cache frame_cache_create(size_t budget);
void frame_cache_clear(struct frame_cache *cache);
void frame_cache_release(struct frame_cache *cache);

// Borrowed, or NULL. It is empty for a frame that couldn't be drawn.
GBytes *frame_cache_find(const struct frame_cache *cache, int64_t number);

// Takes a reference, for a frame that isn't there yet. Then drops the frames that a loop from
// `playhead` would reach last, until the rest fit. Those that are `spared` stay in any case.
void frame_cache_add(struct frame_cache *cache, int64_t number, GBytes *file, int64_t playhead,
                     const int64_t *spared, int spared_count);

// The first frame that such a loop lacks. -1 if there is none, or if it lies so far ahead that
// keeping it could cost a nearer one.
int64_t frame_cache_first_gap(const struct frame_cache *cache, int64_t playhead,
                              int64_t frame_count);

// The first and last numbers of each run of frames that were drawn.
cJSON *frame_cache_runs(const struct frame_cache *cache);
