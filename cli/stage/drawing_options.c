#include "cli/stage/drawing_options.h"

#include <glib.h>

enum { DRAFT_SHORT_SIDE = 540, DRAFT_GRAINS = 4, DRAFT_PARTICLES = 200000 };
static const double DRAFT_DETAIL = 0.5;

const char *const pipeline_names[] = {
    [PIPELINE_COMPUTE] = "compute", [PIPELINE_RASTER] = "raster", NULL};

const struct flag drawing_flags[] = {
    {"draft", FLAG_SWITCH, offsetof(struct drawing_options, draft),
     .help = "Make a quick preview: one sample, at most 4 grains and 540 pixels on the shorter "
             "side, fewer "
             "particles where there is a density, and a "
             "faster encoder"},
    {"pipeline", FLAG_CHOICE, offsetof(struct drawing_options, pipeline), .choices = pipeline_names,
     .initial = "compute", .help = "How particles are drawn (raster is a baseline, and not exact)"},
    {"block-limit", FLAG_INTEGER, offsetof(struct drawing_options, block_limit), .value = "BYTES",
     .min = RENDERER_LEAST_BLOCK, .max = INT32_MAX,
     .help = "Keep the device's storage blocks this small, for testing; no pixel changes"},
    {"state-limit", FLAG_INTEGER, offsetof(struct drawing_options, state_limit), .value = "BYTES",
     .min = 1, .max = 1e15,
     .help = "Keep at most this much of stepped particles between frames, in place of half of an "
             "NVIDIA GPU's free memory or else 1 GiB. The rest are stepped from birth, to the same "
             "pixels"},
    {0},
};

// Even, so that every encoder takes it.
static int shrink(int side, int shorter)
{
    return (side * DRAFT_SHORT_SIDE + shorter) / (2 * shorter) * 2;
}

// Only a density keeps its look at another count, and only if no children are born from it.
static void thin_out(struct scene *scene)
{
    for (int i = 0; i < scene->layer_count; i++) {
        struct emitter *emitter = &scene->layers[i].emitter;
        bool is_parent = i + 1 < scene->layer_count && scene->layers[i + 1].emitter.parent == i;
        if (emitter->density == 0 || is_parent)
            continue;
        uint64_t each = emitter_particle_count(scene, i) / emitter->count;
        emitter->count = CLAMP(DRAFT_PARTICLES / each, 1, emitter->count);
    }
}

bool drawing_apply(const struct drawing_options *options, struct preset *preset,
                   struct error *error)
{
    struct scene *scene = &preset->scene;
    if (options->draft) {
        int shorter = MIN(scene->width, scene->height);
        if (shorter > DRAFT_SHORT_SIDE) {
            scene->width = shrink(scene->width, shorter);
            scene->height = shrink(scene->height, shorter);
        }
        scene->samples = 1;
        for (int i = 0; i < scene->layer_count; i++)
            scene->layers[i].morph.grains = MIN(scene->layers[i].morph.grains, DRAFT_GRAINS);
        scene->volume.detail *= DRAFT_DETAIL;
        thin_out(scene);
        g_autofree char *text = g_strconcat("draft of ", preset->digest, NULL);
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_MD5, text, -1);
        g_strlcpy(preset->digest, digest, sizeof preset->digest);
    }
    return pipeline_accepts(options->pipeline, scene, error);
}
