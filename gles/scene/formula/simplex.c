#include "gles/scene/formula/simplex.h"

// What one corner adds: a value, its gradient, and the axis about which that swirls.
struct corner {
    double value;
    struct vector gradient, axis;
};

static struct vector from_bytes(uint32_t word)
{
    struct vector bytes = {word & 255, word >> 8 & 255, word >> 16 & 255};
    return vector_scaled(vector_plus(bytes, (struct vector){1, 1, 1}, -127.5), 1 / 127.5);
}

static double held(double x)
{
    return fmin(fmax(x, -1e6), 1e6);
}

static struct corner corner_at(struct simplex_place place, struct vector cell, struct vector away)
{
    uint32_t key =
        maths_hash(place.seed + (uint32_t)(int)cell.x * 0x9e3779b1U +
                   (uint32_t)(int)cell.y * 0x85ebca77U + (uint32_t)(int)cell.z * 0xc2b2ae3dU);
    uint32_t second = maths_hash(key);
    double rate = 0.1875 + (key >> 24) * 0x1p-10;
    if (place.period > 0)
        rate = fmax(floor(rate * place.period + 0.5), 1) / place.period;
    double turns = rate * held(place.time), degrees = 360 * (turns - floor(turns));
    struct vector slope = vector_plus(vector_scaled(from_bytes(key), maths_cos(degrees)),
                                      from_bytes(second), maths_sin(degrees));

    double near = fmax(0.5 - vector_dot(away, away), 0), rise = vector_dot(slope, away);
    struct vector gradient = vector_plus(vector_scaled(slope, near), away, -6 * rise);
    return (struct corner){near * near * near * rise, vector_scaled(gradient, near * near),
                           from_bytes(maths_hash(second))};
}

static void find_corners(struct simplex_place place, struct corner corners[4])
{
    const struct vector ones = {1, 1, 1};
    struct vector at = {held(place.at.x) * 0.625 + 0.3125, held(place.at.y) * 0.625 + 0.15625,
                        held(place.at.z) * 0.625 + 0.4375};
    struct vector skewed = vector_plus(at, ones, vector_dot(at, ones) / 3);
    struct vector cell = {floor(skewed.x), floor(skewed.y), floor(skewed.z)};
    struct vector in = vector_plus(skewed, cell, -1);
    struct vector rank = {(in.x >= in.y) + (in.x >= in.z), (in.y > in.x) + (in.y >= in.z),
                          (in.z > in.x) + (in.z > in.y)};
    for (int i = 0; i < 4; i++) {
        struct vector step = {rank.x + i > 2, rank.y + i > 2, rank.z + i > 2};
        struct vector away = vector_plus(in, step, -1);
        corners[i] = corner_at(place, vector_plus(cell, step, 1),
                               vector_plus(away, ones, -vector_dot(away, ones) / 6));
    }
}

double simplex_noise(struct simplex_place place)
{
    struct corner corners[4];
    find_corners(place, corners);
    double sum = 48 * (corners[0].value + corners[1].value + corners[2].value + corners[3].value);
    return sum / sqrt(1 + sum * sum);
}

struct vector simplex_curl(struct simplex_place place, bool flat)
{
    struct corner corners[4];
    find_corners(place, corners);
    struct vector sum = {0};
    for (int i = 0; i < 4; i++)
        sum = vector_plus(sum, vector_cross(corners[i].gradient, flat ? VECTOR_Z : corners[i].axis),
                          16);
    return sum;
}
