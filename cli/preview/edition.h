// One reading of the preset, with the command's flags and the page's choices.
#pragma once

#include "cli/preview/agenda.h"
#include "cli/preview/lookout.h"
#include "cli/preview/sound_feed.h"
#include "cli/stage/show.h"

struct edition {
    struct show *shows[QUALITY_COUNT]; // not yet started
    char look[17];                     // changes when any pixel may
    struct tune tune;
    cJSON *clip; // what the page is told of it
};

struct edition_request {
    const char *argument;
    const struct preset_source *source;
    const struct overrides *overrides;
    const cJSON *choices;
    struct stage *stage;

    // These two are added to whether or not it loads.
    struct lookout *lookout;
    cJSON *variables; // each with its name, and its `initial` value without the page's, or null
};

// Reads no picture, and needs no device.
struct edition *edition_load(const struct edition_request *request, struct error *error);
void edition_destroy(struct edition *edition);
