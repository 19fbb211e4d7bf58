#include "cli/media/profile.h"

#include "cli/base/parallel.h"

#include <glib.h>
#include <lcms2.h>
#include <stdint.h>
#include <stdlib.h>

struct profile {
    cmsHTRANSFORM transform;
};

struct conversion {
    struct profile *profile;
    bool is_cmyk;
    uint8_t *pixels;
};

static cmsHTRANSFORM create_transform(cmsHPROFILE source, enum profile_layout layout)
{
    cmsUInt32Number output = layout == PROFILE_RGBA16 ? TYPE_RGBA_16 : TYPE_RGBA_8;
    cmsUInt32Number input = output;
    if (layout == PROFILE_CMYK8)
        input = TYPE_CMYK_8_REV;
    else if (cmsGetColorSpace(source) == cmsSigGrayData)
        input = COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3) | BYTES_SH(T_BYTES(output));
    // The shortcuts that lcms2 takes for 16 bits and for grey are several levels off in shadows.
    bool is_fast = input == TYPE_RGBA_8 || layout == PROFILE_CMYK8;
    cmsHPROFILE srgb = cmsCreate_sRGBProfile();
    cmsHTRANSFORM transform = cmsCreateTransform(source, input, srgb, output, INTENT_PERCEPTUAL,
                                                 is_fast ? 0 : cmsFLAGS_NOOPTIMIZE);
    cmsCloseProfile(srgb);
    return transform;
}

// The many sRGB profiles differ by rounding, which mustn't disturb a picture's values.
static bool is_srgb(cmsHPROFILE source)
{
    enum { STEPS = 6, COUNT = STEPS * STEPS * STEPS + 256 };
    bool is_grey = cmsGetColorSpace(source) == cmsSigGrayData;
    uint8_t before[COUNT][4] = {0}, after[COUNT][4] = {0};
    for (int i = 0; i < COUNT; i++)
        for (int c = 0, rest = i - 256; c < 3; c++, rest /= STEPS)
            before[i][c] = (uint8_t)(i < 256 || is_grey ? i : rest % STEPS * 255 / (STEPS - 1));
    cmsHTRANSFORM transform = create_transform(source, PROFILE_RGBA8);
    if (!transform)
        return false;
    cmsDoTransform(transform, before, after, COUNT);
    cmsDeleteTransform(transform);
    // A dark channel beside a bright one magnifies the rounding of the primaries.
    for (int i = 0; i < COUNT; i++)
        for (int c = 0; c < 3; c++)
            if (abs(after[i][c] - before[i][c]) > (i >= 256 && before[i][c] == 0 ? 4 : 1))
                return false;
    return true;
}

struct profile *profile_create(const void *icc, size_t size, enum profile_layout layout)
{
    cmsHPROFILE source = icc ? cmsOpenProfileFromMem(icc, (cmsUInt32Number)size) : NULL;
    if (!source)
        return NULL;
    cmsHTRANSFORM transform = is_srgb(source) ? NULL : create_transform(source, layout);
    cmsCloseProfile(source);
    if (!transform)
        return NULL;
    struct profile *profile = g_new(struct profile, 1);
    profile->transform = transform;
    return profile;
}

void profile_destroy(struct profile *profile)
{
    if (profile)
        cmsDeleteTransform(profile->transform);
    g_free(profile);
}

void profile_convert(const struct profile *profile, void *pixels, size_t count)
{
    cmsDoTransform(profile->transform, pixels, pixels, (cmsUInt32Number)count);
}

static void convert_pixels(void *context, size_t begin, size_t end)
{
    const struct conversion *conversion = context;
    if (conversion->profile)
        profile_convert(conversion->profile, conversion->pixels + begin * 4, end - begin);
    for (size_t i = begin; conversion->is_cmyk && i < end; i++) {
        uint8_t *pixel = conversion->pixels + i * 4;
        for (int c = 0; !conversion->profile && c < 3; c++)
            pixel[c] = (uint8_t)((pixel[c] * pixel[3] + 127) / 255);
        pixel[3] = 255;
    }
}

void profile_apply(const void *icc, size_t size, bool is_cmyk, int threads, struct image *image)
{
    struct conversion conversion = {
        profile_create(icc, size, is_cmyk ? PROFILE_CMYK8 : PROFILE_RGBA8), is_cmyk, image->pixels};
    if (conversion.profile || is_cmyk)
        parallel_for(threads, (size_t)image->width * image->height, 1 << 16, convert_pixels,
                     &conversion);
    profile_destroy(conversion.profile);
}
