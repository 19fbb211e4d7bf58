#include "cli/media/jpeg_xl.h"

#include "cli/media/image.h"
#include "cli/media/profile.h"

#include <jxl/decode.h>
#include <jxl/thread_parallel_runner.h>
#include <jxl/version.h>

// The arguments that ask about the colours of the pixels as they will be handed over.
#if JPEGXL_MAJOR_VERSION == 0 && JPEGXL_MINOR_VERSION < 9
#define OF_PIXELS NULL, JXL_COLOR_PROFILE_TARGET_DATA
#else
#define OF_PIXELS JXL_COLOR_PROFILE_TARGET_DATA
#endif

enum { RUN = 256, MOST_THREADS = 16 };

struct reader {
    struct picture_file *file;
    JxlDecoder *decoder;
    JxlBasicInfo info;
    struct profile *profile;
    struct image *image;
};

static bool read_header(struct reader *reader, struct error *error)
{
    JxlBasicInfo *info = &reader->info;
    JxlDecoderGetBasicInfo(reader->decoder, info);
    reader->file->orientation = info->orientation;
    reader->file->is_animated = info->have_animation;
    for (uint32_t i = 0; i < info->num_extra_channels; i++) {
        JxlExtraChannelInfo channel;
        JxlDecoderGetExtraChannelInfo(reader->decoder, i, &channel);
        if (channel.type == JXL_CHANNEL_BLACK)
            return error_set(error, STATUS_BAD_INPUT, "can't read CMYK JPEG XL; save it as RGB");
        if (channel.type != JXL_CHANNEL_ALPHA && channel.type != JXL_CHANNEL_SPOT_COLOR)
            picture_file_warn(reader->file, PICTURE_EXTRA_CHANNELS);
    }
    return image_allocate(reader->image, info->xsize, info->ysize, error);
}

// libjxl also makes up an ICC profile for any colour space that it has in numbers.
static struct profile *read_profile(const struct reader *reader)
{
    JxlColorEncoding colors = {0};
    if (JxlDecoderGetColorAsEncodedProfile(reader->decoder, OF_PIXELS, &colors) ==
        JXL_DEC_SUCCESS) {
        int primaries = colors.color_space == JXL_COLOR_SPACE_GRAY ? 1 : (int)colors.primaries;
        struct cicp cicp = {primaries == JXL_PRIMARIES_P3 ? 12 : primaries,
                            colors.transfer_function};
        if (colors.white_point == JXL_WHITE_POINT_D65 && primaries != JXL_PRIMARIES_CUSTOM &&
            cicp_is_known(cicp))
            return profile_choose(reader->file, NULL, 0, cicp, PROFILE_RGBA16);
    }
    size_t size = 0;
    JxlDecoderGetICCProfileSize(reader->decoder, OF_PIXELS, &size);
    uint8_t *icc = g_malloc0(size);
    if (icc)
        JxlDecoderGetColorAsICCProfile(reader->decoder, OF_PIXELS, icc, size);
    struct profile *profile = profile_create(
        icc, size, reader->info.bits_per_sample > 8 ? PROFILE_RGBA16 : PROFILE_RGBA8);
    g_free(icc);
    return profile;
}

static void take_pixels(void *context, size_t x, size_t y, size_t count, const void *pixels)
{
    const struct reader *reader = context;
    uint8_t *row = reader->image->pixels + (y * reader->image->width + x) * 4;
    for (size_t at = 0; at < count; at += RUN) {
        uint16_t run[RUN][4];
        size_t length = MIN(RUN, count - at);
        memcpy(run, (const uint16_t *)pixels + at * 4, length * sizeof *run);
        profile_round(reader->profile, run[0], row + at * 4, length);
    }
}

static bool read_pixels(struct reader *reader, struct error *error)
{
    static const JxlPixelFormat format = {4, JXL_TYPE_UINT16, JXL_NATIVE_ENDIAN, 0};
    JxlDecoder *decoder = reader->decoder;
    JxlDecoderSubscribeEvents(decoder,
                              JXL_DEC_BASIC_INFO | JXL_DEC_COLOR_ENCODING | JXL_DEC_FULL_IMAGE);
    JxlDecoderSetKeepOrientation(decoder, JXL_TRUE);
    JxlDecoderSetUnpremultiplyAlpha(decoder, JXL_TRUE);
    JxlDecoderSetInput(decoder, reader->file->bytes, reader->file->size);
    for (;;) {
        JxlDecoderStatus status = JxlDecoderProcessInput(decoder);
        if (status == JXL_DEC_FULL_IMAGE)
            return true;
        if (status == JXL_DEC_BASIC_INFO) {
            if (!read_header(reader, error))
                return false;
        } else if (status == JXL_DEC_COLOR_ENCODING) {
            reader->profile = read_profile(reader);
        } else if (status != JXL_DEC_NEED_IMAGE_OUT_BUFFER ||
                   JxlDecoderSetImageOutCallback(decoder, &format, take_pixels, reader) !=
                       JXL_DEC_SUCCESS) {
            return error_set(error, STATUS_BAD_INPUT, "the JPEG XL file is %s",
                             status == JXL_DEC_NEED_MORE_INPUT ? "truncated" : "damaged");
        }
    }
}

bool jpeg_xl_decode(struct picture_file *file, int threads, struct image *image,
                    struct error *error)
{
    struct reader reader = {file, JxlDecoderCreate(NULL), .image = image};
    void *workers = JxlThreadParallelRunnerCreate(NULL, MIN(threads, MOST_THREADS));
    JxlDecoderSetParallelRunner(reader.decoder, JxlThreadParallelRunner, workers);
    bool done = read_pixels(&reader, error);
    JxlDecoderDestroy(reader.decoder);
    JxlThreadParallelRunnerDestroy(workers);
    profile_destroy(reader.profile);
    return done;
}
