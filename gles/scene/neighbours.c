// Space is cut into cubes as wide as the distance, and the points are sorted by a hash of theirs.
#include "gles/scene/neighbours.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct resident {
    double cell[3]; // whole numbers
    float position[3];
    uint32_t index;
};

struct neighbours {
    double distance;
    uint32_t count, mask;
    uint32_t *starts; // of each hash's residents
    struct resident residents[];
};

static uint32_t hash_of(const struct neighbours *neighbours, const double cell[3])
{
    uint64_t words[3], hash = 0;
    memcpy(words, cell, sizeof words);
    for (int i = 0; i < 3; i++) {
        hash ^= words[i];
        hash = (hash ^ hash >> 32) * UINT64_C(0x9e3779b97f4a7c15);
    }
    return (uint32_t)(hash >> 32) & neighbours->mask;
}

static struct resident resident_of(const void *points, size_t stride, uint32_t index,
                                   double distance)
{
    struct resident resident = {.index = index};
    memcpy(resident.position, (const char *)points + index * stride, sizeof resident.position);
    // Adding 0 takes the sign off a zero.
    for (int i = 0; i < 3; i++)
        resident.cell[i] = floor(resident.position[i] / distance) + 0.0;
    return resident;
}

struct neighbours *neighbours_create(const void *points, size_t stride, uint32_t count,
                                     double distance)
{
    count = distance > 1e-30 ? count : 0;
    uint32_t hashes = 1;
    while (hashes < 2 * count)
        hashes *= 2;
    struct neighbours *neighbours = malloc(sizeof *neighbours + count * sizeof(struct resident));
    uint32_t *starts = calloc(hashes + 1, sizeof *starts);
    if (!neighbours || !starts) {
        free(neighbours);
        free(starts);
        return NULL;
    }
    *neighbours = (struct neighbours){distance, count, hashes - 1, starts};
    for (uint32_t i = 0; i < count; i++)
        starts[hash_of(neighbours, resident_of(points, stride, i, distance).cell)]++;
    for (uint32_t i = 0; i < hashes; i++)
        starts[i + 1] += starts[i];
    for (uint32_t i = count; i-- > 0;) {
        struct resident resident = resident_of(points, stride, i, distance);
        neighbours->residents[--starts[hash_of(neighbours, resident.cell)]] = resident;
    }
    return neighbours;
}

void neighbours_destroy(struct neighbours *neighbours)
{
    if (neighbours)
        free(neighbours->starts);
    free(neighbours);
}

// The 27 cubes round a point are numbered in order, so its own is 13.
enum { OWN_CUBE = 13, CUBES = 27 };

static bool walk_cube(const struct neighbours *neighbours, const struct resident *own, int cube,
                      pair_sink *sink, void *user)
{
    double cell[3];
    for (int i = 0, rest = cube; i < 3; i++, rest /= 3) {
        cell[i] = own->cell[i] + (rest % 3 - 1);
        if (rest % 3 != 1 && cell[i] == own->cell[i]) // too far out to have a next cube
            return true;
    }
    uint32_t hash = hash_of(neighbours, cell);
    const struct resident *end = neighbours->residents + neighbours->starts[hash + 1];
    for (const struct resident *other =
             cube == OWN_CUBE ? own + 1 : neighbours->residents + neighbours->starts[hash];
         other < end; other++) {
        double squared = 0;
        bool is_there = true;
        for (int i = 0; i < 3; i++) {
            double gap = (double)other->position[i] - own->position[i];
            squared += gap * gap;
            is_there &= other->cell[i] == cell[i];
        }
        bool is_first = own->index < other->index;
        if (is_there && squared < neighbours->distance * neighbours->distance &&
            !sink(user, (is_first ? own : other)->index, (is_first ? other : own)->index,
                  sqrt(squared)))
            return false;
    }
    return true;
}

bool neighbours_walk(const struct neighbours *neighbours, pair_sink *sink, void *user)
{
    for (uint32_t i = 0; i < neighbours->count; i++) {
        for (int cube = OWN_CUBE; cube < CUBES; cube++) {
            if (!walk_cube(neighbours, &neighbours->residents[i], cube, sink, user))
                return false;
        }
    }
    return true;
}

static bool count_down(void *left, uint32_t first, uint32_t second, double distance)
{
    (void)first, (void)second, (void)distance;
    return --*(uint64_t *)left > 0;
}

uint64_t neighbours_count(const struct neighbours *neighbours, uint64_t most)
{
    uint64_t left = most + 1;
    neighbours_walk(neighbours, count_down, &left);
    return most + 1 - left;
}
