// The threads that carry frames from a renderer's slots to a job's outputs, without copying them.
// Every call is for the one thread that renders.
#pragma once

#include "cli/job/job.h"

struct writers;

// At most `threads` frames are encoded at once, beside one for each of up to `streams` outputs
// that take theirs in order.
struct writers *writers_create(int threads, int streams, struct error *error);
void writers_destroy(struct writers *writers); // after its deliveries

// Returns when something has changed since the last call, or after a tenth of a second.
void writers_wait(struct writers *writers);

// One job's frames in the writers' hands.
struct delivery;

enum delivery_stage {
    DELIVERY_WRITING,
    DELIVERY_FINISHING, // no slot will be read again
    DELIVERY_OVER,
};

struct delivery_state {
    enum delivery_stage stage;
    const struct error *failure; // or NULL
    bool has_free_slot;
    int64_t frames_written;
    double write_seconds, finish_seconds; // summed over threads
};

// Borrows the job, and starts to open its outputs, but for those that are complete.
struct delivery *delivery_create(struct writers *writers, const struct job *job, int slot_count);
void delivery_destroy(struct delivery *delivery); // once it is over

struct delivery_state delivery_state(struct delivery *delivery);

// Takes a free slot: the one last used, so that few are ever allocated.
int delivery_claim_slot(struct delivery *delivery);

// Queues the slot's frame for each output that needs it. The slot is free when all have written it.
void delivery_post(struct delivery *delivery, int slot, const struct frame *frame, int64_t index);

// No more frames will come. The outputs are finished, unless there is or has been a failure.
void delivery_close(struct delivery *delivery, const struct error *failure);
