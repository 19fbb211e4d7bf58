// Streams pairs of frames through a pool of threads into a summary.
#pragma once

#include "cli/compare/pairing.h"
#include "cli/compare/result_files.h"

// Writes the heat maps for --diff, and fills the summary's gallery for --report.
// The sources are read on the calling thread. The result doesn't depend on the thread count.
bool comparison_run(struct pairing *pairing, const struct result_options *options, int threads,
                    struct summary *summary, struct error *error);
