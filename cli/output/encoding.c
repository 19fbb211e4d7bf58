#include "cli/output/encoding.h"

#include "cli/base/suggest.h"
#include "cli/base/warning.h"
#include "cli/output/planes.h"

#include <glib.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>

enum { MATROSKA_MAX_FPS = 1000 }; // it counts in milliseconds

static const char *const codec_names[] = {"h264", "hevc", "av1", "vp9", "prores", "ffv1", NULL};

static bool find_preferred(enum AVCodecID codec, const AVCodec **encoder, struct error *error)
{
    const char *first = NULL;
    for (const struct tuning *tuning = tunings; tuning->encoder; tuning++) {
        if (tuning->codec != codec)
            continue;
        first = first ? first : tuning->encoder;
        *encoder = avcodec_find_encoder_by_name(tuning->encoder);
        if (*encoder)
            return true;
    }
    return error_set(error, STATUS_BAD_INPUT,
                     "this build of FFmpeg has no encoder \"%s\" for %s; name another with --codec",
                     first, avcodec_get_name(codec));
}

static bool find_named(const char *given, const AVCodec **encoder, struct error *error)
{
    g_autofree char *lower = g_ascii_strdown(given, -1);
    const char *name = g_str_equal(lower, "h265") ? "hevc" : lower;
    if (g_strv_contains(codec_names, name))
        return find_preferred(avcodec_descriptor_get_by_name(name)->id, encoder, error);
    *encoder = avcodec_find_encoder_by_name(name);
    if (*encoder)
        return true;
    error_set(error, STATUS_BAD_INPUT, "this build of FFmpeg has no encoder \"%s\"", given);
    return suggest_in_error(error, given, codec_names);
}

static bool choose_encoder(struct encoding *encoding, const struct container *container,
                           const struct clip *clip, struct uptake *uptake, struct error *error)
{
    const char *asked = clip->encoder.codec;
    if (asked && !find_named(asked, &encoding->encoder, error))
        return false;
    if (asked && container_holds(container, encoding->encoder->id))
        uptake->codec = true;
    else if (!find_preferred(container->codecs[0], &encoding->encoder, error))
        return false;
    encoding->tuning = tuning_for(encoding->encoder->name);
    return true;
}

static bool takes(const AVCodec *encoder, enum AVPixelFormat format)
{
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(61, 13, 100)
    const void *list = NULL;
    avcodec_get_supported_config(NULL, encoder, AV_CODEC_CONFIG_PIX_FORMAT, 0, &list, NULL);
#else
    const void *list = encoder->pix_fmts;
#endif
    for (const enum AVPixelFormat *taken = list; taken && *taken != AV_PIX_FMT_NONE; taken++)
        if (*taken == format)
            return true;
    return false;
}

static int depth_of(enum AVPixelFormat format)
{
    return av_pix_fmt_desc_get(format)->comp[0].depth;
}

// The first of the codec's formats that the encoder takes, with this alpha and, unless it is 0,
// this depth.
static enum AVPixelFormat find_format(const AVCodec *encoder, bool alpha, int64_t depth)
{
    static const enum AVPixelFormat delivery[] = {AV_PIX_FMT_YUV420P,   AV_PIX_FMT_NV12,
                                                  AV_PIX_FMT_YUV420P10, AV_PIX_FMT_P010,
                                                  AV_PIX_FMT_YUVA420P,  AV_PIX_FMT_NONE},
                                    prores[] = {AV_PIX_FMT_YUV444P10, AV_PIX_FMT_YUVA444P10,
                                                AV_PIX_FMT_NONE},
                                    ffv1[] = {AV_PIX_FMT_0RGB32, AV_PIX_FMT_RGB32,
                                              AV_PIX_FMT_GBRP16, AV_PIX_FMT_GBRAP16,
                                              AV_PIX_FMT_NONE};
    // Only VP9's alpha is one that players and editors everywhere understand.
    if (alpha && (encoder->id == AV_CODEC_ID_HEVC || encoder->id == AV_CODEC_ID_AV1))
        return AV_PIX_FMT_NONE;
    const enum AVPixelFormat *format = encoder->id == AV_CODEC_ID_PRORES ? prores
                                       : encoder->id == AV_CODEC_ID_FFV1 ? ffv1
                                                                         : delivery;
    while (*format != AV_PIX_FMT_NONE &&
           !(planes_have_alpha(*format) == alpha && (!depth || depth_of(*format) == depth) &&
             takes(encoder, *format)))
        format++;
    return *format;
}

