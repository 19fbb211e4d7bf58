#include "cli/media/cloud_survey.h"

#include "gles/base/maths.h"
#include "gles/base/parallel.h"

#include <glib.h>
#include <math.h>

enum { SAMPLES = 32768, PROBES = 256, NEIGHBOURS = 8 };

// One from each stretch of the file, at a hashed place, so that a scanner's rows leave no pattern.
void cloud_survey_add(struct cloud_survey *survey, const struct point_set *set)
{
    size_t length = MIN(set->count, SAMPLES);
    if (survey->count == 0)
        memcpy(survey->origin, set->origin, sizeof survey->origin);
    if (set->count > survey->fullest) {
        survey->fullest = set->count;
        survey->first = survey->count;
        survey->length = length;
    }
    survey->splats |= set->splats;
    survey->samples = g_realloc_n(survey->samples, survey->count + length, sizeof(float[3]));
    for (size_t i = 0; i < length; i++) {
        size_t first = i * set->count / length, end = (i + 1) * set->count / length;
        const float *position = set->positions[first + maths_hash((uint32_t)i) % (end - first)];
        for (int axis = 0; axis < 3; axis++)
            survey->samples[survey->count + i][axis] =
                (float)(position[axis] + (set->origin[axis] - survey->origin[axis]));
    }
    survey->count += length;
}

void cloud_survey_clear(struct cloud_survey *survey)
{
    g_free(survey->samples);
    *survey = (struct cloud_survey){0};
}

static int compare(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static double longest_of(const double sides[3])
{
    return fmax(sides[0], fmax(sides[1], sides[2]));
}

// A stray is farther from the core, which leaves out a tenth at each side, than the core is long.
struct cloud_box cloud_survey_box(const struct cloud_survey *survey)
{
    struct cloud_box box = {0};
    size_t count = survey->count;
    if (count == 0)
        return box;
    g_autofree double *sorted = g_new(double, count);
    double core[3], sides[3];
    for (int axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < count; i++)
            sorted[i] = survey->samples[i][axis];
        qsort(sorted, count, sizeof *sorted, compare);
        sides[axis] = sorted[count - 1 - count / 10] - sorted[count / 10];
        core[axis] = sorted[count / 10] + 0.5 * sides[axis];
    }
    double margin = longest_of(sides) > 0 ? longest_of(sides) : INFINITY;
    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        bool near = true;
        for (int axis = 0; axis < 3; axis++)
            near &= fabs(survey->samples[i][axis] - core[axis]) <= 0.5 * sides[axis] + margin;
        for (int axis = 0; near && axis < 3; axis++) {
            low[axis] = fmin(low[axis], survey->samples[i][axis]);
            high[axis] = fmax(high[axis], survey->samples[i][axis]);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        box.center[axis] = survey->origin[axis] + 0.5 * (low[axis] + high[axis]);
        box.sides[axis] = high[axis] - low[axis];
    }
    return box;
}

enum up cloud_survey_up(const struct cloud_survey *survey, const struct cloud_box *box)
{
    if (survey->splats)
        return UP_MINUS_Y;
    bool on_map = fabs(box->center[1]) > fmax(1e4, 10 * longest_of(box->sides));
    return on_map || box->sides[2] < 0.4 * fmin(box->sides[0], box->sides[1]) ? UP_Z : UP_Y;
}

// Of the samples in the box: how far each is from the upright through its centre, and how high.
struct profile {
    size_t count;
    double *radii, *heights, *reaches;
};

static struct profile profile_of(const struct cloud_survey *survey, const struct cloud_box *box,
                                 enum up up)
{
    size_t room = survey->count + 1;
    double *numbers = g_new(double, 3 * room);
    struct profile profile = {0, numbers, numbers + room, numbers + 2 * room};
    for (size_t i = 0; i < survey->count; i++) {
        double at[3];
        bool inside = true;
        for (int axis = 0; axis < 3; axis++) {
            at[axis] = survey->samples[i][axis] - (box->center[axis] - survey->origin[axis]);
            inside &= fabs(at[axis]) <= 0.501 * box->sides[axis] + 1e-6 * longest_of(box->sides);
        }
        double across = at[(up_axis(up) + 1) % 3], deep = at[(up_axis(up) + 2) % 3];
        profile.radii[profile.count] = sqrt(across * across + deep * deep);
        profile.heights[profile.count] = up_sign(up) * at[up_axis(up)];
        profile.count += inside;
    }
    return profile;
}

