// Streams pairs of frames through a pool of threads into a summary.
#pragma once

#include "cli/compare/pairing.h"
#include "cli/compare/summary.h"

struct comparison_options {
    const char *heat_folder; // where each changed frame's heat map goes, or NULL
    bool keep_worst;         // fill the summary's gallery
    int threads;
};

// The sources are read on the calling thread. The result doesn't depend on the thread count.
bool comparison_run(struct pairing *pairing, const struct comparison_options *options,
                    struct summary *summary, struct error *error);
