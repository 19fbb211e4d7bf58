#include "cli/media/profile.h"

#include "cli/base/warning.h"
#include "gles/base/parallel.h"

#include <glib.h>
#include <lcms2.h>
#include <stdint.h>
#include <stdlib.h>

struct profile {
    cmsHTRANSFORM transform;    // or else
    struct cicp_tables *tables; // these
    bool is_deep;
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

static struct profile *wrap(cmsHTRANSFORM transform, struct cicp_tables *tables,
                            enum profile_layout layout)
{
    if (!transform && !tables)
        return NULL;
    struct profile *profile = g_new(struct profile, 1);
    *profile = (struct profile){transform, tables, layout == PROFILE_RGBA16};
    return profile;
}

// A profile's curves can't describe HDR, so since version 4.4 it has a tag that does.
static struct cicp read_cicp_tag(cmsHPROFILE source)
{
    enum { CICP = 0x63696370 };
    uint8_t tag[12] = {0};
    cmsReadRawTag(source, (cmsTagSignature)CICP, tag, sizeof tag);
    return (struct cicp){tag[8], tag[9]};
}

struct profile *profile_create(const void *icc, size_t size, enum profile_layout layout)
{
    cmsHPROFILE source = icc ? cmsOpenProfileFromMem(icc, (cmsUInt32Number)size) : NULL;
    if (!source)
        return NULL;
    struct cicp cicp = read_cicp_tag(source);
    struct cicp_tables *tables =
        cicp_is_hdr(cicp) && layout != PROFILE_CMYK8 ? cicp_tables_create(cicp) : NULL;
    cmsHTRANSFORM transform = tables || is_srgb(source) ? NULL : create_transform(source, layout);
    cmsCloseProfile(source);
    return wrap(transform, tables, layout);
}

struct profile *profile_choose(const struct picture_file *file, const void *icc, size_t size,
                               struct cicp cicp, enum profile_layout layout)
{
    if (size && !cicp_is_hdr(cicp))
        return profile_create(icc, size, layout);
    if (!cicp_is_known(cicp))
        warn("%s: its colour space (primaries %d, transfer %d) is unknown, and is taken for sRGB",
             file->name, cicp.primaries, cicp.transfer);
    return wrap(NULL, cicp_tables_create(cicp), layout);
}

void profile_destroy(struct profile *profile)
{
    if (!profile)
        return;
    if (profile->transform)
        cmsDeleteTransform(profile->transform);
    cicp_tables_destroy(profile->tables);
    g_free(profile);
}

static void convert_by_tables(const struct profile *profile, void *pixels, size_t count)
{
    uint16_t *deep = pixels;
    uint8_t *shallow = pixels;
    enum { RUN = 1024 };
    for (size_t at = 0; at < count * 4; at += RUN) {
        uint16_t stored[RUN];
        uint8_t converted[RUN];
        size_t length = MIN(RUN, count * 4 - at);
        for (size_t i = 0; i < length; i++)
            stored[i] = profile->is_deep ? deep[at + i] : shallow[at + i] * 257;
        cicp_convert(profile->tables, stored, profile->is_deep ? converted : shallow + at,
                     length / 4);
        for (size_t i = 0; profile->is_deep && i < length; i++)
            deep[at + i] = i % 4 == 3 ? stored[i] : converted[i] * 257;
    }
}

void profile_convert(const struct profile *profile, void *pixels, size_t count)
{
    if (profile->tables)
        convert_by_tables(profile, pixels, count);
    else
        cmsDoTransform(profile->transform, pixels, pixels, (cmsUInt32Number)count);
}

void profile_round(const struct profile *profile, uint16_t *deep, uint8_t *rounded, size_t count)
{
    if (profile && profile->tables) {
        cicp_convert(profile->tables, deep, rounded, count);
        return;
    }
    if (profile && profile->is_deep)
        profile_convert(profile, deep, count);
    for (size_t i = 0; i < count * 4; i++)
        rounded[i] = (uint8_t)((deep[i] + 128) / 257);
    if (profile && !profile->is_deep)
        profile_convert(profile, rounded, count);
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

bool profile_apply(const void *icc, size_t size, bool is_cmyk, int threads, struct image *image)
{
    struct conversion conversion = {
        profile_create(icc, size, is_cmyk ? PROFILE_CMYK8 : PROFILE_RGBA8), is_cmyk, image->pixels};
    bool converts = conversion.profile || is_cmyk;
    if (converts)
        parallel_for(threads, (size_t)image->width * image->height, 1 << 16, convert_pixels,
                     &conversion);
    profile_destroy(conversion.profile);
    return converts;
}
