// A video whose segments were joined and removed. Its resume record stands in for them, so that
// its shards and its join, run again, find nothing to do.
#pragma once

#include "cli/job/ledger.h"

// Call it before removing the segments, with their identity.
bool joined_record(const char *output, const char *identity, struct error *error);

// Whether the video is the one joined from segments with this identity, or with any if it is NULL,
// and no other segment lies beside it for a later join to take.
bool joined_is_current(struct ledger *ledger, const char *output, const char *identity);

// Whether a segment, with this identity, was passed over when the video was joined from others.
bool joined_supersedes(struct ledger *ledger, const char *output, const char *segment,
                       const char *identity);

// Removes the segments that an interrupted join left beside a video that is current.
bool joined_clean(const char *output, struct error *error);
