// A line shows where the image changes across it. That one test answers for clips, masks, shapes
// on top, and the overlaps within a font's letters.
#include "cli/media/contours_seen.h"

#include <math.h>

#define ASIDE 1.5 // pixels from an edge to where its anti-aliasing is over

enum {
    EDGE_LEVELS = 8,     // the least change that is an edge
    COVERED_LEVELS = 48, // a stroke this far from its own colour is under something
    LEAST_RUN = 8,       // samples; a shorter gap or stub comes from a corner or a crossing
    COLOR_RUN = 12,      // samples in a piece of a gradient
    MOST_SAMPLES = 20000000,
};

struct pixel {
    uint8_t c[4];
};

struct sample {
    guint piece;  // the index of the spot that it leads to
    double start; // a share of the piece
    bool shows;
    struct pixel color;
};

struct survey {
    const struct image *image;
    bool has_ground;  // which goes on past the image's edges
    uint32_t *owners; // for each pixel, one more than the index of a contour that is traced there
    size_t samples;
};

bool image_is_opaque(const struct image *image)
{
    // The last row and column of a background may be cut by rounding.
    for (int y = 1; y + 1 < image->height; y++)
        for (int x = 1; x + 1 < image->width; x++)
            if (image->pixels[4 * ((size_t)y * image->width + x) + 3] < 255)
                return false;
    return image->width > 2 && image->height > 2;
}

static bool is_within(const struct image *image, double x, double y, double margin)
{
    return x >= -margin && y >= -margin && x < image->width + margin && y < image->height + margin;
}

static struct pixel pixel_at(const struct survey *survey, double x, double y)
{
    const struct image *image = survey->image;
    struct pixel pixel = {0};
    if (survey->has_ground) {
        x = CLAMP(x, 1, image->width - 2);
        y = CLAMP(y, 1, image->height - 2);
    }
    if (is_within(image, x, y, 0))
        memcpy(pixel.c, &image->pixels[4 * ((size_t)y * image->width + (size_t)x)], 4);
    return pixel;
}

static int difference(const uint8_t a[4], const uint8_t b[4])
{
    int most = abs(a[3] - b[3]);
    for (int c = 0; c < 3; c++)
        most = MAX(most, abs(a[c] * a[3] - b[c] * b[3]) / 255);
    return most;
}

// The normal points into the paint.
static void look_across(const struct survey *survey, const struct contour *contour, struct spot at,
                        const double normal[2], struct sample *sample)
{
    bool is_stroke = contour->kind == CONTOUR_STROKE, is_plain = contour->color[3];
    double aside = ASIDE + (is_stroke ? contour->width / 2 : 0);
    struct pixel in = pixel_at(survey, at.x + aside * normal[0], at.y + aside * normal[1]);
    struct pixel out = pixel_at(survey, at.x - aside * normal[0], at.y - aside * normal[1]);
    struct pixel on = pixel_at(survey, at.x - 0.01, at.y - 0.01);
    struct pixel beside = pixel_at(survey, at.x + 0.01, at.y + 0.01);
    on = beside.c[3] > on.c[3] ? beside : on;
    if (is_stroke) {
        bool stands_out = MAX(difference(on.c, in.c), difference(on.c, out.c)) > EDGE_LEVELS;
        bool is_own = !is_plain || difference(on.c, contour->color) < COVERED_LEVELS;
        sample->shows = on.c[3] > 0 && (stands_out || is_own);
        sample->color = on;
    } else {
        bool is_hairline = on.c[3] > MAX(in.c[3], out.c[3]) + EDGE_LEVELS;
        sample->shows = is_hairline || difference(in.c, out.c) > EDGE_LEVELS;
        sample->color = is_hairline ? on : out.c[3] > 2 * in.c[3] ? out : in;
    }
    sample->shows &= is_within(survey->image, at.x, at.y, 1);
    if (is_plain)
        memcpy(sample->color.c, contour->color, 4);
}

