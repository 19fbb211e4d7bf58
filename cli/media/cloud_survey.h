// What a sample of a cloud says of its shape.
#pragma once

#include "gles/scene/point_set.h"

// It starts zeroed.
struct cloud_survey {
    float (*samples)[3]; // from the origin
    size_t count;
    double origin[3];
    bool splats;

    // Of the fullest set that was added: its count, and where its samples are.
    size_t fullest, first, length;
};

void cloud_survey_add(struct cloud_survey *survey, const struct point_set *set);
void cloud_survey_clear(struct cloud_survey *survey);

// The box around all but strays, in the file's coordinates.
struct cloud_box {
    double center[3], sides[3];
};

struct cloud_box cloud_survey_box(const struct cloud_survey *survey);

enum up cloud_survey_up(const struct cloud_survey *survey, const struct cloud_box *box);

// The scale at which the points in the box fill an upright oval of a width and a height.
double cloud_survey_fit(const struct cloud_survey *survey, const struct cloud_box *box, enum up up,
                        const double oval[2]);

// A camera that orbits the origin.
struct cloud_view {
    double distance, tilt_sine;
    double slopes[2]; // half the width and height that are to be filled, at a distance of 1
};

// The scale at which the points in the box just stay in view. The box's centre, given as `center`,
// is raised or lowered to the place that should be at the origin.
double cloud_survey_fill(const struct cloud_survey *survey, const struct cloud_box *box, enum up up,
                         const struct cloud_view *view, double center[3]);

// The diameter at which points that lie on surfaces close up, or 0 if they are all in one place.
double cloud_survey_covering(const struct cloud_survey *survey, const struct cloud_box *box,
                             int threads);
