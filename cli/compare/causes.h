// What the headers of two .sums files or presets say has changed. None of it fails a comparison.
#pragma once

#include "cli/compare/summary.h"

#include <glib.h>

struct causes {
    bool known;        // both sides have digests; otherwise the rest is empty
    bool preset;       // something in the resolved preset
    bool renderer;     // nothing else, yet frames differ
    GPtrArray *inputs; // the names of inputs that changed, or that only one side has
};

// Free the inputs with g_ptr_array_unref; their names are borrowed from the sources.
struct causes causes_find(const struct summary *summary);
