// Turns a file's columns of numbers into a set of points, whatever the file's format.
#pragma once

#include "gles/base/error.h"
#include "gles/scene/point_set.h"

#include <stdatomic.h>

#define POINT_FILE_MOST (UINT64_C(1) << 31)

// What a column means. Those that are used together follow each other.
enum role {
    ROLE_NONE = -1,
    ROLE_X,
    ROLE_COLOR = ROLE_X + 3,
    ROLE_ALPHA = ROLE_COLOR + 3,
    ROLE_LINEAR, // r, g, b and a, which a reader turns into the last two where they aren't linear
    ROLE_NORMAL = ROLE_LINEAR + 4,
    ROLE_VELOCITY = ROLE_NORMAL + 3,
    ROLE_SIZE = ROLE_VELOCITY + 3,
    ROLE_RADIUS,
    ROLE_INTENSITY,
    ROLE_SPLAT_COLOR,
    ROLE_SPLAT_SCALE = ROLE_SPLAT_COLOR + 3,
    ROLE_COUNT = ROLE_SPLAT_SCALE + 3,
};

enum role role_named(const char *name, size_t length);

enum { POINT_BLOCK = 256 };

struct point_block {
    size_t count;
    double values[ROLE_COUNT][POINT_BLOCK];
};

// What stands for full in a colour or an alpha.
enum span { SPAN_ONE, SPAN_BYTE, SPAN_SHORT };

struct point_sink {
    struct point_set *set;

    // The reader sets these before it stores any.
    bool has[ROLE_COUNT];
    bool precise;       // positions may have more digits than a float
    enum span spans[2]; // of colour and alpha: the least that their types allow

    bool planned;
    size_t room;
    float *intensities;
    atomic_size_t skipped;
    atomic_uint spans_met[2]; // a bit for each
};

// Gives the roles of columns, some of which may be ROLE_NONE, to a sink. Repeats, and those that
// are of no use, become ROLE_NONE. False unless there are x, y and z.
bool point_sink_take_roles(struct point_sink *sink, enum role *roles, int count, bool linear);

// Guesses the origin and the spans from the first block, unless that is done.
void point_sink_plan(struct point_sink *sink, const struct point_block *first);

bool point_sink_reserve(struct point_sink *sink, size_t count, struct error *error);

// Threads may store different places at once. The block is overwritten.
void point_sink_store(struct point_sink *sink, struct point_block *block, size_t at);

// Once the set's count of points is stored: drops those that aren't finite, and measures the rest.
// False if a guess proved wrong, and they are to be stored again.
bool point_sink_finish(struct point_sink *sink);
