#include "gles/draw/line_strips.h"

#include "gles/base/vector.h"

#define NEAREST 0.001      // as for a particle
#define MOST_SPREAD 2048.0 // pixels, so that no strip is too long for one thread

enum { STRIP_PIXELS = 256 };

static struct vector seen_from(const view_block *view, const float position[3])
{
    double seen[3];
    for (int i = 0; i < 3; i++) {
        const float *row = view->rows[i];
        seen[i] = (double)row[0] * position[0] + (double)row[1] * position[1] +
                  (double)row[2] * position[2] + row[3];
    }
    return vector_of(seen);
}

static struct vector between(const struct vector ends[2], double share)
{
    return vector_plus(ends[0], vector_plus(ends[1], ends[0], -1), share);
}

// Keeps what is before the camera and within half a frame of the edges, where floats are still
// fine.
static bool clip(const layer_block *layer, const struct vector ends[2], double shares[2])
{
    double wide = 3.0 * fmaxf(layer->frame_center[0], layer->frame_center[1]) / layer->close.focal;
    const struct vector planes[] = {
        {0, 0, 1}, {1, 0, wide}, {-1, 0, wide}, {0, 1, wide}, {0, -1, wide}};
    shares[0] = 0;
    shares[1] = 1;
    for (int i = 0; i < 5; i++) {
        double from = vector_dot(planes[i], ends[0]) - (i ? 0 : NEAREST);
        double to = vector_dot(planes[i], ends[1]) - (i ? 0 : NEAREST);
        if (from < 0 && to < 0)
            return false;
        if (from < 0)
            shares[0] = fmax(shares[0], from / (from - to));
        if (to < 0)
            shares[1] = fmin(shares[1], from / (from - to));
    }
    return shares[0] < shares[1];
}

static double limited(double pixels)
{
    return pixels < -MOST_SPREAD ? -MOST_SPREAD : pixels > MOST_SPREAD ? MOST_SPREAD : pixels;
}

// An end on the frame, in the middle of its streak.
struct line_end {
    double center[2], streak[2];
    double nearness;
};

static struct line_end project_end(const layer_block *layer, struct vector close,
                                   struct vector open)
{
    struct line_end end = {.nearness = 1 / (close.z > NEAREST ? close.z : NEAREST)};
    const double now[] = {close.x, close.y}, before[] = {open.x, open.y};
    for (int i = 0; i < 2; i++) {
        double place = now[i] * layer->close.focal * end.nearness;
        if (layer->interval > 0 && open.z > NEAREST)
            end.streak[i] = limited(place - before[i] * layer->open.focal / open.z);
        end.center[i] = layer->frame_center[i] + place - end.streak[i] / 2;
    }
    return end;
}

bool line_project(const layer_block *layer, const link_end_block *from, const link_end_block *to,
                  double width, const double tint[4], line_block *line)
{
    const struct vector close[] = {seen_from(&layer->close, from->close),
                                   seen_from(&layer->close, to->close)};
    double shares[2];
    if (!clip(layer, close, shares))
        return false;
    const struct vector open[] = {seen_from(&layer->open, from->open),
                                  seen_from(&layer->open, to->open)};
    struct line_end ends[2];
    for (int i = 0; i < 2; i++)
        ends[i] = project_end(layer, between(close, shares[i]), between(open, shares[i]));
    double x = ends[1].center[0] - ends[0].center[0], y = ends[1].center[1] - ends[0].center[1];
    double span = sqrt(x * x + y * y);
    if (!(span > 1e-4))
        return false;
    x /= span;
    y /= span;
    bool steep = fabsf((float)y) > fabsf((float)x);
    *line = (line_block){
        .start = {(float)ends[0].center[0], (float)ends[0].center[1]},
        .heading = {(float)x, (float)y},
        .nearness = {(float)ends[0].nearness, (float)(ends[1].nearness - ends[0].nearness)},
        .span = (float)span,
        .inverse_span = (float)(1 / span),
        .slope = (float)(steep ? x / y : y / x),
        .reference_depth = layer->reference_depth,
        .inverse_pixel = (float)(1 / fabs(steep ? y : x)),
    };
    for (int i = 0; i < 2; i++) {
        const struct line_end *end = &ends[i];
        double focal = layer->close.focal, lengthwise = end->streak[0] * x + end->streak[1] * y;
        double blur = limited(layer->aperture * focal * (end->nearness - layer->focus_nearness));
        const double size[] = {limited(width * layer->size_scale * focal * end->nearness), blur,
                               end->streak[1] * x - end->streak[0] * y,
                               1 / sqrt(1 + 3 * blur * blur + lengthwise * lengthwise)};
        for (int c = 0; c < 4; c++) {
            double color = from->color[c] + (to->color[c] - from->color[c]) * shares[i];
            double paint = c < 3 ? color * tint[c] * tint[3] : tint[3];
            (i ? line->change : line->first)[c] = (float)(size[c] - (i ? line->first[c] : 0));
            (i ? line->paint_change : line->paint)[c] = (float)(paint - (i ? line->paint[c] : 0));
        }
    }
    return true;
}

