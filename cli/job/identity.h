// Digests of all that an output is made from. They are the same on every machine and in every
// shard, wherever the inputs lie.
#pragma once

#include "cli/job/options.h"
#include "cli/stage/stage.h"

enum { IDENTITY_SIZE = 33 };

struct identity {
    char pixels[IDENTITY_SIZE]; // for a file of one frame, with its number
    char clip[IDENTITY_SIZE];   // for any other: the choice of frames, the encoder and sound too
};

bool identity_compute(struct identity *identity, const struct job_options *options,
                      const struct preset *preset, const struct clip *clip,
                      const struct stage *stage, struct error *error);
