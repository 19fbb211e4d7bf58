#include "gles/system/departures.h"

#include "gles/system/morph_footage.h"

#include <string.h>

enum { TURNS = 65536 };

void departures_join(struct departures *departures, struct morph_footage *footage)
{
    departures->footage = footage;
    departures->next = footage->departures;
    footage->departures = departures;
}

void departures_leave(struct departures *departures)
{
    if (!departures->footage)
        return;
    struct departures **link = &departures->footage->departures;
    while (*link != departures)
        link = &(*link)->next;
    *link = departures->next;
    departures->footage = NULL;
}

uint32_t departures_first_turn(int64_t time, int64_t scatter)
{
    return time <= 0 ? 0 : time > scatter ? TURNS : (uint32_t)((time * TURNS - 1) / scatter + 1);
}

void departures_note(struct departures *list, const struct image *image, int64_t from,
                     int64_t until, int64_t scatter)
{
    uint32_t first = departures_first_turn(from, scatter);
    uint32_t end = departures_first_turn(until, scatter);
    for (; list; list = list->next) {
        if (list->known < from || list->known >= until)
            continue;
        list->known = until;
        for (size_t i = 0; i < list->count; i++) {
            struct departure own = list->cells[i];
            if (own.turn < first || own.turn >= end)
                continue;
            size_t pixel = (size_t)own.cell[1] * image->width + own.cell[0];
            memcpy(list->colors + i * list->stride, image->pixels + 4 * pixel, 4);
            list->has_changed = true;
        }
    }
}
