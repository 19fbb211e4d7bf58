// Which frames, or which rows of a batch, a job takes.
#pragma once

#include "gles/base/error.h"

#include <stdint.h>

// Part `index` of `count`, from 1. A count of 0 is the whole.
struct shard {
    int index, count;
};

enum { SHARD_MAX_COUNT = 100000 };

// "K/N".
bool shard_parse(const char *text, struct shard *shard, struct error *error);

// The shard's contiguous part of `total` things. Parts differ by one at most, and may be empty.
void shard_part(struct shard shard, int64_t total, int64_t *first, int64_t *count);

// Frame numbers in the order written, none twice. Memory doesn't grow with a range's length.
struct frame_list;

// "0-99,120,200-300x5", inclusive; "100-" runs to the end. NULL text is every frame.
// A frame at or past `frame_count` is an error; pass INT64_MAX where the length is unknown.
struct frame_list *frame_list_parse(const char *text, int64_t frame_count, struct error *error);
void frame_list_destroy(struct frame_list *list);

int64_t frame_list_count(const struct frame_list *list);
int64_t frame_list_at(const struct frame_list *list, int64_t index);
bool frame_list_has(const struct frame_list *list, int64_t number);

// Whether each frame is the one before plus one.
bool frame_list_is_contiguous(const struct frame_list *list);

// The lowest and highest numbers among `count` frames from index `first` on.
void frame_list_bounds(const struct frame_list *list, int64_t first, int64_t count, int64_t *least,
                       int64_t *greatest);
