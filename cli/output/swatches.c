#include "cli/output/swatches.h"

static const float FAR_AWAY = 1e9F; // for lanes that hold no colour

void swatches_add(struct swatches *swatches, const float color[3])
{
    int group = swatches->count / SWATCH_LANES, own = swatches->count % SWATCH_LANES;
    for (int c = 0; c < 3; c++)
        for (int lane = own; lane < SWATCH_LANES; lane++)
            swatches->channels[c][group][lane] = lane == own ? color[c] : FAR_AWAY;
    swatches->count++;
}

// Floats that aren't negative are in the order of their bits.
int swatches_nearest(const struct swatches *swatches, const float color[3])
{
    int_lanes least = (int_lanes){0} + INT32_MAX, best = {0}, own = {0, 1, 2, 3};
    for (int i = 0; SWATCH_LANES * i < swatches->count; i++, own += SWATCH_LANES) {
        lanes r = swatches->channels[0][i] - color[0];
        lanes g = swatches->channels[1][i] - color[1];
        lanes b = swatches->channels[2][i] - color[2];
        int_lanes distance = (int_lanes)(r * r + g * g + b * b);
        int_lanes nearer = distance < least;
        least = (distance & nearer) | (least & ~nearer);
        best = (own & nearer) | (best & ~nearer);
    }
    int64_t winner = INT64_MAX;
    for (int lane = 0; lane < SWATCH_LANES; lane++) {
        int64_t rank = (int64_t)least[lane] << 8 | best[lane];
        winner = rank < winner ? rank : winner;
    }
    return (int)(winner & UINT8_MAX);
}
