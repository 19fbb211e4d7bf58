#include "cli/output/output.h"

#include "cli/base/parse.h"

#include <string.h>

static bool parse_matte(const char *text, void *field, struct error *error)
{
    uint8_t rgba[4];
    if (!parse_color(text, rgba, error))
        return false;
    if (rgba[3] != 255)
        return error_set(error, STATUS_BAD_INPUT, "\"%s\" must be opaque", text);
    struct matte *matte = field;
    matte->present = true;
    memcpy(matte->color, rgba, sizeof matte->color);
    return true;
}

static bool parse_crf(const char *text, void *field, struct error *error)
{
    double crf;
    if (!parse_number(text, &crf, error))
        return false;
    if (crf < 0 || crf > 63)
        return error_set(error, STATUS_BAD_INPUT, "%s is not from 0 to 63", text);
    *(const char **)field = text;
    return true;
}

#define FIELD(name) offsetof(struct encoder_options, name)

const struct flag encoder_flags[] = {
    {"codec", FLAG_TEXT, FIELD(codec), .value = "NAME",
     .help = "h264, hevc, av1, vp9, prores or ffv1, or an FFmpeg encoder for one of them, such as "
             "h264_nvenc. The default follows the extension"},
    {"crf", FLAG_CUSTOM, FIELD(crf), .value = "N", .parse = parse_crf,
     .help = "Video quality: lower is better and larger. To 51 for H.264 and HEVC, and 63 for AV1 "
             "and VP9"},
    {"bit-depth", FLAG_INTEGER, FIELD(bit_depth), .value = "N", .min = 8, .max = 16,
     .help = "Bits in each channel: 10 for video, or 16 for PNG and FFV1"},
    {"encoder-option", FLAG_LIST, FIELD(settings), .value = "KEY=VALUE",
     .help = "An option for the video encoder, such as preset=slow or b=20M"},
    {"matte", FLAG_CUSTOM, FIELD(matte), .value = "COLOR", .parse = parse_matte,
     .help = "What a transparent clip is laid on, in GIF and in formats without alpha"},
    {0},
};
