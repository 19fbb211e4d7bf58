// The segments that lie beside an output, checked to be all of one render.
#pragma once

#include "cli/output/segment.h"

struct segment_set {
    struct segment *segments; // in order of shard
    int count;
    char *output;
};

// An error names every segment that is missing, damaged or foreign. Call segment_set_free whatever
// the result.
bool segment_set_find(struct segment_set *set, const char *output, struct error *error);
void segment_set_free(struct segment_set *set);

// `index` is from 0. Free it with g_free.
char *segment_set_path(const struct segment_set *set, int index);
