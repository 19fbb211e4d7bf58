#include "cli/media/contours_seen.h"
#include "cli/media/drawing.h"
#include "cli/media/svg_tree.h"

#include <librsvg/rsvg.h>
#include <math.h>

enum { TRIM_SIDE = 1024, TRIM_MARGIN = 2 }; // pixels

struct svg {
    struct drawing drawing;
    RsvgHandle *handle;
    RsvgRectangle page; // in the drawing, which may be only a part of it
};

static bool paint(struct drawing *drawing, cairo_t *cairo, struct error *error)
{
    const struct svg *svg = (struct svg *)drawing;
    g_autoptr(GError) failure = NULL;
    return rsvg_handle_render_document(svg->handle, cairo, &svg->page, &failure) ||
           error_set(error, STATUS_BAD_INPUT, "can't draw the SVG file: %s", failure->message);
}

static void destroy(struct drawing *drawing)
{
    struct svg *svg = (struct svg *)drawing;
    g_object_unref(svg->handle);
    g_free(svg);
}

// The stated size, or else the view box's, or else enough to hold all that is drawn.
static void measure(RsvgHandle *handle, double *width, double *height)
{
    rsvg_handle_set_dpi(handle, 96);
    if (rsvg_handle_get_intrinsic_size_in_pixels(handle, width, height))
        return;
    gboolean has_box = FALSE;
    RsvgRectangle box = {0};
    rsvg_handle_get_intrinsic_dimensions(handle, NULL, NULL, NULL, NULL, &has_box, &box);
    const RsvgRectangle as_in_browsers = {0, 0, 300, 150};
    if (!has_box)
        rsvg_handle_get_geometry_for_layer(handle, NULL, &as_in_browsers, &box, NULL, NULL);
    *width = box.width + (has_box ? 0 : box.x);
    *height = box.height + (has_box ? 0 : box.y);
}

struct drawing *svg_create(GBytes *document, struct error *error)
{
    // Without a base file, librsvg follows no reference but a data: URL.
    g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(document);
    g_autoptr(GError) failure = NULL;
    RsvgHandleFlags flags = g_bytes_get_size(document) > SVG_PLAIN_BYTES
                                ? RSVG_HANDLE_FLAG_UNLIMITED
                                : RSVG_HANDLE_FLAGS_NONE;
    RsvgHandle *handle = rsvg_handle_new_from_stream_sync(stream, NULL, flags, NULL, &failure);
    if (!handle) {
        g_strdelimit(g_strchomp(failure->message), "\n", ' ');
        error_set(error, STATUS_BAD_INPUT, "not a valid SVG file: %s", failure->message);
        return NULL;
    }
    struct svg *svg = g_new(struct svg, 1);
    *svg = (struct svg){{.paint = paint, .destroy = destroy}, .handle = handle};
    struct drawing *drawing = &svg->drawing;
    measure(handle, &drawing->width, &drawing->height);
    svg->page = (RsvgRectangle){0, 0, drawing->width, drawing->height};
    if (drawing->width > 1e-6 && drawing->width < 1e9 && drawing->height > 1e-6 &&
        drawing->height < 1e9)
        return drawing;
    error_set(error, STATUS_BAD_INPUT, "the SVG file's size is %gx%g; give it a viewBox",
              drawing->width, drawing->height);
    destroy(drawing);
    return NULL;
}

// The first and last column, and row, that differ from the ground. That is the colour of an opaque
// page's corners, if they agree. The outermost pixels may be cut by rounding, so they don't count.
static bool find_artwork(const struct image *image, int low[2], int high[2])
{
    const uint32_t *pixels = (const uint32_t *)image->pixels;
    size_t width = image->width, top = width, bottom = (image->height - 2) * width;
    uint32_t ground = pixels[top + 1];
    bool has_ground = pixels[top + width - 2] == ground && pixels[bottom + 1] == ground &&
                      pixels[bottom + width - 2] == ground && image_is_opaque(image);
    low[0] = low[1] = TRIM_SIDE;
    high[0] = high[1] = -1;
    for (int y = 1; y + 1 < image->height; y++) {
        for (int x = 1; x + 1 < image->width; x++) {
            size_t i = y * width + x;
            if (has_ground ? pixels[i] == ground : image->pixels[4 * i + 3] == 0)
                continue;
            low[0] = MIN(low[0], x);
            low[1] = MIN(low[1], y);
            high[0] = MAX(high[0], x);
            high[1] = y;
        }
    }
    return high[0] >= 0;
}

static bool trim_once(struct svg *svg, struct error *error)
{
    struct drawing *drawing = &svg->drawing;
    double scale = TRIM_SIDE / fmax(drawing->width, drawing->height);
    int width = (int)fmax(round(drawing->width * scale), 4 * TRIM_MARGIN);
    int height = (int)fmax(round(drawing->height * scale), 4 * TRIM_MARGIN);
    struct image image;
    if (!drawing_render(drawing, (struct view){width, height, .width = width, .height = height},
                        &image, error))
        return false;
    int low[2], high[2];
    if (find_artwork(&image, low, high)) {
        int left = MAX(low[0] - TRIM_MARGIN, 0), right = MIN(high[0] + 1 + TRIM_MARGIN, width);
        int top = MAX(low[1] - TRIM_MARGIN, 0), bottom = MIN(high[1] + 1 + TRIM_MARGIN, height);
        svg->page.x -= drawing->width * left / width;
        svg->page.y -= drawing->height * top / height;
        drawing->width *= (double)(right - left) / width;
        drawing->height *= (double)(bottom - top) / height;
    }
    image_clear(&image);
    return true;
}

// Artwork that is small on its page takes a second, closer look.
bool svg_trim(struct drawing *drawing, struct error *error)
{
    double side = fmax(drawing->width, drawing->height);
    return trim_once((struct svg *)drawing, error) &&
           (fmax(drawing->width, drawing->height) > side / 2 ||
            trim_once((struct svg *)drawing, error));
}

void svg_drop_filters(struct drawing *drawing)
{
    static const char rule[] = "* { filter: none !important; mix-blend-mode: normal !important }";
    rsvg_handle_set_stylesheet(((struct svg *)drawing)->handle, (const guint8 *)rule,
                               sizeof rule - 1, NULL);
}
