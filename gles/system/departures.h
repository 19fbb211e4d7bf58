// The colours that some of a morph's cells leave a video with, noted as the morph plays it. So its
// children needn't have the whole scatter decoded before the first of them is born.
#pragma once

#include "gles/scene/reel.h"

struct departure {
    uint16_t cell[2]; // column and row
    uint16_t turn;    // in 65536ths of the scatter
};

// Times are in flicks from the start of the scatter.
struct departures {
    struct departure *cells; // from malloc
    size_t count;
    uint8_t *colors; // of the first cell; not owned
    size_t stride;   // from one cell's colour to the next one's
    bool has_changed;

    int64_t wanted, known; // the colours are right for all that leave before the second

    struct morph_footage *footage; // whose list it is in, or NULL
    struct departures *next;
};

void departures_join(struct departures *departures, struct morph_footage *footage);
void departures_leave(struct departures *departures);

// Tells all in a list of a shot. It may last for ever, and begin before the scatter.
void departures_note(struct departures *list, const struct image *image, int64_t from,
                     int64_t until, int64_t scatter);

// The least turn that comes at a time or later.
uint32_t departures_first_turn(int64_t time, int64_t scatter);
