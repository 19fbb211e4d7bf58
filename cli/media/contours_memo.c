#include "cli/media/contours_memo.h"

// Member by member, since a struct's padding may hold anything.
static void sum_contour(GChecksum *sum, const struct contour *contour)
{
    double facts[] = {contour->spots->len, contour->kind,     contour->is_closed,
                      contour->width,      contour->is_inked, contour->is_hole};
    g_checksum_update(sum, (const guchar *)facts, sizeof facts);
    g_checksum_update(sum, contour->color, sizeof contour->color);
    for (guint i = 0; i < contour->spots->len; i++) {
        const struct spot *spot = &SPOT(contour, i);
        double place[] = {spot->x, spot->y};
        g_checksum_update(sum, (const guchar *)place, sizeof place);
        g_checksum_update(sum, spot->color, sizeof spot->color);
    }
}

char *contours_memo_key(const GArray *contours, const struct image *image, const char *method)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    for (guint i = 0; i < contours->len; i++)
        sum_contour(sum, &g_array_index(contours, struct contour, i));
    g_checksum_update(sum, image->pixels, (gssize)image->width * image->height * 4);
    return g_strdup_printf("lines %s %dx%d %s", method, image->width, image->height,
                           g_checksum_get_string(sum));
}

// What comes before a line's spots.
struct heading {
    struct contour line; // whose `spots` is not to be read
    guint spot_count;
};

void contours_memo_keep(struct memo *memo, const char *key, const GArray *lines)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    for (guint i = 0; i < lines->len; i++) {
        const struct contour *line = &g_array_index(lines, struct contour, i);
        struct heading heading = {*line, line->spots->len};
        g_byte_array_append(bytes, (const guint8 *)&heading, sizeof heading);
        g_byte_array_append(bytes, (const guint8 *)line->spots->data,
                            heading.spot_count * sizeof(struct spot));
    }
    memo_keep(memo, key, bytes->data, bytes->len);
}

GArray *contours_memo_recall(struct memo *memo, const char *key)
{
    size_t size = 0;
    char *bytes = memo_recall(memo, key, &size);
    if (!bytes)
        return NULL;
    GArray *lines = contours_create();
    for (const char *next = bytes; next < bytes + size;) {
        struct heading heading;
        memcpy(&heading, next, sizeof heading);
        next += sizeof heading;
        heading.line.spots = g_array_new(false, false, sizeof(struct spot));
        g_array_append_vals(heading.line.spots, next, heading.spot_count);
        next += heading.spot_count * sizeof(struct spot);
        g_array_append_val(lines, heading.line);
    }
    free(bytes);
    return lines;
}
