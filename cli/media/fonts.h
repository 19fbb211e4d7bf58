// Finds the font for a text, among those installed or in a file.
#pragma once

#include "cli/media/picture.h"

#include <pango/pango.h>

// Loads nothing until it is first used, so a scene without text needs no fonts.
struct fonts;

struct fonts *fonts_create(void);
void fonts_destroy(struct fonts *fonts);

// Forgets the fonts whose files have changed. No layout of such a font may be in use.
void fonts_refresh(struct fonts *fonts);

// Pango objects that share a font map may only be used, or freed, by one thread at a time.
void fonts_lock(struct fonts *fonts);
void fonts_unlock(struct fonts *fonts);

// An empty, unhinted layout that can reach the fonts of all the text's spans. Needs the lock.
PangoLayout *fonts_create_layout(struct fonts *fonts, const struct text *text, struct error *error);

// A span's font, whose em is `size` units, in the context of such a layout. Needs the lock.
PangoFontDescription *fonts_describe(struct fonts *fonts, PangoContext *context,
                                     const struct text *span, double size, struct error *error);
