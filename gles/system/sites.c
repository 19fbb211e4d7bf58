#include "gles/system/sites.h"

#include "gles/base/maths.h"
#include "gles/device/storage.h"
#include "gles/scene/sparks.h"
#include "gles/system/morph_footage.h"
#include "gles/system/morph_turns.h"
#include "gles/system/schedule.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SITE_TEXELS = 2 };

struct generation {
    int64_t shower;      // its number
    union texel *texels; // kept while a video has yet to give some of them their colours
    struct departures departures;
};

// Showers are numbered from the first, and in a loop on backward into earlier times round it.
struct sites {
    struct shower *showers;
    int shower_count;
    uint first_row, rows; // of the table: where generations start, and how many each has
    uint generations;
    struct generation held[];
};

struct sites *sites_create(struct swarm *swarm, uint generations, struct table *table)
{
    const struct scene *scene = swarm->shop->scene;
    struct sites *sites = calloc(1, sizeof *sites + generations * sizeof *sites->held);
    struct shower *showers = calloc(swarm->lineage.layers[0]->morph.slide_count, sizeof *showers);
    if (!sites || !showers) {
        free(sites);
        free(showers);
        return NULL;
    }
    sites->showers = showers;
    for (struct shower shower = {0};
         sparks_next_shower(scene, (int)(swarm->layer - scene->layers), &shower);)
        showers[sites->shower_count++] = shower;
    sites->generations = generations;
    for (uint i = 0; i < generations; i++)
        sites->held[i].shower = INT64_MAX;

    uint texels = SITE_TEXELS * swarm->lineage.layers[1]->emitter.sparks.cells;
    sites->first_row = (table->count + TABLE_WIDTH - 1) / TABLE_WIDTH;
    sites->rows = (texels + TABLE_WIDTH - 1) / TABLE_WIDTH;
    swarm->block.sources[0].picture_first = sites->first_row * TABLE_WIDTH;
    swarm->block.sources[0].picture_count = sites->rows * TABLE_WIDTH;
    table_grow(table, (sites->first_row + generations * sites->rows) * TABLE_WIDTH - table->count);
    return sites;
}

static void let_go(struct generation *generation)
{
    departures_leave(&generation->departures);
    free(generation->departures.cells);
    free(generation->texels);
    generation->departures = (struct departures){.known = INT64_MAX};
    generation->texels = NULL;
}

void sites_destroy(struct sites *sites)
{
    if (!sites)
        return;
    for (uint i = 0; i < sites->generations; i++)
        let_go(&sites->held[i]);
    free(sites->showers);
    free(sites);
}

static int64_t modulo(int64_t number, int64_t count)
{
    return (number % count + count) % count;
}

static struct shower shower_numbered(const struct sites *sites, const struct scene *scene,
                                     int64_t number)
{
    int64_t index = modulo(number, sites->shower_count);
    int64_t shift = (number - index) / sites->shower_count * clock_length(scene);
    struct shower own = sites->showers[index];
    return (struct shower){own.transition, own.origin + shift, own.first + shift, own.end + shift};
}

// Those that show are the numbers from the first up to the end.
static void find_showing(const struct sites *sites, const struct swarm *swarm, int64_t time,
                         int64_t *first, int64_t *end)
{
    const struct scene *scene = swarm->shop->scene;
    int64_t local = clock_local(scene, time, swarm->layer->delay);
    *end = 0;
    while (*end < sites->shower_count && sites->showers[*end].first <= local)
        ++*end;
    *first = *end;
    while (sites->shower_count > 0 && (*first > 0 || scene->loop) &&
           shower_numbered(sites, scene, *first - 1).end > local)
        --*first;
}

bool sites_are_showing(const struct sites *sites, const struct swarm *swarm, int64_t time)
{
    int64_t first, end;
    find_showing(sites, swarm, time, &first, &end);
    return first < end;
}

static void set_site(union texel site[SITE_TEXELS], const struct swarm *swarm, struct shower shower,
                     const struct cell_turn *cell)
{
    int64_t birth = shower.origin + flicks_from_seconds(cell->time);
    birth = birth > shower.first ? birth : shower.first;
    uint64_t ticks = (uint64_t)ticks_from_flicks(birth, swarm->lineage.tick_rate);
    int64_t length = clock_length(swarm->shop->scene);
    site[0].numbers[0] = cell->x;
    site[0].numbers[1] = cell->y;
    site[1].numbers[3] = cell->z;
    site[0].words[2] = (uint32_t)ticks;
    site[0].words[3] = (uint32_t)(ticks >> 32);
    memcpy(&site[1].words[0], cell->color, sizeof cell->color);
    site[1].words[1] = (uint32_t)shower.transition;
    site[1].words[2] = (uint32_t)(((__int128)modulo(birth, length) << 32) / length);
}