static bool choose_format(struct encoding *encoding, const struct clip *clip, struct error *error)
{
    const AVCodec *encoder = encoding->encoder;
    bool alpha = clip->transparent && find_format(encoder, true, 0) != AV_PIX_FMT_NONE;
    encoding->format = find_format(encoder, alpha, clip->encoder.bit_depth);
    if (encoding->format == AV_PIX_FMT_NONE)
        encoding->format = find_format(encoder, alpha, 0);
    return encoding->format != AV_PIX_FMT_NONE ||
           error_set(error, STATUS_BAD_INPUT,
                     "the encoder %s takes no YUV frames from main memory; try --codec %s",
                     encoder->name, avcodec_get_name(encoder->id));
}

static bool set_format(struct encoding *encoding, const char *name, struct error *error)
{
    encoding->format = av_get_pix_fmt(name);
    if (takes(encoding->encoder, encoding->format) && planes_can_fill(encoding->format))
        return true;
    return error_set(error, STATUS_BAD_INPUT,
                     "the pixel format \"%s\" can't be used with %s; try one such as yuv422p10 or "
                     "yuv444p",
                     name, encoding->encoder->name);
}

// A list of an encoder's own parameters adds to the one before it.
static void add_option(struct encoding *encoding, const char *key, const char *value)
{
    const AVDictionaryEntry *before = av_dict_get(encoding->options, key, NULL, 0);
    g_autofree char *both = before && g_str_has_suffix(key, "-params")
                                ? g_strjoin(":", before->value, value, NULL)
                                : NULL;
    av_dict_set(&encoding->options, key, both ? both : value, 0);
}

bool encoding_try_setting(AVCodecContext *trial, const char *key, const char *value,
                          struct error *error)
{
    int code = av_opt_set(trial, key, value, AV_OPT_SEARCH_CHILDREN);
    return code >= 0 ||
           error_set(error, STATUS_BAD_INPUT, "--encoder-option %s=%s: %s refuses the value: %s",
                     key, value, trial->codec->name, av_err2str(code));
}

static bool add_setting(struct encoding *encoding, AVCodecContext *trial, const char *setting,
                        bool *taken, struct error *error)
{
    g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
    const char *key = parts[0], *value = parts[1];
    bool is_format = g_str_equal(key, "pix_fmt") || g_str_equal(key, "pixel_format");
    if (!is_format &&
        !av_opt_find(trial, key, NULL, AV_OPT_FLAG_ENCODING_PARAM | AV_OPT_FLAG_VIDEO_PARAM,
                     AV_OPT_SEARCH_CHILDREN))
        return true;
    *taken = encoding->is_customised = true;
    if (is_format)
        return set_format(encoding, value, error);
    add_option(encoding, key, value);
    return encoding_try_setting(trial, key, value, error);
}

// The last value that --encoder-option gives a key, or NULL.
static const char *setting_for(const struct clip *clip, const char *key)
{
    const char *value = NULL;
    for (int i = 0; i < clip->encoder.settings.count; i++) {
        const char *setting = clip->encoder.settings.items[i];
        if (g_str_has_prefix(setting, key) && setting[strlen(key)] == '=')
            value = setting + strlen(key) + 1;
    }
    return value;
}

static bool fixes_quantiser(const struct encoding *encoding, const struct clip *clip)
{
    const char *qp = setting_for(clip, "qp");
    const AVClass *class = encoding->encoder->priv_class;
    const AVOption *option =
        class ? av_opt_find(&class, "qp", NULL, 0, AV_OPT_SEARCH_FAKE_OBJ) : NULL;
    // An encoder's own default, which is 0 to some and -1 to others, stands for none.
    return qp && option && g_ascii_strtod(qp, NULL) != (double)option->default_val.i64;
}