// False if another contour is there already.
static bool take_place(const struct survey *survey, struct spot at, uint32_t owner)
{
    const struct image *image = survey->image;
    int x = CLAMP((int)at.x, 0, image->width - 1), y = CLAMP((int)at.y, 0, image->height - 1);
    uint32_t before = survey->owners[(size_t)y * image->width + x];
    if (before && before != owner)
        return false;
    for (int i = 0; i < 4; i++) {
        x = CLAMP((int)(at.x + (i & 1 ? 0.5 : -0.5)), 0, image->width - 1);
        y = CLAMP((int)(at.y + (i & 2 ? 0.5 : -0.5)), 0, image->height - 1);
        uint32_t *place = &survey->owners[(size_t)y * image->width + x];
        *place = *place ? *place : owner;
    }
    return true;
}

static struct spot spot_between(const struct contour *contour, guint piece, double share)
{
    struct spot a = SPOT(contour, piece - 1), b = SPOT(contour, piece);
    return (struct spot){.x = a.x + (b.x - a.x) * share, .y = a.y + (b.y - a.y) * share};
}

// The shares of a piece between which it is near the image.
static void find_near(const struct image *image, struct spot a, struct spot b, double shares[2])
{
    const double starts[] = {a.x, a.y}, ways[] = {b.x - a.x, b.y - a.y};
    const double sides[] = {image->width, image->height};
    shares[0] = 0;
    shares[1] = 1;
    for (int i = 0; i < 2; i++) {
        double way = ways[i] == 0 ? 1e-9 : ways[i];
        double low = (-2 * LEAST_RUN - starts[i]) / way;
        double high = (sides[i] + 2 * LEAST_RUN - starts[i]) / way;
        shares[0] = fmax(shares[0], fmin(low, high));
        shares[1] = fmin(shares[1], fmax(low, high));
    }
}

// At most a pixel apart.
static GArray *take_samples(struct survey *survey, const struct contour *contour, uint32_t owner)
{
    double turn = (contour_area(contour) < 0) != contour->is_hole ? -1 : 1;
    GArray *samples = g_array_new(false, false, sizeof(struct sample));
    for (guint i = 1; i < contour->spots->len && survey->samples <= MOST_SAMPLES; i++) {
        struct spot a = SPOT(contour, i - 1), b = SPOT(contour, i);
        double length = spot_distance(a, b), inward = turn / length, near[2];
        find_near(survey->image, a, b, near);
        int count = near[1] > near[0] ? (int)ceil((near[1] - near[0]) * length) : 0;
        if (count == 0)
            g_array_append_vals(samples, &(struct sample){.piece = i}, 1);
        for (int k = 0; k < count; k++) {
            double step = (near[1] - near[0]) / count;
            struct sample sample = {.piece = i, .start = near[0] + k * step};
            struct spot at = spot_between(contour, i, sample.start + step / 2);
            look_across(survey, contour, at, (double[]){(a.y - b.y) * inward, (b.x - a.x) * inward},
                        &sample);
            if (sample.shows)
                sample.shows = take_place(survey, at, owner) || contour->kind == CONTOUR_STROKE;
            g_array_append_val(samples, sample);
        }
        survey->samples += count;
    }
    return samples;
}

// Turns over the short runs that show, or that don't.
static void mend_runs(struct sample *samples, guint count, bool shows)
{
    for (guint first = 0, end = 0; first < count; first = end) {
        while (end < count && samples[end].shows == samples[first].shows)
            end++;
        if (samples[first].shows != shows || end - first >= LEAST_RUN || end - first == count)
            continue;
        struct pixel color = samples[first ? first - 1 : end].color;
        for (guint i = first; i < end; i++)
            samples[i] = (struct sample){samples[i].piece, samples[i].start, !shows, color};
    }
}

