#include "gles/system/birth_model.h"

#include "gles/base/maths.h"

#include <math.h>
#include <string.h>

// The most take as much of the table as a birth picture may. With fewer than the fewest slots, each
// life draws from a list of the usual length.
enum { MOST_POINTS = 1000000, FEWEST_SLOTS = 20000, USUAL_POINTS = 200000 };

// So that every point is used as often as any other.
static size_t points_for(uint64_t slots)
{
    return slots < FEWEST_SLOTS ? USUAL_POINTS : slots / ((slots - 1) / MOST_POINTS + 1);
}

static union texel texel_of(const struct point_set *points, size_t index)
{
    uint32_t parts[3];
    for (int axis = 0; axis < 3; axis++)
        parts[axis] = (uint32_t)fmin(fmax((points->positions[index][axis] + 0.5) * 0x1p21 + 0.5, 0),
                                     0x1fffff);
    union texel texel = {.words = {parts[0] | parts[2] << 21, parts[1] | parts[2] >> 11 << 21, 0,
                                   normal_pack(points->normals[index])}};
    memcpy(&texel.words[2], points->colors[index], sizeof *points->colors);
    return texel;
}

bool birth_model_add(struct swarm *swarm, int level, struct table *table, struct error *error)
{
    const struct assets *assets = &swarm->shop->assets;
    const struct layer *layer = swarm->lineage.layers[level];
    struct point_set points;
    if (!assets->load_model(assets->user, layer->emitter.birth.picture,
                            (struct sampling_plan){.count = points_for(layer->emitter.count)},
                            &points, error))
        return false;
    source_block *source = &swarm->block.sources[level];
    source->picture_first = table->count;
    source->picture_count = (uint)points.count;
    union texel *texels = table_grow(table, source->picture_count);
    double sizes = 0;
    // Shuffled, since slots are born in order.
    for (size_t i = 0; texels && i < points.count; i++) {
        size_t other = (uint64_t)maths_hash((uint32_t)i) * (i + 1) >> 32;
        texels[i] = texels[other];
        texels[other] = texel_of(&points, i);
        sizes += points.sizes[i];
    }
    source->picture_size[0] = (float)(sizes / (double)points.count / MODEL_OVERLAP);
    point_set_clear(&points);
    swarm->all.features.models = true;
    swarm->all.features.normals = layer == swarm->layer && (layer->lit || layer->light.present);
    return true;
}
