// Finds the frames of other clips that would lie among a job's own, and pass for part of it.
#pragma once

#include "cli/job/job.h"

// The folders listed so far. Any thread may use it.
struct leftovers;

// Borrows the ledger.
struct leftovers *leftovers_create(struct ledger *ledger);
void leftovers_destroy(struct leftovers *leftovers);

// A warning that names them, or NULL if there are none. Needs the identity. Free it with g_free.
char *leftovers_describe(struct leftovers *leftovers, const struct job *job);
