// Converts pixels to sRGB from the colour space that their file describes.
#pragma once

#include "cli/media/cicp.h"
#include "cli/media/picture_file.h"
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

// For a file that may also give its colour space in numbers. They count where they say HDR, or
// there is no profile. Warns if they are unknown.
struct profile *profile_choose(const struct picture_file *file, const void *icc, size_t size,
                               struct cicp cicp, enum profile_layout layout);
void profile_destroy(struct profile *profile);

// In place, leaving the fourth channel as it is. Several threads may call it at once.
void profile_convert(const struct profile *profile, void *pixels, size_t count);

// From RGBA of 16 bits, which is spoiled, to sRGB of 8, in either RGBA layout. NULL only rounds.
void profile_round(const struct profile *profile, uint16_t *deep, uint8_t *rounded, size_t count);

// Converts a whole image, and says whether there was anything to convert. CMYK becomes opaque RGBA,
// by the plain formula if it has no profile.
bool profile_apply(const void *icc, size_t size, bool is_cmyk, int threads, struct image *image);
