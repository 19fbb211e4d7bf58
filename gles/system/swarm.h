// A layer's particles on the device, ready for either pipeline or for a dump.
#pragma once

#include "gles/device/workshop.h"
#include "gles/system/values.h"

// Some of a layer's particles, and the features that a shader needs to work them out.
struct population {
    struct features features;
    uint64_t count; // of ids
};

// Where ids are taken in turn by bursts, they form a ring of equal places, of which only a run
// needs working out.
struct live_places {
    uint total; // 0 without bursts
    uint first, count;
    uint stride; // chunks start at multiples of this
};

struct swarm {
    const struct workshop *shop;
    const struct layer *layer;
    const struct system *system;
    void *state; // the system's own, which begins with its uniforms
    struct lineage lineage;

    struct population all;   // a pipeline adds features of its own
    struct population heads; // without trails or shapes, as a dump lists them
    bool listing;            // the heads are wanted, not all
    bool stored;             // its chunks have buffers
    bool gapless;            // its tiles are to show no gaps as they scatter
    struct live_places live;
    int samples;
    double unit_area; // that a particle of size 1 shows

    layer_block block;
    struct formula_set *formulas; // or NULL
    GLuint uniforms, system_uniforms, table, sprite;
    struct reel *sprite_reel; // where the sprite moves
};

// A run of ids for one dispatch or draw.
struct chunk {
    uint first, count;
    GLuint buffer; // of what is stored for each, or 0
};

// How the film is to read a layer that has no particles.
struct laid {
    enum overlay_way way;
    bool blank; // nothing of it shows
};

// What a type of layer adds to a swarm.
struct system {
    size_t state_size, uniforms_size;

    // Fills in both populations, and what never changes of the uniforms and the table.
    bool (*prepare)(struct swarm *swarm, struct table *table, struct error *error);
    void (*release)(struct swarm *swarm); // may be NULL
    bool (*advance)(struct swarm *swarm, struct shutter frame, struct shutter part,
                    struct error *error);

    // Given a chunk's first id, sets its buffer and count. Only for a swarm that is stored.
    void (*find_chunk)(struct swarm *swarm, struct chunk *chunk);

    // Two times with the same moment give the same particles, timed values apart.
    uint64_t (*moment)(const struct swarm *swarm, int64_t time);

    // For a layer that has no particles, in place of `prepare` and `advance`: binds what the film
    // reads it from.
    bool (*lay)(struct swarm *swarm, struct shutter frame, struct laid *laid, struct error *error);
};

#define DECLARE(NAME, name) extern const struct system name##_system;
LAYER_TYPES(DECLARE)
#undef DECLARE

// The swarm starts zeroed, and is released whether or not this succeeds.
bool swarm_prepare(struct swarm *swarm, const struct workshop *shop, int layer,
                   struct error *error);
void swarm_release(struct swarm *swarm);

// Binds what its shaders read.
void swarm_bind(const struct swarm *swarm);

// Brings the particles to a part of a frame's shutter, and binds them.
bool swarm_advance(struct swarm *swarm, struct shutter frame, struct shutter part,
                   struct error *error);

// Sends the layer's uniforms and the system's.
void swarm_send(const struct swarm *swarm);

// Steps a zeroed chunk through this many ids, binds its buffer, and sets the current program's
// `chunk` uniform. A chunk with no buffer is no longer than `most`. A hidden layer has none.
bool swarm_next_chunk(struct swarm *swarm, struct chunk *chunk, uint64_t count, uint most);

// Whether chunks should be small: a frame can be abandoned only between two, and a CPU would be
// long over a whole one.
bool swarm_yields_often(const struct swarm *swarm);

// How far one dispatch may step a chunk. A longer one could be killed by a GPU's watchdog, or cut
// short by llvmpipe.
static inline uint swarm_most_steps(const struct swarm *swarm)
{
    return swarm->shop->device->software ? 256 : 32;
}
