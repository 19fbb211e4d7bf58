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

// Each gap becomes a transparent piece. Births then take the pieces' colours, so those of a route
// that isn't coloured turn white.
static bool bridge_gaps(struct tracing *tracing, bool colored, struct error *error)
{
    struct traced_piece *pieces = malloc(2 * tracing->count * sizeof *pieces), *next = pieces;
    if (!pieces)
        return error_out_of_memory(error);
    for (size_t i = 0; i < tracing->count; i++) {
        struct traced_piece piece = tracing->pieces[i];
        const double *last = i ? tracing->pieces[i - 1].to : piece.from;
        struct traced_piece gap = {{last[0], last[1]}, {piece.from[0], piece.from[1]}, {0}};
        if (piece_length(&gap) > 1e-3)
            *next++ = gap;
        if (!colored)
            memset(piece.color, 255, sizeof piece.color);
        *next++ = piece;
    }
    free(tracing->pieces);
    tracing->pieces = pieces;
    tracing->count = next - pieces;
    return true;
}

static double counted_length(const struct traced_piece *piece, double lift)
{
    return piece_length(piece) * (piece->color[3] ? 1 : lift);
}

static void store_pieces(union texel *texels, const struct tracing *tracing, double lift)
{
    double total = 0, before = 0;
    for (size_t i = 0; i < tracing->count; i++)
        total += counted_length(&tracing->pieces[i], lift);
    texels[0] = (union texel){{(float)tracing->width, (float)tracing->height, (float)total}};
    texels[0].words[3] = (uint32_t)tracing->count;

    union texel *texel = texels + HEAD_TEXELS;
    for (size_t i = 0; i < tracing->count; i++, texel += PIECE_TEXELS) {
        const struct traced_piece *piece = &tracing->pieces[i];
        double length = counted_length(piece, lift);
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
    if (route->lift > 0 && !bridge_gaps(&tracing, route->colored, error)) {
        free(tracing.pieces);
        return false;
    }
    *first = table->count;
    union texel *texels = table_grow(table, HEAD_TEXELS + PIECE_TEXELS * (uint)tracing.count);
    if (texels)
        store_pieces(texels, &tracing, route->lift);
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
    bool colored = emitter->birth.route.colored || emitter->birth.route.lift > 0;
    swarm->all.features.traits[level] |=
        emitter->follow.present << TRAIT_FOLLOWS | colored << TRAIT_COLORED_BIRTH;
    return add_route(table, swarm, &emitter->birth.route, NULL, &source->picture_first, error) &&
           add_route(table, swarm, &emitter->follow.route, &emitter->follow, &source->follow_first,
                     error);
}
