// A picture made of shapes, SVG or text, which Cairo draws at whatever size is needed.
#pragma once

#include "cli/media/fonts.h"
#include "cli/media/image.h"
#include "cli/media/text_spans.h"

#include <cairo.h>

enum { DRAWING_MAX_SIDE = 32767 }; // Cairo's limit

struct drawing {
    double width, height; // in the units that `paint` draws in
    bool (*paint)(struct drawing *drawing, cairo_t *cairo, struct error *error);
    void (*finish)(const struct drawing *drawing, struct image *image); // or NULL
    void (*destroy)(struct drawing *drawing);
};

// Nothing outside the document is loaded: no file and no URL. A user's must come from svg_mend.
struct drawing *svg_create(GBytes *document, struct error *error);

// Cuts the page down to what is drawn on it, with a hair's margin. A blank page stays whole.
bool svg_trim(struct drawing *drawing, struct error *error);

// Filters and blend modes turn shapes into bitmaps, so a drawing that is to be traced loses them.
void svg_drop_filters(struct drawing *drawing);

// The fonts must outlive the result.
struct drawing *text_create(struct fonts *fonts, const struct text *text, struct error *error);

// Breaks a text's lines between words, and measures it again. It is wider only if some word is.
void text_wrap(struct drawing *drawing, double width);

bool drawing_render(struct drawing *drawing, struct view view, struct image *image,
                    struct error *error);