// The outermost few may stick out.
static double farthest(struct profile *profile)
{
    size_t count = profile->count;
    if (count == 0)
        return 0;
    qsort(profile->reaches, count, sizeof *profile->reaches, compare);
    double most = profile->reaches[count - 1 - count / 200];
    return fmin(profile->reaches[count - 1], most + 0.04 * fabs(most));
}

double cloud_survey_fit(const struct cloud_survey *survey, const struct cloud_box *box, enum up up,
                        const double oval[2])
{
    struct profile profile = profile_of(survey, box, up);
    for (size_t i = 0; i < profile.count; i++) {
        double across = 2 * profile.radii[i] / oval[0], along = 2 * profile.heights[i] / oval[1];
        profile.reaches[i] = sqrt(across * across + along * along);
    }
    double reach = farthest(&profile);
    g_free(profile.radii);
    return reach > 1e-30 ? 1 / reach : 1;
}

// A point turns on a circle, which stays inside one of the planes that bound the view while
// rise * height + spread * radius is at most the camera's distance.
double cloud_survey_fill(const struct cloud_survey *survey, const struct cloud_box *box, enum up up,
                         const struct cloud_view *view, double center[3])
{
    enum { TOP, BOTTOM, SIDE, PLANES };
    double sine = view->tilt_sine, cosine = sqrt(fmax(1 - sine * sine, 0));
    double wide = view->slopes[0], high = view->slopes[1];
    const double rises[PLANES] = {sine + cosine / high, sine - cosine / high, sine};
    const double spreads[PLANES] = {fabs(sine / high - cosine), fabs(sine / high + cosine),
                                    sqrt(1 / (wide * wide) + cosine * cosine)};
    struct profile profile = profile_of(survey, box, up);
    double reaches[PLANES];
    for (int plane = 0; plane < PLANES; plane++) {
        for (size_t i = 0; i < profile.count; i++)
            profile.reaches[i] =
                rises[plane] * profile.heights[i] + spreads[plane] * profile.radii[i];
        reaches[plane] = farthest(&profile);
    }
    g_free(profile.radii);

    // The height that leaves as much room above as below, unless the view is from nearly overhead.
    double lift =
        cosine > 0.2 ? (reaches[TOP] - reaches[BOTTOM]) / (rises[TOP] - rises[BOTTOM]) : 0;
    center[up_axis(up)] += up_sign(up) * lift;
    double reach = 0;
    for (int plane = 0; plane < PLANES; plane++)
        reach = fmax(reach, reaches[plane] - rises[plane] * lift);
    return reach > 1e-30 ? view->distance / reach : 1;
}

struct probing {
    const float (*samples)[3];
    size_t count;
    double areas[PROBES]; // of surface that a sample has to itself
};

// A point that is in the file twice is no neighbour of itself.
static void probe(void *context, size_t begin, size_t end)
{
    struct probing *probing = context;
    for (size_t i = begin; i < end; i++) {
        const float *at = probing->samples[i * probing->count / PROBES];
        double nearest[NEIGHBOURS];
        int found = 0;
        for (size_t j = 0; j < probing->count; j++) {
            const float *other = probing->samples[j];
            double x = other[0] - at[0], y = other[1] - at[1], z = other[2] - at[2];
            double squared = x * x + y * y + z * z;
            if ((found == NEIGHBOURS && squared >= nearest[NEIGHBOURS - 1]) || squared == 0)
                continue;
            int place = found < NEIGHBOURS ? found++ : NEIGHBOURS - 1;
            for (; place > 0 && nearest[place - 1] > squared; place--)
                nearest[place] = nearest[place - 1];
            nearest[place] = squared;
        }
        probing->areas[i] = found ? M_PI * nearest[found - 1] / found : 0;
    }
}

// The discs cover a grid wholly, and 95% where they fall by chance. A few points are better seen
// as dots than as one blot.
double cloud_survey_covering(const struct cloud_survey *survey, const struct cloud_box *box,
                             int threads)
{
    if (survey->length == 0)
        return 0;
    struct probing probing = {survey->samples + survey->first, .count = survey->length};
    parallel_for(threads, PROBES, 16, probe, &probing);
    qsort(probing.areas, PROBES, sizeof *probing.areas, compare);
    double area = probing.areas[PROBES * 4 / 5] * (double)survey->length / (double)survey->fullest;
    return fmin(1.75 * sqrt(area), 0.02 * longest_of(box->sides));
}