static void add_runs(GArray *seen, const struct contour *whole, const struct sample *samples,
                     guint count)
{
    struct contour run = *whole;
    run.spots = NULL;
    for (guint i = 0, since = 0; i < count; i++) {
        const struct sample *sample = &samples[i], *next = i + 1 < count ? sample + 1 : NULL;
        if (!sample->shows)
            continue;
        if (!run.spots) {
            contour_extend(&run, spot_between(whole, sample->piece, sample->start));
            run.is_closed = whole->is_closed && i == 0;
        }
        bool goes_on = next && next->shows, ends_piece = !next || next->piece != sample->piece;
        if (goes_on && !ends_piece && (whole->color[3] || ++since < COLOR_RUN))
            continue;
        struct spot end = spot_between(whole, sample->piece, ends_piece ? 1 : next->start);
        memcpy(end.color, samples[i - since / 2].color.c, sizeof end.color);
        contour_extend(&run, end);
        since = 0;
        if (goes_on)
            continue;
        run.is_closed &= !next;
        if (run.spots->len > 1)
            g_array_append_val(seen, run);
        else
            g_array_unref(run.spots);
        run.spots = NULL;
    }
}

// Of lines in one place, a stroke is traced before an edge, and an upper edge before a lower.
static GArray *survey_all(struct survey *survey, const GArray *contours)
{
    GArray **samples = g_new0(GArray *, contours->len + 1);
    for (enum contour_kind kind = CONTOUR_STROKE; kind <= CONTOUR_CLIP; kind++) {
        for (guint i = contours->len; i-- > 0;) {
            const struct contour *contour = &g_array_index(contours, struct contour, i);
            if (contour->kind == kind)
                samples[i] = take_samples(survey, contour, i + 1);
        }
    }
    GArray *seen = contours_create();
    for (guint i = 0; i < contours->len && samples[i]; i++) {
        struct sample *first = (struct sample *)samples[i]->data;
        mend_runs(first, samples[i]->len, false);
        mend_runs(first, samples[i]->len, true);
        add_runs(seen, &g_array_index(contours, struct contour, i), first, samples[i]->len);
        g_array_unref(samples[i]);
    }
    g_free(samples);
    return seen;
}

GArray *contours_seen(const GArray *contours, const struct image *image, struct error *error)
{
    uint32_t *owners = g_new0(uint32_t, (size_t)image->width * image->height);
    struct survey survey = {image, image_is_opaque(image), .owners = owners};
    GArray *seen = survey_all(&survey, contours);
    // With nothing on it, the background is the drawing.
    if (seen->len == 0 && survey.has_ground) {
        g_array_unref(seen);
        survey.has_ground = false;
        seen = survey_all(&survey, contours);
    }
    g_free(owners);
    if (survey.samples <= MOST_SAMPLES)
        return seen;
    g_array_unref(seen);
    contours_refuse_as_too_many(error);
    return NULL;
}

void contours_keep_within(GArray *lines, const GArray *edges)
{
    bool *kept = g_new0(bool, lines->len + 1);
    for (guint i = 0; i < edges->len; i++) {
        const struct contour *edge = &g_array_index(edges, struct contour, i);
        struct spot low = SPOT(edge, 0), high = low;
        for (guint k = 1; k < edge->spots->len; k++) {
            struct spot at = SPOT(edge, k);
            low = (struct spot){.x = MIN(low.x, at.x), .y = MIN(low.y, at.y)};
            high = (struct spot){.x = MAX(high.x, at.x), .y = MAX(high.y, at.y)};
        }
        for (guint k = 0; k < lines->len && edge->kind != CONTOUR_CLIP; k++) {
            const struct contour *line = &g_array_index(lines, struct contour, k);
            struct spot at = SPOT(line, line->spots->len / 2);
            kept[k] |= at.x > low.x - ASIDE && at.x < high.x + ASIDE && at.y > low.y - ASIDE &&
                       at.y < high.y + ASIDE;
        }
    }
    for (guint k = lines->len; k-- > 0;) {
        if (!kept[k])
            g_array_remove_index_fast(lines, k);
    }
    g_free(kept);
}