// The cells are cut into runs of equal opacity, and each run gives one at random.
static void choose_sites(struct generation *generation, const struct swarm *swarm,
                         struct shower shower, const struct cell_turn *cells, size_t count)
{
    const struct layer *eldest = swarm->lineage.layers[1];
    uint wanted = eldest->emitter.sparks.cells;
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += cells[i].color[3];
    double passed = 0;
    size_t next = 0;
    for (uint i = 0; total > 0 && i < wanted; i++) {
        uint32_t bits = maths_hash(maths_hash(eldest->seed + shower.transition) + i);
        while (next < count && passed <= (i + bits * 0x1p-32) * total / wanted)
            passed += cells[next++].color[3];
        set_site(&generation->texels[(size_t)SITE_TEXELS * i], swarm, shower, &cells[next - 1]);
        generation->departures.cells[generation->departures.count++] = cells[next - 1].departure;
    }
}

static struct swarm *morph_of(const struct swarm *swarm)
{
    return &swarm->shop->swarms[swarm->lineage.layers[1]->emitter.parent];
}

static bool load_shower(const struct sites *sites, const struct swarm *swarm, struct shower shower,
                        struct generation *generation, struct error *error)
{
    const struct emitter *eldest = &swarm->lineage.layers[1]->emitter;
    struct departures *departures = &generation->departures;
    int64_t wanted = departures->wanted;
    let_go(generation);
    generation->texels = calloc((size_t)sites->rows * TABLE_WIDTH, sizeof *generation->texels);
    departures->cells = calloc(eldest->sparks.cells + 1, sizeof *departures->cells);
    if (!generation->texels || !departures->cells)
        return error_out_of_memory(error);
    departures->colors = (uint8_t *)&generation->texels[1].words[0];
    departures->stride = SITE_TEXELS * sizeof *generation->texels;
    departures->wanted = wanted;
    departures->has_changed = true;
    size_t count = 0;
    struct cell_turn *cells =
        morph_turns(morph_of(swarm), shower.transition, eldest->sparks.on == SPARKS_LAND,
                    departures, &count, error);
    if (!cells)
        return false;
    choose_sites(generation, swarm, shower, cells, count);
    free(cells);
    return true;
}

// How far into its transition a shower must be known. A birth is rounded, to a float and to a tick.
static int64_t time_wanted(const struct swarm *swarm, struct shower shower, int64_t time)
{
    int64_t since = clock_local(swarm->shop->scene, time, swarm->layer->delay) - shower.origin;
    return since + (since >> 22) + flicks_from_seconds(2 / swarm->lineage.tick_rate);
}

static bool advance_shower(struct sites *sites, struct swarm *swarm, int64_t number, int64_t time,
                           struct error *error)
{
    uint place = (uint)modulo(number, sites->generations);
    struct generation *generation = &sites->held[place];
    struct departures *departures = &generation->departures;
    struct shower shower = shower_numbered(sites, swarm->shop->scene, number);
    departures->wanted = time_wanted(swarm, shower, time);
    bool is_held = generation->shower == number;
    bool is_behind = !is_held || departures->known <= departures->wanted;
    generation->shower = INT64_MAX;
    if (is_held && is_behind && departures->footage &&
        !morph_footage_catch_up(departures, morph_of(swarm), error))
        return false;
    if ((!is_held || departures->known <= departures->wanted) &&
        !load_shower(sites, swarm, shower, generation, error))
        return false;
    generation->shower = number;
    if (is_behind)
        swarm_bind(swarm);
    if (departures->has_changed)
        table_write(swarm->table, sites->first_row + place * sites->rows, sites->rows,
                    generation->texels);
    departures->has_changed = false;
    if (departures->known == INT64_MAX)
        let_go(generation);
    return true;
}

// A generation that isn't needed keeps a shower of another time, of which nothing shows.
bool sites_advance(struct sites *sites, struct swarm *swarm, int64_t time, struct error *error)
{
    int64_t first, end;
    find_showing(sites, swarm, time, &first, &end);
    for (int64_t number = first; number < end; number++)
        if (!advance_shower(sites, swarm, number, time, error))
            return false;
    return true;
}
