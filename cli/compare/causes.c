#include "cli/compare/causes.h"

struct causes causes_find(const struct summary *summary)
{
    const struct sums *a = summary->sources[0]->header, *b = summary->sources[1]->header;
    struct causes causes = {.known = a && b && *a->preset_digest && *b->preset_digest,
                            .inputs = g_ptr_array_new()};
    if (!causes.known)
        return causes;

    const struct sums *longer = b->input_count > a->input_count ? b : a;
    for (int i = 0; i < longer->input_count; i++)
        if (i >= MIN(a->input_count, b->input_count) ||
            strcmp(a->inputs[i].digest, b->inputs[i].digest) != 0)
            g_ptr_array_add(causes.inputs, (char *)longer->inputs[i].name);
    causes.preset = strcmp(a->preset_digest, b->preset_digest) != 0;
    causes.renderer = !causes.preset && causes.inputs->len == 0 &&
                      summary->counts[VERDICT_DIFFERENT] + summary->counts[VERDICT_TOLERATED] > 0;
    return causes;
}
