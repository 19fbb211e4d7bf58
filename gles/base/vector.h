// Three-dimensional vectors in double precision.
#pragma once

#include "gles/base/maths.h"

#include <math.h>

struct vector {
    double x, y, z;
};

static inline struct vector vector_of(const double parts[3])
{
    return (struct vector){parts[0], parts[1], parts[2]};
}

static inline void vector_store(float parts[3], struct vector v)
{
    parts[0] = (float)v.x;
    parts[1] = (float)v.y;
    parts[2] = (float)v.z;
}

static inline struct vector vector_scaled(struct vector v, double scale)
{
    return (struct vector){v.x * scale, v.y * scale, v.z * scale};
}

// a + b * scale
static inline struct vector vector_plus(struct vector a, struct vector b, double scale)
{
    return (struct vector){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

static inline double vector_dot(struct vector a, struct vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline struct vector vector_cross(struct vector a, struct vector b)
{
    return (struct vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// A vector too short to have a direction gives the fallback.
static inline struct vector vector_unit(struct vector v, struct vector fallback)
{
    double length = sqrt(vector_dot(v, v));
    return length > 1e-12 ? (struct vector){v.x / length, v.y / length, v.z / length} : fallback;
}

// About a unit axis, anticlockwise as seen from its tip.
static inline struct vector vector_turned(struct vector v, struct vector axis, double degrees)
{
    double cosine = maths_cos(degrees);
    struct vector turned =
        vector_plus(vector_scaled(v, cosine), vector_cross(axis, v), maths_sin(degrees));
    return vector_plus(turned, axis, vector_dot(axis, v) * (1 - cosine));
}

#define VECTOR_X ((struct vector){1, 0, 0})
#define VECTOR_Y ((struct vector){0, 1, 0})
#define VECTOR_Z ((struct vector){0, 0, 1})
