// The files that a batch reads and writes, to find any that two of its parts would fight over.
#pragma once

#include "cli/batch/row_jobs.h"

struct claims;

// Borrows the batch, and starts with its table and preset.
struct claims *claims_create(const struct batch *batch);
void claims_destroy(struct claims *claims);

// Notes a row's inputs and outputs. Rows may come in any order, and from any thread.
void claims_add(struct claims *claims, int row, const struct job *job);

// The two halves of that, for a row of another shard. Its names alone cost little.
bool claims_add_names(struct claims *claims, int row, struct error *error);
void claims_add_inputs(struct claims *claims, const struct job *job);

// Once every row is in. The first fault is the same whatever their order was.
bool claims_check(struct claims *claims, struct error *error);
