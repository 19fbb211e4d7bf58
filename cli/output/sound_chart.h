// What a scene hears, frame by frame, as a table or as a picture.
#pragma once

#include "gles/base/error.h"
#include "gles/scene/scene.h"
#include "gles/scene/sound.h"

#include <stdio.h>

struct sound_chart {
    const char *title;
    struct rational fps;
    int64_t frame_count;
    const struct signal *const *signals;
    int signal_count;
    struct moments beats;
};

// The stream's owner checks it for failure. False if it was interrupted.
bool sound_chart_print(const struct sound_chart *chart, FILE *stream, struct error *error);

// A PNG with a lane for each signal.
bool sound_chart_save(const struct sound_chart *chart, const char *path, struct error *error);
