// A contact sheet: small frames in a grid, each with a label, under a title.
#pragma once

#include "gles/base/error.h"
#include "gles/base/frame.h"

struct sheet_layout {
    int count, columns;
    int tile_width, tile_height; // no larger than the frames
};

struct contact_sheet;

// NULL if it would be too large.
struct contact_sheet *contact_sheet_create(struct sheet_layout layout, const char *title,
                                           struct error *error);
void contact_sheet_destroy(struct contact_sheet *sheet);

// Shrinks the frame in linear light, and lays it on a chequerboard.
void contact_sheet_put(struct contact_sheet *sheet, int index, const struct frame *frame,
                       const char *label);

// Only once: it converts the pixels in place.
bool contact_sheet_save(struct contact_sheet *sheet, const char *path, struct error *error);
