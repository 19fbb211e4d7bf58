#include "cli/media/drawing.h"
#include "cli/media/svg_tree.h"

#include <librsvg/rsvg.h>

struct svg {
    struct drawing drawing;
    RsvgHandle *handle;
};

static bool paint(struct drawing *drawing, cairo_t *cairo, struct error *error)
{
    const struct svg *svg = (struct svg *)drawing;
    g_autoptr(GError) failure = NULL;
    RsvgRectangle viewport = {0, 0, drawing->width, drawing->height};
    return rsvg_handle_render_document(svg->handle, cairo, &viewport, &failure) ||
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
    *svg = (struct svg){{.paint = paint, .destroy = destroy}, handle};
    struct drawing *drawing = &svg->drawing;
    measure(handle, &drawing->width, &drawing->height);
    if (drawing->width > 1e-6 && drawing->width < 1e9 && drawing->height > 1e-6 &&
        drawing->height < 1e9)
        return drawing;
    error_set(error, STATUS_BAD_INPUT, "the SVG file's size is %gx%g; give it a viewBox",
              drawing->width, drawing->height);
    destroy(drawing);
    return NULL;
}

void svg_drop_filters(struct drawing *drawing)
{
    static const char rule[] = "* { filter: none !important; mix-blend-mode: normal !important }";
    rsvg_handle_set_stylesheet(((struct svg *)drawing)->handle, (const guint8 *)rule,
                               sizeof rule - 1, NULL);
}
