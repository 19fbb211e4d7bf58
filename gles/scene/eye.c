#include "gles/scene/eye.h"

#include "gles/scene/clock.h"

struct eye view_eye(const struct scene *scene, int64_t time)
{
    const struct camera *camera = &scene->camera;
    double fov = clock_read(scene, &camera->fov, time).low[0];
    double framing = 0.5 * maths_cos(fov / 2) / maths_sin(fov / 2);
    struct value_entry target = clock_read(scene, &camera->target, time);
    struct vector arm = {0, 0, framing};
    if (camera->has_position) {
        struct value_entry position = clock_read(scene, &camera->position, time);
        arm = vector_plus(vector_of(position.low), vector_of(target.low), -1);
    }

    struct vector back = vector_unit(arm, VECTOR_Z);
    struct vector right = vector_unit(vector_cross(VECTOR_Y, back), VECTOR_X);
    double orbit = clock_read(scene, &camera->orbit, time).low[0];
    back = vector_turned(back, right, -clock_read(scene, &camera->tilt, time).low[0]);
    back = vector_turned(back, VECTOR_Y, orbit);
    right = vector_turned(right, VECTOR_Y, orbit);
    right = vector_turned(right, back, clock_read(scene, &camera->roll, time).low[0]);

    framing *= fmin(1, scene->width / fmax(scene->height * camera->least_width, 1));
    double distance = sqrt(vector_dot(arm, arm));
    return (struct eye){
        .place = {{right, vector_cross(right, back), vector_scaled(back, -1)},
                  vector_plus(vector_of(target.low), back, distance)},
        .focal = framing * scene->height,
        .distance = distance,
    };
}
