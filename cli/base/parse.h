// Single values from text, for presets and flags alike. The locale never matters.
// A failure is STATUS_BAD_INPUT and quotes the text; the caller adds the place.
#pragma once

#include "gles/base/error.h"
#include "gles/scene/scene.h"

// A finite decimal, such as -1.5 or 2e6.
bool parse_number(const char *text, double *number, struct error *error);

// A whole number, which may be written 1e6, from least to most.
bool parse_integer(const char *text, int64_t least, int64_t most, int64_t *integer,
                   struct error *error);

// A decimal or a fraction, such as 4.1 or 1001/30000, exactly and in lowest terms. The denominator
// is from 1 to 10^9; a decimal is rounded to nine places, and is at most 10^9 in size.
bool parse_rational(const char *text, struct rational *rational, struct error *error);

// Whether the text is true, false, yes, no, on or off, in any letter case.
bool parse_flag(const char *text, bool *flag);

// WIDTHxHEIGHT, or a name such as 1080p. Each side is from 1 to SCENE_MAX_SIDE.
bool parse_resolution(const char *text, int *width, int *height, struct error *error);

// Whether the text would be #rrggbb or #rrggbbaa, had it the #.
bool color_lacks_hash(const char *text);

// A name, transparent, #rgb, #rgba, #rrggbb or #rrggbbaa, as sRGB with straight alpha.
bool parse_color(const char *text, uint8_t rgba[4], struct error *error);
