#include "gles/system/route_table.h"

#include "gles/base/vector.h"

#include <stdlib.h>
#include <string.h>

enum { HEAD_TEXELS = 3, PIECE_TEXELS = 2 };

static double piece_length(const struct traced_piece *piece)
{
    double x = piece->to[0] - piece->from[0], y = piece->to[1] - piece->from[1];
    return sqrt(x * x + y * y);
}

static void store_pieces(union texel *texels, const struct tracing *tracing)
{
    double total = 0, before = 0;
    for (size_t i = 0; i < tracing->count; i++)
        total += piece_length(&tracing->pieces[i]);
    texels[0] = (union texel){{(float)tracing->width, (float)tracing->height, (float)total}};
    texels[0].words[3] = (uint32_t)tracing->count;

    union texel *texel = texels + HEAD_TEXELS;
    for (size_t i = 0; i < tracing->count; i++, texel += PIECE_TEXELS) {
        const struct traced_piece *piece = &tracing->pieces[i];
        double length = piece_length(piece);
        texel[0] = (union texel){{(float)(before / total), (float)length}};
        memcpy(&texel[0].words[2], piece->color, sizeof piece->color);
        texel[1] = (union texel){{(float)(piece->from[0] - tracing->width / 2),
                                  (float)(tracing->height / 2 - piece->from[1]),
                                  (float)((piece->to[0] - piece->from[0]) / length),
                                  (float)((piece->from[1] - piece->to[1]) / length)}};
        before += length;
    }
}

static void store_axes(union texel *texels, const struct tracing *tracing,
                       const struct follow *follow)
{
    const struct vector units[3] = {VECTOR_X, VECTOR_Y, VECTOR_Z};
    double scale = fmin(follow->size[0] / tracing->width, follow->size[1] / tracing->height);
    for (int i = 0; i < 2; i++) {
        struct vector axis = vector_scaled(units[i], scale);
        for (int about = 0; about < 3; about++)
            axis = vector_turned(axis, units[about], follow->rotation[about]);
        vector_store(texels[1 + i].numbers, axis);
    }
}

static bool add_route(struct table *table, struct swarm *swarm, const struct route *route,
                      const struct follow *follow, uint *first, struct error *error)
{
    if (!route->picture)
        return true;
    const struct assets *assets = &swarm->shop->assets;
    struct tracing tracing;
    if (!assets->load_tracing(assets->user, route, &tracing, error))
        return false;
    *first = table->count;
    union texel *texels = table_grow(table, HEAD_TEXELS + PIECE_TEXELS * (uint)tracing.count);
    if (texels)
        store_pieces(texels, &tracing);
    if (texels && follow)
        store_axes(texels, &tracing, follow);
    free(tracing.pieces);
    // Where the pen lifts, the last bit of a birth's time decides which line it is on.
    swarm->all.features.steady |= route->along.timed > 0;
    swarm->all.features.routes = true;
    return true;
}

bool table_add_routes(struct table *table, struct swarm *swarm, int level, struct error *error)
{
    const struct emitter *emitter = &swarm->lineage.layers[level]->emitter;
    source_block *source = &swarm->block.sources[level];
    swarm->all.features.traits[level] |= emitter->follow.present << TRAIT_FOLLOWS |
                                         emitter->birth.route.colored << TRAIT_COLORED_BIRTH;
    return add_route(table, swarm, &emitter->birth.route, NULL, &source->picture_first, error) &&
           add_route(table, swarm, &emitter->follow.route, &emitter->follow, &source->follow_first,
                     error);
}
