#include "cli/morph/cells.h"

#include "cli/media/drawing.h"

#include <math.h>

// In output pixels.
struct extent {
    double width, height;
};

static bool fit_extent(struct picture_cache *cache, const struct scene *scene,
                       const struct morph *morph, const struct picture *picture, struct extent *own,
                       struct extent *whole, struct error *error)
{
    if (!picture_measure(cache, picture, &own->width, &own->height, error))
        return false;
    *whole = (struct extent){scene->width * morph->scale, scene->height * morph->scale};
    if (morph->fit == FIT_STRETCH)
        return true;
    bool is_wider = own->width * whole->height > own->height * whole->width;
    if (is_wider == (morph->fit == FIT_CONTAIN || picture->kind == PICTURE_TEXT))
        whole->height = whole->width * own->height / own->width;
    else
        whole->width = whole->height * own->width / own->height;
    return true;
}

// The size, in output pixels, at which a pixel of the morph's first picture is shown.
static bool source_cell(struct picture_cache *cache, const struct scene *scene,
                        const struct morph *morph, double *cell, struct error *error)
{
    const struct picture *source = morph->slides[0].picture;
    if (!source)
        source = morph->slides[1].picture;
    struct extent own, whole;
    if (!fit_extent(cache, scene, morph, source, &own, &whole, error))
        return false;
    *cell = source->kind == PICTURE_TEXT ? 1 : whole.height / own.height;
    return true;
}

// How many cells show a length. Where the picture goes on past it, they reach at least as far.
static double count_cells(double shown, double whole, double cell, bool overhang)
{
    double all = fmax(1, round(whole / cell));
    if (!overhang || whole <= shown)
        return fmax(1, round(shown / cell));
    // Cropping the same number from either side keeps the middle of the picture in the middle.
    return all - 2 * fmax(0, floor((all - shown / cell) / 2 + 1e-9));
}

bool cells_place(struct picture_cache *cache, const struct scene *scene, const struct morph *morph,
                 const struct picture *picture, struct grid *grid, struct error *error)
{
    struct extent own, whole;
    if (!fit_extent(cache, scene, morph, picture, &own, &whole, error))
        return false;
    struct extent shown = {fmin(whole.width, scene->width * morph->scale),
                           fmin(whole.height, scene->height * morph->scale)};
    double cell = morph->grid > 0 ? shown.height / morph->grid : 1;
    if (morph->grid == GRID_SOURCE && !source_cell(cache, scene, morph, &cell, error))
        return false;
    bool on_pixels = morph->grid == GRID_OUTPUT;
    double columns = count_cells(shown.width, whole.width, cell, !on_pixels);
    double rows = count_cells(shown.height, whole.height, cell, morph->grid == GRID_SOURCE);
    if (columns > DRAWING_MAX_SIDE || rows > DRAWING_MAX_SIDE ||
        columns * rows > IMAGE_MAX_PIXELS) {
        error_set(error, STATUS_BAD_INPUT,
                  "the morph would cut this into %.0fx%.0f cells, and the limits are %d a side and "
                  "%d million in all; use a smaller scale, or a number of rows as the grid",
                  columns, rows, DRAWING_MAX_SIDE, IMAGE_MAX_PIXELS / 1000000);
        return picture_blame(picture, error);
    }
    double left = (scene->width - columns * cell) / 2, top = (scene->height - rows * cell) / 2;
    if (on_pixels || cell == 1) {
        left = floor(left);
        top = floor(top);
    }
    *grid = (struct grid){
        .columns = (int)columns,
        .rows = (int)rows,
        .left = (left - scene->width / 2.0) / scene->height,
        .top = (scene->height / 2.0 - top) / scene->height,
        .cell = cell / scene->height,
    };
    return true;
}

bool cells_load(struct picture_cache *cache, const struct scene *scene, const struct morph *morph,
                const struct picture *picture, struct cells *cells, struct error *error)
{
    // Unless the picture is cropped, the grid already has its shape, to the nearest cell.
    bool is_cropped = morph->fit == FIT_COVER && picture->kind != PICTURE_TEXT;
    return cells_place(cache, scene, morph, picture, &cells->grid, error) &&
           picture_load(cache, picture, cells->grid.columns, cells->grid.rows,
                        is_cropped ? FIT_COVER : FIT_STRETCH, &cells->image, error);
}
