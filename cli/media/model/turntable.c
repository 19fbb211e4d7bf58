#include "cli/media/model/turntable.h"

#include "gles/base/maths.h"

#include <glib.h>
#include <math.h>
#include <string.h>

// The camera that is allowed for, in degrees. The scene's own may move, and the size mustn't.
static const double FOV = 24, TILT = 12;

void stance_turn(struct stance stance, float v[3])
{
    up_turn(stance.up, v);
    if (stance.side_on) {
        float x = v[0];
        v[0] = -v[2];
        v[2] = x;
    }
}

// Each place runs round a circle, which must stay inside the four planes from the eye through the
// room's edges. A plane's slope is how much of the room is lost by coming a unit nearer.
struct stance turntable_stance(struct places places, enum up up, struct sampling_plan plan)
{
    double distance = plan.frame / 2 * maths_cos(FOV / 2) / maths_sin(FOV / 2);
    double cosine = maths_cos(TILT), sine = maths_sin(TILT);
    double across = plan.room[0] / 2 / distance, down = plan.room[1] / 2 / distance;
    double sideways = sqrt(1 + across * across * cosine * cosine);
    double needed[2] = {0}, width = 0, depth = 0;
    for (size_t i = 0; i < places.count; i++) {
        float at[3];
        memcpy(at, places.at(places.owner, i), sizeof at);
        up_turn(up, at);
        double x = at[0], y = at[1], z = at[2], radius = sqrt(x * x + z * z);
        double top = y * (cosine + down * sine) + radius * fabs(down * cosine - sine);
        double bottom = y * (down * sine - cosine) + radius * (down * cosine + sine);
        needed[0] = MAX(needed[0], radius * sideways + y * across * sine);
        needed[1] = MAX(needed[1], MAX(top, bottom));
        width = MAX(width, fabs(x));
        depth = MAX(depth, fabs(z));
    }
    double share = 2 * MAX(needed[0] / plan.room[0], needed[1] / plan.room[1]);
    return (struct stance){up, depth > 1.5 * width, share > 0 ? 1 / share : 1};
}
