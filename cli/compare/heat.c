#include "cli/compare/heat.h"

#include <glib.h>

const struct heat_stop heat_stops[HEAT_STOP_COUNT] = {
    {1, {40, 130, 255}},  {4, {185, 80, 255}},    {16, {255, 60, 95}},
    {64, {255, 170, 30}}, {255, {255, 255, 190}},
};

static void fill_scale(uint8_t scale[256][3])
{
    for (const struct heat_stop *low = heat_stops; low < heat_stops + HEAT_STOP_COUNT - 1; low++) {
        const struct heat_stop *high = low + 1;
        for (int error = low->error; error <= high->error; error++)
            for (int c = 0; c < 3; c++)
                scale[error][c] = (uint8_t)((low->color[c] * (high->error - error) +
                                             high->color[c] * (error - low->error)) /
                                            (high->error - low->error));
    }
}

struct image heat_map(const struct image *picture, const uint8_t *errors)
{
    uint8_t scale[256][3];
    fill_scale(scale);
    size_t count = (size_t)picture->width * picture->height;
    struct image heat = {picture->width, picture->height, g_malloc(count * 4)};
    for (size_t i = 0; i < count; i++) {
        const uint8_t *in = picture->pixels + i * 4;
        uint8_t *out = heat.pixels + i * 4;
        if (errors[i])
            memcpy(out, scale[errors[i]], 3);
        else
            memset(out, (in[0] * 2 + in[1] * 5 + in[2]) * in[3] / (8 * 255 * 4), 3);
        out[3] = UINT8_MAX;
    }
    return heat;
}
