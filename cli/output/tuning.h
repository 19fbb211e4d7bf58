// The settings that Motes gives each video encoder. docs/formats.md has the measurements.
#pragma once

#include <libavcodec/codec_id.h>
#include <stdbool.h>

struct tuning {
    const char *encoder;                // its name, or the end of the names of a family
    enum AVCodecID codec;               // AV_CODEC_ID_NONE for a family
    bool copies_frames;                 // so that it can read them where the renderer left them
    bool frames_stand_alone;            // under these options, so that encoders can share them out
    const char *options;                // KEY=VALUE, parted by spaces
    const char *draft;                  // more of them, for --draft
    const char *with_alpha;             // and for alpha, unless the user gives any
    const char *shortcuts;              // x264-params, unless the user chooses any setting
    const char *fixed_quantiser;        // and for a qp in place of a quality
    const char *quality_key, *quality;  // the option that --crf sets, and its default; or NULL
    double best_quality, worst_quality; // to some, 0 means no setting at all
};

// In order of preference. Ends with a NULL encoder.
extern const struct tuning tunings[];

// One with no settings if the encoder isn't known.
const struct tuning *tuning_for(const char *encoder);
