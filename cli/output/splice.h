// Copies segments' packets into one video, under new timestamps, and adds the sound.
#pragma once

#include "cli/output/segment_set.h"

// `track` is the sound's file, or NULL for none; its timing comes from the segments.
bool splice_segments(const struct segment_set *set, const char *track, struct error *error);
