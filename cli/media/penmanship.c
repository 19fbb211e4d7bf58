#include "cli/media/penmanship.h"

#include <math.h>

// x grows in the direction of reading.
struct extent {
    double low[2], high[2];
    double length;
};

struct mark {
    struct contour contour;
    struct extent extent;
    guint index, row;
};

static void restart(struct contour *contour, double way)
{
    guint count = contour->spots->len - 1, first = 0;
    if (count == 0)
        return;
    double area = 0;
    for (guint i = 0; i < count; i++) {
        struct spot a = SPOT(contour, i), b = SPOT(contour, i + 1), best = SPOT(contour, first);
        area += a.x * b.y - b.x * a.y;
        first = a.y + 0.6 * way * a.x < best.y + 0.6 * way * best.x ? i : first;
    }
    struct contour turned = *contour;
    turned.spots = NULL;
    for (guint i = 0; i <= count; i++)
        contour_extend(&turned,
                       SPOT(contour, (area * way < 0 ? first + i : first + count - i) % count));
    g_array_unref(contour->spots);
    *contour = turned;
}

// Downward, unless it runs mostly across, or zigzags as an M does.
static void direct(struct contour *contour, double way)
{
    guint last = contour->spots->len - 1;
    struct spot from = SPOT(contour, 0), to = SPOT(contour, last);
    double climbed = 0, top = from.y, bottom = from.y;
    for (guint i = 1; i <= last; i++) {
        climbed += fabs(SPOT(contour, i).y - SPOT(contour, i - 1).y);
        top = fmin(top, SPOT(contour, i).y);
        bottom = fmax(bottom, SPOT(contour, i).y);
    }
    if (to.y - from.y + (climbed > 2.5 * (bottom - top) ? 3 : 0.4) * way * (to.x - from.x) >= 0)
        return;
    for (guint i = 0; i < last - i; i++) {
        struct spot spot = SPOT(contour, i);
        SPOT(contour, i) = SPOT(contour, last - i);
        SPOT(contour, last - i) = spot;
    }
}

void penmanship_start(GArray *contours, bool from_right)
{
    for (guint i = 0; i < contours->len; i++) {
        struct contour *contour = &g_array_index(contours, struct contour, i);
        if (contour->kind != CONTOUR_STROKE || contour->is_inked)
            (contour->is_closed ? restart : direct)(contour, from_right ? -1 : 1);
    }
}

static void include(struct extent *extent, struct extent other)
{
    for (int i = 0; i < 2; i++) {
        extent->low[i] = fmin(extent->low[i], other.low[i]);
        extent->high[i] = fmax(extent->high[i], other.high[i]);
    }
    extent->length += other.length;
}

static struct extent extent_of(const struct contour *contour, double way)
{
    struct extent extent = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}, contour_length(contour)};
    for (guint i = 0; i < contour->spots->len; i++) {
        double x = way * SPOT(contour, i).x, y = SPOT(contour, i).y;
        include(&extent, (struct extent){{x, y}, {x, y}, 0});
    }
    return extent;
}

static double height_of(const struct extent *extent)
{
    return extent->high[1] - extent->low[1];
}

static int compare(double a, double b)
{
    return (a > b) - (a < b);
}

static int tallest_first(const void *first, const void *second)
{
    const struct mark *a = first, *b = second;
    int order = compare(height_of(&b->extent), height_of(&a->extent));
    return order ? order : compare(a->index, b->index);
}

static int as_read(const void *first, const void *second, void *rows)
{
    const struct mark *a = first, *b = second;
    const struct extent *row = rows;
    int order = compare(row[a->row].low[1], row[b->row].low[1]);
    order = order ? order : compare(a->row, b->row);
    order = order ? order : compare(a->extent.low[0], b->extent.low[0]);
    return order ? order : compare(a->index, b->index);
}

// Negative for a gap.
static double overlap(const struct extent *a, const struct extent *b)
{
    return fmin(a->high[1], b->high[1]) - fmax(a->low[1], b->low[1]);
}

// The row that overlaps it most or else is nearest, other than one; or `count`.
static guint nearest_row(const struct extent *rows, guint count, const struct extent *extent)
{
    guint best = count;
    for (guint i = 0; i < count; i++) {
        if (&rows[i] != extent &&
            (best == count || overlap(&rows[i], extent) > overlap(&rows[best], extent)))
            best = i;
    }
    return best;
}

// Tall marks found the rows. Then a sparse, low row, such as the dots over "mini", joins the next.
static void find_rows(struct mark *marks, guint count, struct extent *rows)
{
    guint row_count = 0;
    qsort(marks, count, sizeof *marks, tallest_first);
    for (struct mark *mark = marks; mark < marks + count; mark++) {
        mark->row = nearest_row(rows, row_count, &mark->extent);
        if (mark->row < row_count &&
            overlap(&rows[mark->row], &mark->extent) >= 0.4 * height_of(&mark->extent) - 1)
            include(&rows[mark->row], mark->extent);
        else
            rows[mark->row = row_count++] = mark->extent;
    }
    guint *homes = g_new(guint, row_count + 1);
    for (guint i = 0; i < row_count; i++) {
        guint other = nearest_row(rows, row_count, &rows[i]);
        bool joins = other < i && height_of(&rows[i]) < 0.4 * height_of(&rows[other]) &&
                     overlap(&rows[i], &rows[other]) > -0.4 * height_of(&rows[other]) &&
                     rows[i].length < 0.25 * rows[other].length;
        homes[i] = joins ? homes[other] : i;
    }
    for (guint i = 0; i < count; i++)
        marks[i].row = homes[marks[i].row];
    g_free(homes);
}

// A dot, an accent or a bar comes after its letter, even where it starts sooner.
static bool belongs_after(const struct mark *small, const struct mark *large)
{
    double middle = (small->extent.low[0] + small->extent.high[0]) / 2;
    return small->row == large->row && middle >= large->extent.low[0] - 2 &&
           middle <= large->extent.high[0] + 2 &&
           height_of(&small->extent) < 0.5 * height_of(&large->extent);
}

void penmanship_sort(GArray *contours, bool from_right)
{
    struct contour *all = (struct contour *)contours->data;
    guint count = contours->len;
    g_autofree struct mark *marks = g_new(struct mark, count + 1);
    for (guint i = 0; i < count; i++)
        marks[i] = (struct mark){all[i], extent_of(&all[i], from_right ? -1 : 1), .index = i};
    g_autofree struct extent *rows = g_new0(struct extent, count + 1);
    find_rows(marks, count, rows);
    g_qsort_with_data(marks, (int)count, sizeof *marks, as_read, rows);
    for (guint i = 0; i < count; i++) {
        if (i + 1 < count && belongs_after(&marks[i], &marks[i + 1])) {
            struct mark small = marks[i];
            marks[i] = marks[i + 1];
            marks[i + 1] = small;
        }
        all[i] = marks[i].contour;
    }
}
