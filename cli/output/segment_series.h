// Renders of one output in different numbers of shards leave their segments side by side, a series
// for each number. The one that was rendered or resumed last is the one to join.
#pragma once

#include "gles/base/error.h"

// Its number of shards. Fails if there is none, or if times don't tell two whole videos apart.
bool series_choose(const char *output, int *count, struct error *error);

// Makes a segment that is being kept newer than those of other series. False if it can't.
bool series_renew(const char *output, const char *path, int count);