// An encoder would follow a default quality, or its mode, and not a rate or a quantiser beside it.
static void add_default_quality(struct encoding *encoding, const struct clip *clip)
{
    const struct tuning *tuning = encoding->tuning;
    const char *rate = setting_for(clip, "b");
    if (fixes_quantiser(encoding, clip))
        av_dict_parse_string(&encoding->options, tuning->fixed_quantiser, "=", " ", 0);
    else if (tuning->quality_key && (!rate || g_str_equal(rate, "0")))
        add_option(encoding, tuning->quality_key, tuning->quality);
}

static bool choose_options(struct encoding *encoding, const struct clip *clip,
                           struct uptake *uptake, struct error *error)
{
    const struct tuning *tuning = encoding->tuning;
    av_dict_parse_string(&encoding->options, tuning->options, "=", " ", 0);
    if (clip->draft)
        av_dict_parse_string(&encoding->options, tuning->draft, "=", " ", 0);
    add_default_quality(encoding, clip);
    if (g_str_equal(encoding->encoder->name, "libx265")) {
        g_autofree char *pool = g_strdup_printf("pools=%d", clip->threads);
        add_option(encoding, "x265-params", pool);
    }

    const struct words *settings = &clip->encoder.settings;
    AVCodecContext *trial = avcodec_alloc_context3(encoding->encoder);
    bool good = true;
    for (int i = 0; good && i < settings->count; i++)
        good = add_setting(encoding, trial, settings->items[i], &uptake->settings[i], error);
    avcodec_free_context(&trial);
    if (planes_have_alpha(encoding->format) && !encoding->is_customised)
        av_dict_parse_string(&encoding->options, tuning->with_alpha, "=", " ", 0);

    const char *crf = clip->encoder.crf;
    if (tuning->shortcuts && !encoding->is_customised && !crf && !clip->draft)
        add_option(encoding, "x264-params", tuning->shortcuts);
    if (!good || !crf || !tuning->quality_key)
        return good;
    uptake->crf = true;
    if (fixes_quantiser(encoding, clip))
        warn("--crf and --encoder-option qp both set the quality, and %s follows only one",
             encoding->encoder->name);
    add_option(encoding, tuning->quality_key, crf);
    double quality = g_ascii_strtod(crf, NULL);
    return (quality >= tuning->best_quality && quality <= tuning->worst_quality) ||
           error_set(error, STATUS_BAD_INPUT, "--crf %s: %s takes %g to %g", crf,
                     encoding->encoder->name, tuning->best_quality, tuning->worst_quality);
}

static bool check_size(const struct encoding *encoding, const struct clip *clip,
                       struct error *error)
{
    const AVPixFmtDescriptor *format = av_pix_fmt_desc_get(encoding->format);
    bool odd =
        (format->log2_chroma_w && clip->width % 2) || (format->log2_chroma_h && clip->height % 2);
    if (!odd || encoding->encoder->id == AV_CODEC_ID_VP9)
        return true;
    return error_set(error, STATUS_BAD_INPUT,
                     "%s needs an even width and height, not %dx%d; use --set resolution=%dx%d, or "
                     "a format that takes any size: .mov, .webm, .mkv or .png",
                     avcodec_get_name(encoding->encoder->id), clip->width, clip->height,
                     FFALIGN(clip->width, 2), FFALIGN(clip->height, 2));
}

bool encoding_choose(struct encoding *encoding, const struct container *container,
                     const struct clip *clip, struct uptake *uptake, struct error *error)
{
    if (!choose_encoder(encoding, container, clip, uptake, error) ||
        !choose_format(encoding, clip, error) || !choose_options(encoding, clip, uptake, error))
        return false;
    uptake->bit_depth |= depth_of(encoding->format) == clip->encoder.bit_depth;
    if (!container->quicktime && av_q2d(encoding_rate(clip->fps)) > MATROSKA_MAX_FPS)
        return error_set(error, STATUS_BAD_INPUT, "%s holds %d frames a second at most",
                         container->extension, MATROSKA_MAX_FPS);
    return (planes_have_alpha(encoding->format) ||
            output_drop_alpha(clip, avcodec_get_name(encoding->encoder->id), uptake, error)) &&
           check_size(encoding, clip, error);
}

AVRational encoding_rate(struct rational fps)
{
    AVRational rate;
    av_reduce(&rate.num, &rate.den, fps.numerator, fps.denominator, 1000000);
    return rate;
}
