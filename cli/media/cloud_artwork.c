#include "cli/media/cloud_artwork.h"

#include "gles/base/srgb_byte.h"
#include "gles/scene/formula/simplex.h"

#include <stdlib.h>

enum { MOST_POINTS = 1 << 19, FORKS = 6, STEPS = 7 };
static const double SPACING = 0.0036, KNOLL = 0.62, RIM = 0.88;

// Colours are sRGB vectors.
static const struct vector MOSS = {0.24, 0.40, 0.26}, GRASS = {0.50, 0.60, 0.32},
                           STONE = {0.56, 0.56, 0.60}, BARK = {0.33, 0.24, 0.22},
                           ROSE = {0.96, 0.50, 0.64}, BLUSH = {1.0, 0.88, 0.90},
                           WATER = {0.30, 0.62, 0.78};

struct garden {
    struct point_set *set;
    uint32_t draws;
};

// C leaves the order of arguments open, so no expression has two draws.
static double draw(struct garden *garden, double low, double high)
{
    return low + (high - low) * maths_hash(maths_hash(++garden->draws)) * 0x1p-32;
}

static struct vector draw_in_ball(struct garden *garden)
{
    struct vector v;
    do {
        v.x = draw(garden, -1, 1);
        v.y = draw(garden, -1, 1);
        v.z = draw(garden, -1, 1);
    } while (vector_dot(v, v) > 1);
    return v;
}

static struct vector draw_direction(struct garden *garden)
{
    return vector_unit(draw_in_ball(garden), VECTOR_Y);
}

static double noise(struct vector at, double frequency)
{
    return simplex_noise((struct simplex_place){vector_scaled(at, frequency), .seed = 7});
}

static struct vector blend(struct vector a, struct vector b, double share)
{
    return vector_plus(a, vector_plus(b, a, -1), fmin(fmax(share, 0), 1));
}

static void put(struct garden *garden, struct vector at, struct vector color, double spacings)
{
    struct point_set *set = garden->set;
    if (set->count == MOST_POINTS)
        return;
    color = vector_scaled(color, draw(garden, 0.92, 1.04));
    uint8_t bytes[4] = {share_byte(color.x), share_byte(color.y), share_byte(color.z), 255};
    vector_store(set->positions[set->count], at);
    memcpy(set->colors[set->count], bytes, sizeof bytes);
    set->sizes[set->count++] = (float)(spacings * SPACING);
}

// The water is at 0.
static double ground_at(double x, double z)
{
    struct vector at = {x, 0, z};
    double out = (x * x + z * z) / (KNOLL * KNOLL);
    return 0.13 * (1 - out) / (1 + 1.5 * out) + 0.018 * noise(at, 3) + 0.005 * noise(at, 11);
}

static void put_ground(struct garden *garden, double x, double z, double height)
{
    struct vector at = {x, height, z};
    double patches = noise(at, 7), fallen = 0.10 + 0.16 * noise(at, 4) - 0.3 * (x * x + z * z);
    struct vector color = blend(MOSS, GRASS, 0.4 + 0.6 * patches);
    color = blend(color, STONE, 1.2 - 110 * height + 0.5 * patches);
    at.y += draw(garden, 0, 0.003);
    if (draw(garden, 0, 1) < fallen)
        put(garden, vector_plus(at, VECTOR_Y, 0.003), blend(ROSE, BLUSH, draw(garden, 0.2, 1)),
            1.5);
    else
        put(garden, at, color, 1.7);
}

// Rings, which draw apart over the water.
static void scan_ground(struct garden *garden)
{
    double ripple = 0.5;
    for (int ring = 0; ring * SPACING < RIM; ring++) {
        double radius = (ring + 0.5) * SPACING, fade = fmin(3.4 * (1 - radius / RIM), 1);
        bool wet = radius >= ripple;
        ripple += wet ? 0.006 + 0.09 * (radius - 0.5) : 0;
        int count = (int)(2 * M_PI * radius / SPACING);
        double turn = 360.0 / count, cosine = maths_cos(turn), sine = maths_sin(turn);
        double x = radius, z = 0;
        for (int i = 0; i < count && (wet || radius < 1.2 * KNOLL); i++) {
            double height = ground_at(x, z), turned = x * cosine - z * sine;
            if (height > 0)
                put_ground(garden, x, z, height);
            else if (wet && draw(garden, 0, 1) < 2 * fade)
                put(garden, (struct vector){x, 0, z}, vector_scaled(WATER, 0.4 + 0.6 * fade), 1);
            z = x * sine + z * cosine;
            x = turned;
        }
    }
}

