// Finds every pair of points that are nearer than a distance, in a time that follows their number.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct neighbours;

// Each point is three finite floats, `stride` bytes after the last, and is borrowed. NULL if memory
// ran out.
struct neighbours *neighbours_create(const void *points, size_t stride, uint32_t count,
                                     double distance);
void neighbours_destroy(struct neighbours *neighbours);

// Gets each pair once, the lower index first. False ends the walk.
typedef bool pair_sink(void *user, uint32_t first, uint32_t second, double distance);

// False if the sink ended it.
bool neighbours_walk(const struct neighbours *neighbours, pair_sink *sink, void *user);

// It stops at one more than `most`.
uint64_t neighbours_count(const struct neighbours *neighbours, uint64_t most);
