// The exact pairing of a small group, by shortest augmenting paths (Jonker and Volgenant, 1987).
// Every inner loop runs the group's full width without a branch, so that it is vectorised.
#include "cli/morph/points.h"

#include "gles/base/lanes.h"

#include <glib.h>
#include <math.h>

// A cost leaves its low bits free. In a distance they hold the step of the search that gave it;
// when the nearest column is sought they hold the column, and TAKEN so that a free one wins a tie.
enum {
    INDEX = GROUP_SIZE - 1,
    TAKEN = GROUP_SIZE,
    COST_UNIT = 2 * GROUP_SIZE,
    COST_LIMIT = (1 << 28) / COST_UNIT, // a distance is at most three costs, so stays below VISITED
    VISITED = 1 << 30,
};

struct assignment {
    int32_t costs[GROUP_SIZE][GROUP_SIZE]; // a row for each of `from`, a column for each of `to`
    int32_t prices[GROUP_SIZE];            // of the columns
    int32_t tags[GROUP_SIZE];              // a column's index, and TAKEN; VISITED for padding
    int rows[GROUP_SIZE], columns[GROUP_SIZE]; // of each column and of each row, or -1
};

// Moving or scaling one set doesn't change the best pairing, and laying the two over each other
// makes most paths short. Gives the furthest distance from the centre.
INLINE float normalise(const struct point *points, int count, float at[POINT_AXES][GROUP_SIZE])
{
    float squares[GROUP_SIZE] = {0};
    for (int a = 0; a < POINT_AXES; a++) {
        int32_t sum = 0;
        for (int i = 0; i < count; i++)
            sum += points[i].at[a];
        int32_t mean = sum / MAX(count, 1);
        for (int i = 0; i < GROUP_SIZE; i++)
            at[a][i] = i < count ? (float)(points[i].at[a] - mean) : 0;
        for (int i = 0; i < GROUP_SIZE; i++)
            squares[i] += at[a][i] * at[a][i];
    }
    float total = 1, furthest = 1;
    for (int i = 0; i < GROUP_SIZE; i++) {
        total += squares[i];
        furthest = MAX(furthest, squares[i]);
    }
    float scale = 1 / sqrtf(total);
    for (int a = 0; a < POINT_AXES; a++)
        for (int i = 0; i < GROUP_SIZE; i++)
            at[a][i] *= scale;
    return sqrtf(furthest) * scale;
}

INLINE void fill_costs(struct assignment *assignment, struct span span)
{
    float from[POINT_AXES][GROUP_SIZE], to[POINT_AXES][GROUP_SIZE];
    int count = (int)span.count;
    float longest = normalise(span.from, count, from) + normalise(span.to, count, to);
    float scale = COST_LIMIT / (longest * longest);
    for (int i = 0; i < count; i++)
        for (int j = 0; j < GROUP_SIZE; j++) {
            float x = from[0][i] - to[0][j], y = from[1][i] - to[1][j];
            float l = from[2][i] - to[2][j], a = from[3][i] - to[3][j], b = from[4][i] - to[4][j];
            float last = from[5][i] - to[5][j];
            float cost = x * x + y * y + l * l + a * a + b * b + last * last;
            assignment->costs[i][j] = (int32_t)(cost * scale) * COST_UNIT;
        }
}

// Prices each column at its least cost, and gives it to that row if the row has none yet.
INLINE void take_cheapest(struct assignment *assignment, int count)
{
    int32_t least[GROUP_SIZE];
    for (int j = 0; j < GROUP_SIZE; j++) {
        least[j] = VISITED;
        assignment->rows[j] = assignment->columns[j] = -1;
        assignment->tags[j] = j < count ? j : VISITED;
    }
    for (int i = 0; i < count; i++)
        for (int j = 0; j < GROUP_SIZE; j++)
            least[j] = MIN(least[j], assignment->costs[i][j] | i);
    for (int j = 0; j < GROUP_SIZE; j++) {
        int row = least[j] & INDEX;
        // Padding is priced so that no distance to it goes below zero and slips past VISITED.
        assignment->prices[j] = j < count ? least[j] - row : -COST_LIMIT * COST_UNIT;
        if (j < count && assignment->columns[row] < 0) {
            assignment->columns[row] = j;
            assignment->rows[j] = row;
            assignment->tags[j] |= TAKEN;
        }
    }
}

// Dijkstra's search from a row without a column to the nearest free column.
INLINE void augment(struct assignment *assignment, int row)
{
    int32_t distances[GROUP_SIZE], tags[GROUP_SIZE];
    int path[GROUP_SIZE]; // the row of each step
    for (int j = 0; j < GROUP_SIZE; j++) {
        distances[j] = VISITED - 1;
        tags[j] = assignment->tags[j];
    }
    int32_t offset = 0, nearest = 0;
    for (int step = 0;; step++) {
        path[step] = row;
        int32_t last = step ? nearest & INDEX : -1;
        nearest = INT32_MAX;
        for (int j = 0; j < GROUP_SIZE; j++) {
            int32_t through = assignment->costs[row][j] - assignment->prices[j] + offset + step;
            distances[j] = MIN(distances[j], through);
            tags[j] |= j == last ? VISITED : 0;
            nearest = MIN(nearest, (distances[j] & -COST_UNIT) | tags[j]);
        }
        if (!(nearest & TAKEN))
            break;
        int column = nearest & INDEX;
        row = assignment->rows[column];
        offset =
            (nearest & -COST_UNIT) - assignment->costs[row][column] + assignment->prices[column];
    }
    for (int j = 0; j < GROUP_SIZE; j++) {
        int32_t saving = (distances[j] & -COST_UNIT) - (nearest & -COST_UNIT);
        assignment->prices[j] += tags[j] & TAKEN ? MIN(saving, 0) : 0;
    }
    assignment->tags[nearest & INDEX] |= TAKEN;
    for (int column = nearest & INDEX; column >= 0;) {
        row = assignment->rows[column] = path[distances[column] & INDEX];
        int given_up = assignment->columns[row];
        assignment->columns[row] = column;
        column = given_up;
    }
}

WIDEST_VECTORS static void solve(struct assignment *restrict assignment, struct span span)
{
    fill_costs(assignment, span);
    take_cheapest(assignment, (int)span.count);
    for (int row = 0; row < (int)span.count; row++)
        if (assignment->columns[row] < 0)
            augment(assignment, row);
}

void span_assign(struct span span)
{
    _Alignas(64) struct assignment assignment;
    solve(&assignment, span);
    struct point before[GROUP_SIZE];
    memcpy(before, span.to, span.count * sizeof *before);
    for (size_t i = 0; i < span.count; i++)
        span.to[i] = before[assignment.columns[i]];
}
