// Makes stills of a picture that has videos in it: as itself, as a matte, or in a stack.
#pragma once

#include "cli/media/footage.h"

#include <glib.h>

bool picture_moves(const struct picture *picture);

struct player;

// The picture must outlive it. Errors begin with a picture's place.
struct player *player_create(const struct picture *picture, int threads, struct error *error);
void player_destroy(struct player *player);

// In the frames of all its videos together.
double player_pixels(const struct player *player);

// A frame of each video, and when all of them show.
struct take {
    int64_t from, until;
    int count;
    struct footage_frame *frames;
    struct original *originals; // one for each frame, once they are developed
    GPtrArray *copies;
};

struct take *player_find(struct player *player, int64_t time, struct error *error);
void take_destroy(struct take *take);

// Whether every take's picture surely has the alpha that this one's has.
bool player_keeps_alpha(const struct player *player, const struct take *take);

// A copy of the picture that doesn't move, for as long as the take lasts. Any thread may call it,
// even while another finds a take.
const struct picture *player_develop(const struct player *player, struct take *take, int threads,
                                     struct error *error);
