#include "gles/system/birth_reel.h"

#include "gles/base/maths.h"
#include "gles/device/storage.h"
#include "gles/system/birth_picture.h"
#include "gles/system/schedule.h"
#include "shaders/emitter/footage_layout.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef __int128 wide;

enum {
    ROW_SAMPLES = 2 * BIRTHS_WIDTH,
    MOST_SHOTS = BIRTHS_WIDTH - 2,
    USUAL_RATE = 30, // shots a second, for planning
    MOST_SAMPLES = 1 << 20,
    PLANNED_SAMPLES = 1 << 23, // of all shots together
};

// Some rows of the texture, and the shot that they hold.
struct place {
    int64_t from, until; // equal if there is none
    bool is_needed, is_blank;
};

struct birth_reel {
    struct reel *reel;
    uint samples; // of each shot
    GLuint texture;
    int capacity;
    struct place places[MOST_SHOTS];
    uvec4 list[BIRTHS_WIDTH];
};

// Times on the layer's clock, ends included. In a loop the first may be below 0.
struct window {
    int64_t first, last;
};

// Several for each birth, so that few share one. A child must come to the same number as its root.
static uint count_samples(const struct scene *scene, const struct layer *root)
{
    const struct emitter *emitter = &root->emitter;
    double spread = fabs(emitter->start[1] - emitter->start[0]);
    if (emitter->repeat)
        spread = fmin(spread, fmax(emitter->every, value_greatest(&emitter->life, 0)));
    double births = (double)emitter->count / fmax(spread * USUAL_RATE, 1);
    double shots = reel_birth_memory(scene, (int)(root - scene->layers)) * USUAL_RATE + 2;
    uint samples = ROW_SAMPLES;
    while (samples < 4 * births && samples < MOST_SAMPLES && 2 * samples * shots <= PLANNED_SAMPLES)
        samples *= 2;
    return samples;
}

bool birth_reel_create(struct birth_reel **births, const struct swarm *swarm, struct error *error)
{
    const struct assets *assets = &swarm->shop->assets;
    const struct layer *root = swarm->lineage.layers[0];
    struct screen screen = {root->emitter.birth.picture, BIRTH_PICTURE_SIDE, BIRTH_PICTURE_SIDE,
                            .fit = FIT_CONTAIN};
    struct reel *reel = screen.picture ? assets->open_reel(assets->user, &screen) : NULL;
    if (!reel)
        return true;
    if (!(*births = calloc(1, sizeof **births))) {
        reel_close(&reel);
        return error_out_of_memory(error);
    }
    (*births)->reel = reel;
    (*births)->samples = count_samples(swarm->shop->scene, root);
    return true;
}

void birth_reel_destroy(struct birth_reel *births)
{
    if (!births)
        return;
    reel_close(&births->reel);
    glDeleteTextures(1, &births->texture);
    free(births);
}

static int rows_of_shot(const struct birth_reel *births)
{
    return (int)(births->samples / ROW_SAMPLES);
}

// Forgets every shot.
static bool make_room(struct birth_reel *births, const struct swarm *swarm, int wanted,
                      struct error *error)
{
    int most = (swarm->shop->device->texture_limit - 1) / rows_of_shot(births);
    most = most < MOST_SHOTS ? most : MOST_SHOTS;
    if (births->capacity == most)
        return error_set(error, STATUS_BAD_INPUT,
                         "an emitter's particles were born on more than %d frames of its video at "
                         "once; shorten their life",
                         most);
    births->capacity = wanted < most ? wanted : most;
    memset(births->places, 0, sizeof births->places);
    glDeleteTextures(1, &births->texture);
    births->texture =
        texture_create(GL_RGBA32UI, 1, BIRTHS_WIDTH, 1 + births->capacity * rows_of_shot(births));
    return true;
}

// The pixels are cut into runs of equal weight, and each run gives one at random.
static bool store_shot(struct birth_reel *births, struct swarm *swarm, const struct shot *shot,
                       int index, struct error *error)
{
    const struct image *image = &shot->patch.image;
    uint64_t total = 0;
    uint32_t *weights = birth_weights(&swarm->lineage.layers[0]->emitter.birth, image, &total);
    uvec2 *samples = weights ? calloc(births->samples, sizeof *samples) : NULL;
    uint32_t seed = maths_hash((uint32_t)shot->from);
    uint64_t passed = 0;
    for (uint i = 0, next = 0; samples && total > 0 && i < births->samples; i++) {
        uint64_t place = (i * total + (maths_hash(seed + i) * total >> 32)) / births->samples;
        while (passed <= place)
            passed += weights[next++];
        memcpy(&samples[i][0], image->pixels + 4 * (size_t)(next - 1), 4);
        samples[i][1] = (next - 1) % image->width | (next - 1) / image->width << 16;
    }
    if (samples)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 1 + index * rows_of_shot(births), BIRTHS_WIDTH,
                        rows_of_shot(births), GL_RGBA_INTEGER, GL_UNSIGNED_INT, samples);
    bool stored = samples || error_out_of_memory(error);
    free(samples);
    free(weights);
    births->places[index] = (struct place){shot->from, shot->until, true, total == 0};
    swarm->block.sources[0].picture_size[0] = (float)image->width;
    swarm->block.sources[0].picture_size[1] = (float)image->height;
    return stored;
}

