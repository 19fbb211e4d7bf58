// Converts pixels from an embedded ICC profile to sRGB.
#pragma once

#include "gles/scene/assets.h"

// Every pixel has four channels. Grey is read from the first.
enum profile_layout {
    PROFILE_RGBA8,
    PROFILE_RGBA16,
    PROFILE_CMYK8, // inverted, as JPEG stores it: 255 is no ink
};

struct profile;

// NULL where there is nothing to convert: no profile, one that is sRGB in effect, or one that is
// damaged or doesn't fit the pixels, which picture viewers pass over too.
struct profile *profile_create(const void *icc, size_t size, enum profile_layout layout);
void profile_destroy(struct profile *profile);

// In place, leaving the fourth channel as it is. Several threads may call it at once.
void profile_convert(const struct profile *profile, void *pixels, size_t count);

// Converts a whole image. CMYK becomes opaque RGBA, by the plain formula if it has no profile.
void profile_apply(const void *icc, size_t size, bool is_cmyk, int threads, struct image *image);
