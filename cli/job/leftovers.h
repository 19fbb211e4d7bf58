// Finds the frames of other clips that would lie among a job's own, and pass for part of it.
#pragma once

#include "cli/job/job.h"

// A warning that names them, or NULL if there are none. Needs the identity. Free it with g_free.
char *leftovers_describe(struct ledger *ledger, const struct job *job);
