// A text's spans as one string with attributes, so that Pango shapes, orders and wraps them
// together. A text without spans is its own only one.
#pragma once

#include "cli/media/picture.h"

#include <pango/pango.h>

// Pango counts in 1/1024 of a unit in 32 bits, which the longest text fits at this size.
enum { TEXT_EM = 32 };

int text_span_count(const struct text *text);
const struct text *text_span(const struct text *text, int index);

// The largest of its spans', which is laid out at TEXT_EM.
double text_font_size(const struct text *text);

// Leaves out spaces at both ends of lines. `ends` gets the offset at which each span ends. Free the
// result with g_free.
char *text_join(const struct text *text, guint *ends);

// By its first letter that has a direction; PANGO_DIRECTION_NEUTRAL if none has.
PangoDirection text_direction(const struct text *text);

// The side that an alignment means in a direction: left, centre or right.
enum text_align text_side(enum text_align align, PangoDirection direction);

// Adds a span's letter spacing over its bytes of the string.
void text_space_letters(PangoAttrList *attributes, const char *string, guint start, guint end,
                        double units);
