// Both grids are stretched over one lattice, as fine as the finer of them along each axis. Each
// point of the lattice is a particle, and the middle one of those in a cell shows that cell.
#include "cli/morph/match.h"
#include "gles/base/parallel.h"

#include <glib.h>
#include <stdlib.h>

// One row or column of the lattice.
struct line {
    int from, to; // the cells that it passes through
    bool shows_from, shows_to;
};

struct axis {
    struct line *lines;
    int *starts; // the first line of each cell of `from`, and then the number of lines
};

struct pairing {
    const struct cells *from, *to;
    struct axis columns, rows;
    size_t *offsets;         // where each row of `from` begins among the pairs
    struct cell_pair *pairs; // NULL while counting
};

// Which of `into` equal parts holds the middle of part `index` of `count`.
static int middle_of(int index, int count, int into)
{
    return (int)((2 * (int64_t)index + 1) * into / (2 * (int64_t)count));
}

static struct axis axis_create(int from, int to)
{
    int count = MAX(from, to);
    struct axis axis = {g_new(struct line, count), g_new0(int, from + 1)};
    for (int i = 0; i < count; i++) {
        struct line *line = &axis.lines[i];
        line->from = middle_of(i, count, from);
        line->to = middle_of(i, count, to);
        line->shows_from = middle_of(line->from, from, count) == i;
        line->shows_to = middle_of(line->to, to, count) == i;
        axis.starts[line->from + 1] = i + 1;
    }
    return axis;
}

static void axis_destroy(struct axis *axis)
{
    g_free(axis->lines);
    g_free(axis->starts);
}

static size_t pair_row(const struct pairing *pairing, size_t y, struct cell_pair *pairs)
{
    const struct axis *columns = &pairing->columns, *rows = &pairing->rows;
    size_t count = 0;
    // Across the row before down it, which keeps the pairs in reading order of `from`.
    for (int i = 0; i < columns->starts[pairing->from->grid.columns]; i++) {
        struct line column = columns->lines[i];
        for (int j = rows->starts[y]; j < rows->starts[y + 1]; j++) {
            struct line row = rows->lines[j];
            struct cell_end start = {column.from, row.from, column.shows_from && row.shows_from};
            struct cell_end end = {column.to, row.to, column.shows_to && row.shows_to};
            struct cell_pair pair;
            if (!cells_pair(pairing->from, start, pairing->to, end, &pair))
                continue;
            if (pairs)
                pairs[count] = pair;
            count++;
        }
    }
    return count;
}

static void pair_rows(void *context, size_t begin, size_t end)
{
    struct pairing *pairing = context;
    for (size_t y = begin; y < end; y++) {
        if (pairing->pairs)
            pair_row(pairing, y, pairing->pairs + pairing->offsets[y]);
        else
            pairing->offsets[y + 1] = pair_row(pairing, y, NULL);
    }
}

bool match_grid(const struct cells *from, const struct cells *to, int threads,
                struct transition *transition)
{
    size_t rows = from->grid.rows;
    struct pairing pairing = {
        .from = from,
        .to = to,
        .columns = axis_create(from->grid.columns, to->grid.columns),
        .rows = axis_create(from->grid.rows, to->grid.rows),
        .offsets = g_new0(size_t, rows + 1),
    };
    parallel_for(threads, rows, 32, pair_rows, &pairing);
    for (size_t y = 0; y < rows; y++)
        pairing.offsets[y + 1] += pairing.offsets[y];
    transition->count = pairing.offsets[rows];
    transition->pairs = pairing.pairs = malloc(MAX(transition->count, 1) * sizeof *pairing.pairs);
    if (pairing.pairs)
        parallel_for(threads, rows, 32, pair_rows, &pairing);
    axis_destroy(&pairing.columns);
    axis_destroy(&pairing.rows);
    g_free(pairing.offsets);
    return transition->pairs;
}