// A ball, cut by planes.
static void scan_rock(struct garden *garden, double x, double z, double radius)
{
    enum { FACETS = 16 };
    struct vector facets[FACETS], center = {x, fmax(ground_at(x, z), 0) + 0.15 * radius, z};
    for (int i = 0; i < FACETS; i++)
        facets[i] = draw_direction(garden);
    for (int i = 0; i < 22 * radius * radius / (SPACING * SPACING); i++) {
        struct vector out = draw_direction(garden);
        double reach = 0.7;
        for (int j = 0; j < FACETS; j++)
            reach = fmax(reach, vector_dot(out, facets[j]));
        struct vector at = vector_plus(center, out, 0.8 * radius / reach);
        if (at.y > fmax(ground_at(at.x, at.z), 0))
            put(garden, at, blend(STONE, MOSS, 4 * out.y - 3.2 + 2 * noise(at, 25)), 1.7);
    }
}

static void scan_blossom(struct garden *garden, struct vector center, double radius)
{
    double paleness = 0.55 + 0.5 * noise(center, 4);
    for (int tuft = 0; tuft < 6; tuft++) {
        struct vector offset = vector_scaled(draw_in_ball(garden), radius);
        offset.y *= 0.55;
        for (int i = 0; i < 13; i++) {
            struct vector at = vector_plus(offset, draw_in_ball(garden), 0.011);
            put(garden, vector_plus(center, at, 1),
                blend(ROSE, BLUSH, paleness + draw(garden, -0.3, 0.3)), 1.35);
        }
    }
}

static void scan_bark(struct garden *garden, struct vector from, struct vector way, double length,
                      const double radii[2])
{
    for (int i = 0; i < (9 * radii[0] + SPACING) * length / (SPACING * SPACING); i++) {
        double along = draw(garden, -0.1, 1.1), radius = radii[0] + (radii[1] - radii[0]) * along;
        struct vector out = vector_unit(vector_cross(way, draw_in_ball(garden)), VECTOR_X);
        struct vector at = vector_plus(vector_plus(from, way, along * length), out, radius);
        double furrow = noise((struct vector){at.x, 0.2 * at.y, at.z}, 60);
        put(garden, vector_plus(at, out, 0.1 * radius * furrow),
            vector_scaled(BARK, 1 + 0.35 * furrow), radius > SPACING ? 1.6 : 1.1);
    }
}

struct bough {
    struct vector at, way;
    double length, radius;
    int forks; // before it
};

static void grow(struct garden *garden, struct bough bough)
{
    for (int step = 0; step < STEPS; step++) {
        double flare = bough.forks == 0 && step < 3 ? 0.84 : 0.975;
        const double radii[2] = {bough.radius, bough.radius * flare};
        bough.way = vector_unit(vector_plus(bough.way, draw_in_ball(garden), 0.3), VECTOR_Y);
        scan_bark(garden, bough.at, bough.way, bough.length / STEPS, radii);
        bough.at = vector_plus(bough.at, bough.way, bough.length / STEPS);
        bough.radius = radii[1];
        if (bough.forks >= FORKS - 2 && step % 3 == 0)
            scan_blossom(garden, bough.at, 0.042);
    }
    int count = bough.forks == FORKS ? 0 : bough.forks < 2 || draw(garden, 0, 1) < 0.45 ? 3 : 2;
    struct vector side = vector_unit(vector_cross(bough.way, draw_in_ball(garden)), VECTOR_X);
    for (int i = 0; i < count; i++) {
        struct bough next = {bough.at, .forks = bough.forks + 1};
        struct vector out = vector_turned(side, bough.way, 360.0 * i / count);
        next.way = vector_plus(bough.way, out, draw(garden, 0.5, 1));
        next.way.y = 0.52 * next.way.y + 0.1; // the crown spreads, but doesn't droop
        next.length = bough.length * draw(garden, 0.62, 0.88) * (bough.forks ? 1 : 1.4);
        next.radius = bough.radius * (count == 3 ? 0.68 : 0.76);
        grow(garden, next);
    }
}

bool cloud_artwork_make(struct point_set *set, struct error *error)
{
    static const double rocks[][3] = {{0.33, 0.16, 0.085}, {0.43, 0.08, 0.045}, {-0.4, 0.3, 0.06},
                                      {-0.3, -0.4, 0.075}, {0.66, 0.3, 0.04},   {0.2, -0.5, 0.04},
                                      {-0.7, -0.1, 0.035}, {-0.32, 0.38, 0.03}};
    *set = (struct point_set){.positions = malloc(MOST_POINTS * sizeof *set->positions),
                              .colors = malloc(MOST_POINTS * sizeof *set->colors),
                              .sizes = malloc(MOST_POINTS * sizeof *set->sizes)};
    if (!set->positions || !set->colors || !set->sizes) {
        point_set_clear(set);
        return error_out_of_memory(error);
    }
    struct garden garden = {set, 0};
    grow(&garden, (struct bough){{-0.04, 0.1, 0}, {0.2, 1, 0}, 0.25, 0.075, 0});
    scan_ground(&garden);
    for (size_t i = 0; i < sizeof rocks / sizeof *rocks; i++)
        scan_rock(&garden, rocks[i][0], rocks[i][1], rocks[i][2]);
    point_set_measure(set);
    return true;
}