static struct window find_window(const struct swarm *swarm, int64_t now)
{
    const struct scene *scene = swarm->shop->scene;
    int layer = (int)(swarm->layer - scene->layers);
    int64_t reach = flicks_from_seconds(fmin(emitter_burst_reach(scene, layer), 1e9));
    if (scene->loop)
        return (struct window){
            reach < clock_length(scene) ? now - reach : now - clock_length(scene), now};
    double first, last, seconds = flicks_to_seconds(now), tick = 2 / swarm->lineage.tick_rate;
    reel_birth_times(&swarm->lineage.layers[0]->emitter, &first, &last);
    return (struct window){
        flicks_from_seconds(fmin(fmax(flicks_to_seconds(now - reach), first), last) - tick),
        flicks_from_seconds(fmin(fmax(seconds, first), last) + tick)};
}

// With a frame to spare, since the parts of a shutter come in any order.
static void mark_needed(struct birth_reel *births, const struct scene *scene, struct window window)
{
    int64_t spare = clock_length(scene) / scene->frame_count;
    int64_t lap = scene->loop ? clock_length(scene) : 0;
    for (struct place *place = births->places; place < births->places + births->capacity; place++) {
        bool now = place->until > window.first - spare && place->from <= window.last + spare;
        bool before = lap && place->until > window.first - spare + lap;
        place->is_needed = place->from < place->until && (now || before);
    }
}

static int find_place(const struct birth_reel *births, int64_t time, int start)
{
    int unneeded = -1;
    for (int i = 0; i < births->capacity; i++) {
        int index = (start + i) % births->capacity;
        const struct place *place = &births->places[index];
        if (time >= place->from && time < place->until)
            return index;
        if (unneeded < 0 && !place->is_needed)
            unneeded = index;
    }
    return unneeded;
}

// In a loop, a phase that is rounded up as the schedule's is; else in ticks.
static wide in_units(const struct swarm *swarm, int64_t time)
{
    const struct scene *scene = swarm->shop->scene;
    const struct emitter *root = &swarm->lineage.layers[0]->emitter;
    if (!scene->loop)
        return ticks_from_flicks(time, swarm->lineage.tick_rate);
    wide scaled =
        (time - (root->bursts.source ? 0 : flicks_from_seconds(root->start[0]))) * ((wide)1 << 32);
    return scaled / clock_length(scene) + (scaled % clock_length(scene) > 0);
}

static void list_shot(struct birth_reel *births, const struct swarm *swarm, int index,
                      int64_t began, int64_t now, uvec4 entry)
{
    // A birth's phase is rounded down, by a little.
    wide ago = in_units(swarm, now) - in_units(swarm, began) + (swarm->shop->scene->loop ? 4 : 0);
    ago = ago > 0 ? ago : 0;
    entry[0] = (uint)ago;
    entry[1] = (uint)(ago >> 32);
    entry[2] = (1 + index * rows_of_shot(births)) * BIRTHS_WIDTH;
    entry[3] = births->places[index].is_blank ? 0 : births->samples;
}

enum listing { LISTED, NO_ROOM, FAILED };

static enum listing list_shots(struct birth_reel *births, struct swarm *swarm, int64_t now,
                               struct error *error)
{
    const struct scene *scene = swarm->shop->scene;
    struct window window = find_window(swarm, now);
    mark_needed(births, scene, window);
    uint count = 0;
    int index = 0;
    for (int64_t time = window.first, began = time; time <= window.last; began = time) {
        int64_t lap = scene->loop && time < 0 ? clock_length(scene) : 0;
        if ((index = find_place(births, time + lap, index)) < 0 || count == BIRTHS_WIDTH - 1)
            return NO_ROOM;
        const struct place *place = &births->places[index];
        if (time + lap < place->from || time + lap >= place->until) {
            const struct shot *shot = births->reel->find(births->reel, time + lap, 0, error);
            if (!shot || !store_shot(births, swarm, shot, index, error))
                return FAILED;
        }
        if (count == 0 || in_units(swarm, began) <= in_units(swarm, now))
            list_shot(births, swarm, index, began, now, births->list[++count]);
        time = lap && place->until > lap ? 0 : place->until - lap;
    }
    births->list[0][0] = count;
    births->list[0][1] = (uint)in_units(swarm, now);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, (GLsizei)count + 1, 1, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                    births->list);
    return LISTED;
}

bool birth_reel_advance(struct birth_reel *births, struct swarm *swarm, int64_t time,
                        struct error *error)
{
    const struct scene *scene = swarm->shop->scene;
    int64_t now = clock_local(scene, time, swarm->lineage.layers[0]->delay);
    texture_bind(TEXTURE_FOOTAGE, births->texture);
    int wanted = (int)(reel_birth_memory(scene, (int)(swarm->layer - scene->layers)) * USUAL_RATE);
    enum listing result = births->texture ? list_shots(births, swarm, now, error) : NO_ROOM;
    while (result == NO_ROOM) {
        if (!make_room(births, swarm, births->texture ? 2 * births->capacity : wanted + 6, error))
            return false;
        result = list_shots(births, swarm, now, error);
    }
    return result == LISTED;
}
