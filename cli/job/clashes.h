// Keeps a job's outputs and its statistics from being written over each other.
#pragma once

#include "cli/job/job.h"

bool clashes_check(const struct job *job, struct error *error);