// From the line's middle, so many pixels along it. It is greatest at one end of any stretch.
static double reach_at(const line_block *line, double along)
{
    double share = along * line->inverse_span, size[3];
    share = share < 0 ? 0 : share > 1 ? 1 : share;
    for (int i = 0; i < 3; i++)
        size[i] = line->first[i] + line->change[i] * share;
    double blur = size[1] * size[1];
    double wide = LINE_WIDE_BLUR * blur + size[0] * size[0] + size[2] * size[2];
    double narrow = LINE_NARROW_BLUR * blur;
    return (sqrt(fmax(wide, LINE_LEAST_SPREAD)) + sqrt(fmax(narrow, LINE_LEAST_SPREAD))) / 2;
}

struct line_walk line_walk_start(const line_block *line, struct band band)
{
    struct line_walk walk = {line, band, .steep = fabsf(line->heading[1]) > fabsf(line->heading[0]),
                             .thickest = fmax(reach_at(line, 0), reach_at(line, line->span)) + 0.5};
    double start = line->start[walk.steep], way = line->heading[walk.steep];
    double first = start - way * 0.5 / line->first[3];
    double last = start + way * (line->span + 0.5 / (line->first[3] + line->change[3]));
    double spare = walk.thickest * fabsf(line->heading[!walk.steep]) + 0.1;
    int low = walk.steep ? band.top : 0, high = walk.steep ? band.top + band.rows : band.width;
    walk.next = (int)fmax(floor(fmin(first, last) - spare), low);
    walk.end = (int)fmin(ceil(fmax(first, last) + spare), high);
    return walk;
}

// How many pixels along the minor axis hold all of a line, from one place to another on the major.
static int pixels_across(const struct line_walk *walk, int from, int to)
{
    const line_block *line = walk->line;
    double start = line->start[walk->steep], way = line->heading[walk->steep];
    double aslant = (walk->thickest + 1) * fabsf(line->slope) * (way < 0 ? -1 : 1);
    double reach = fmax(reach_at(line, (from - start) / way - aslant),
                        reach_at(line, (to - start) / way + aslant));
    return (int)ceil(2 * reach * line->inverse_pixel + 1.1);
}

bool line_walk_next(struct line_walk *walk, uvec4 strip)
{
    const line_block *line = walk->line;
    int low = walk->steep ? 0 : walk->band.top;
    int high = walk->steep ? walk->band.width : walk->band.top + walk->band.rows;
    while (walk->next < walk->end) {
        int first = walk->next, left = walk->end - first;
        int strips = 1 + left * pixels_across(walk, first, first) / STRIP_PIXELS;
        int count = (left + strips - 1) / strips;
        int across = pixels_across(walk, first, first + count);
        while (count > 1 && count * across > STRIP_PIXELS * 3 / 2) {
            count = count * 2 / 3;
            across = pixels_across(walk, first, first + count);
        }
        walk->next += count;
        double middle = line->start[!walk->steep] +
                        line->slope * (first + count / 2.0 - line->start[walk->steep]);
        double reach = (across + (double)count * fabsf(line->slope)) / 2 + 1;
        if (middle + reach < low || middle - reach > high)
            continue;
        strip[0] = walk->steep ? STRIP_STEEP : 0;
        strip[1] = first;
        strip[2] = count;
        strip[3] = across;
        return true;
    }
    return false;
}
