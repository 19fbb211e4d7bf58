#include "cli/morph/cells.h"

#include "cli/media/drawing.h"

#include <glib.h>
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
    struct room room = framing_room(scene, &morph->framing);
    *whole = (struct extent){room.width, room.height};
    if (morph->framing.fit == FIT_STRETCH)
        return true;
    bool is_wider = own->width * whole->height > own->height * whole->width;
    if (is_wider == (morph->framing.fit == FIT_CONTAIN || picture->kind == PICTURE_TEXT))
        whole->height = whole->width * own->height / own->width;
    else
        whole->width = whole->height * own->width / own->height;
    return true;
}

// The size, in output pixels, at which a pixel of the morph's first picture is shown. Words and
// models leave it at 1.
static bool source_cell(struct picture_cache *cache, const struct scene *scene,
                        const struct morph *morph, double *cell, struct error *error)
{
    const struct picture *source = morph->slides[0].picture;
    if (!source)
        source = morph->slides[1].picture;
    struct extent own, whole;
    if (source->kind == PICTURE_TEXT || source->kind == PICTURE_STACK ||
        source->kind == PICTURE_MODEL)
        return true;
    if (!fit_extent(cache, scene, morph, source, &own, &whole, error))
        return false;
    *cell = whole.height / own.height;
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

static bool find_cell(struct picture_cache *cache, const struct scene *scene,
                      const struct morph *morph, double shown_height, double *cell,
                      struct error *error)
{
    *cell = morph->grid > 0 ? shown_height / morph->grid : 1;
    return morph->grid != GRID_SOURCE || source_cell(cache, scene, morph, cell, error);
}

static bool check_count(const struct picture *picture, double columns, double rows,
                        struct error *error)
{
    if (columns <= DRAWING_MAX_SIDE && rows <= DRAWING_MAX_SIDE &&
        columns * rows <= IMAGE_MAX_PIXELS)
        return true;
    error_set(error, STATUS_BAD_INPUT,
              "the morph would cut this into %.0fx%.0f cells, and the limits are %d a side and "
              "%d million in all; use a smaller scale, or a number of rows as the grid",
              columns, rows, DRAWING_MAX_SIDE, IMAGE_MAX_PIXELS / 1000000);
    return picture_blame(picture, error);
}

// From output pixels.
static struct grid grid_at(const struct scene *scene, double columns, double rows, double left,
                           double top, double cell)
{
    return (struct grid){
        .columns = (int)columns,
        .rows = (int)rows,
        .left = (left - scene->width / 2.0) / scene->height,
        .top = (scene->height / 2.0 - top) / scene->height,
        .cell = cell / scene->height,
    };
}

static bool place_plain(struct picture_cache *cache, const struct scene *scene,
                        const struct morph *morph, const struct picture *picture, struct grid *grid,
                        struct error *error)
{
    struct extent own, whole;
    if (!fit_extent(cache, scene, morph, picture, &own, &whole, error))
        return false;
    struct room room = framing_room(scene, &morph->framing);
    struct extent shown = {fmin(whole.width, room.width), fmin(whole.height, room.height)};
    double cell = 1;
    if (!find_cell(cache, scene, morph, shown.height, &cell, error))
        return false;
    bool on_pixels = morph->grid == GRID_OUTPUT;
    double columns = count_cells(shown.width, whole.width, cell, !on_pixels);
    double rows = count_cells(shown.height, whole.height, cell, morph->grid == GRID_SOURCE);
    if (!check_count(picture, columns, rows, error))
        return false;
    double left = framing_edge(scene, &morph->framing, 0, columns * cell);
    double top = framing_edge(scene, &morph->framing, 1, rows * cell);
    if (on_pixels || cell == 1) {
        left = floor(left);
        top = floor(top);
    }
    *grid = grid_at(scene, columns, rows, left, top, cell);
    return true;
}

bool cutter_prepare(struct cutter *cutter, struct picture_cache *cache, const struct scene *scene,
                    const struct morph *morph, const struct slide *slide, struct error *error)
{
    *cutter = (struct cutter){cache, morph, slide, .tableau = NULL};
    if (!slide_is_tableau(slide))
        return place_plain(cache, scene, morph, slide->picture, &cutter->grid, error);
    if (!(cutter->tableau = tableau_create(cache, scene, morph, slide, error)))
        return false;
    struct rectangle bounds = tableau_bounds(cutter->tableau);
    double cell = 1;
    if (!find_cell(cache, scene, morph, bounds.height, &cell, error))
        return false;
    double columns = fmax(1, round(bounds.width / cell));
    double rows = fmax(1, round(bounds.height / cell));
    if (!check_count(slide->picture, columns, rows, error))
        return false;
    cutter->grid = grid_at(scene, columns, rows, bounds.left + (bounds.width - columns * cell) / 2,
                           bounds.top + (bounds.height - rows * cell) / 2, cell);
    return true;
}

void cutter_release(struct cutter *cutter)
{
    tableau_destroy(cutter->tableau);
    *cutter = (struct cutter){0};
}

bool cutter_cut(const struct cutter *cutter, double held, struct cells *cells, struct error *error)
{
    const struct picture *picture = cutter->slide->picture;
    int columns = cutter->grid.columns, rows = cutter->grid.rows;
    cells->grid = cutter->grid;
    // Unless the picture is cropped, the grid already has its shape, to the nearest cell.
    bool is_cropped = cutter->morph->framing.fit == FIT_COVER && picture->kind != PICTURE_TEXT;
    if (!cutter->tableau)
        return picture_load(cutter->cache, picture, columns, rows,
                            is_cropped ? FIT_COVER : FIT_STRETCH, &cells->image, error);
    struct image drawn;
    if (!tableau_draw(cutter->tableau, cutter->slide->hold > 0 ? held : 0, &drawn, error))
        return false;
    if (drawn.width == columns && drawn.height == rows) {
        cells->image = drawn;
        return true;
    }
    bool scaled =
        image_scale(&drawn, view_fit(drawn.width, drawn.height, columns, rows, FIT_STRETCH),
                    picture_cache_threads(cutter->cache), &cells->image, error);
    image_clear(&drawn);
    return scaled;
}
