// FFmpeg's own animation encoders hold the whole file in memory, or try each frame many ways on
// one thread, and can't be told how long the last frame lasts.
#include "cli/output/animation.h"

#include "cli/base/warning.h"
#include "cli/output/encoding.h"
#include "gles/base/parallel.h"

#include <errno.h>
#include <libavutil/pixdesc.h>

// Browsers count in milliseconds, whatever the file does, and play a delay of up to 10 as 100.
enum { MAX_FPS = 1000, BROWSER_FPS = 90, BROWSER_DELAY = 11, WAITING_BYTES = 256 << 20 };

static bool choose_options(struct animation *animation, const struct clip *clip,
                           struct uptake *uptake, struct error *error)
{
    const struct animation_format *format = animation->format;
    av_dict_parse_string(&animation->options, format->options, "=", " ", 0);
    if (clip->draft)
        av_dict_parse_string(&animation->options, format->draft, "=", " ", 0);
    if (format->second_try && !clip->draft) {
        av_dict_copy(&animation->second_options, animation->options, 0);
        av_dict_parse_string(&animation->second_options, format->second_try, "=", " ", 0);
    }
    AVCodecContext *trial = avcodec_alloc_context3(avcodec_find_encoder_by_name(format->encoder));
    bool good = true;
    for (int i = 0; good && i < clip->encoder.settings.count; i++) {
        const char *setting = clip->encoder.settings.items[i];
        g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
        if (!g_strv_contains(format->settings, parts[0]))
            continue;
        uptake->settings[i] = true;
        good = encoding_try_setting(trial, parts[0], parts[1], error);
        av_dict_set(&animation->options, parts[0], parts[1], 0);
        if (animation->second_options)
            av_dict_set(&animation->second_options, parts[0], parts[1], 0);
    }
    avcodec_free_context(&trial);
    return good;
}

bool animation_create(struct output *output, const struct animation_format *format,
                      struct uptake *uptake, struct error *error)
{
    struct animation *animation = output->state;
    const struct clip *clip = output->clip;
    animation->format = format;
    uptake->bit_depth |= clip->encoder.bit_depth == 8;
    output_name_file(output);
    output->traits = (struct output_traits){.forms = 1U << FRAME_RGBA8};
    double fps = (double)clip->fps.numerator / (double)clip->fps.denominator;
    if (fps > MAX_FPS || fps * (double)format->max_milliseconds < 1000)
        return error_set(error, STATUS_BAD_INPUT,
                         "%s can't play at %g frames a second; use --set fps=60, or 30",
                         format->name, fps);
    if (MAX(clip->width, clip->height) > format->max_side)
        return error_set(error, STATUS_BAD_INPUT, "%s holds %d pixels a side at most, not %dx%d",
                         format->name, format->max_side, clip->width, clip->height);
    if (!output_check_encoder(clip, format->encoder, error) ||
        !output_refuse_shards(output, error) || !choose_options(animation, clip, uptake, error))
        return false;
    if (fps * BROWSER_DELAY > 1000)
        warn("browsers play %s far too slowly above %d frames a second; for them, use --set fps=60",
             format->name, BROWSER_FPS);
    return true;
}

static bool write_bytes(struct animation *animation, struct error *error)
{
    GByteArray *bytes = animation->bytes;
    animation->size += bytes->len;
    bool written = staged_write(animation->file, bytes->data, bytes->len, error);
    g_byte_array_set_size(bytes, 0);
    return written;
}

static bool fail_encoding(const struct output *output, int code, struct error *error)
{
    const struct animation *animation = output->state;
    return encoding_fail(output, animation->format->encoder, code, error);
}

bool animation_open(struct output *output, struct error *error)
{
    struct animation *animation = output->state;
    const struct clip *clip = output->clip;
    int64_t frame_bytes = (int64_t)clip->width * clip->height * 4;
    animation->capacity = (int)CLAMP(WAITING_BYTES / frame_bytes, 1, clip->threads);
    animation->patches = g_new0(struct patch, animation->capacity);
    animation->bytes = g_byte_array_new();
    animation->shown = g_try_malloc(frame_bytes);
    if (!animation->shown)
        return fail_encoding(output, AVERROR(ENOMEM), error);
    animation->file = staged_create_with_folder(output->name, error);
    animation->format->add_head(animation->bytes, clip, 0);
    return animation->file && write_bytes(animation, error);
}

// A frame that is the same as the last still gets a patch, at the corner, and so stays a frame.
static struct patch find_change(const struct animation *animation, const struct frame *frame)
{
    int width = frame->width, left = width, right = 0, top = frame->height, bottom = 0;
    if (animation->frame_count == 0)
        return (struct patch){.width = width, .height = frame->height};
    for (int y = 0; y < frame->height; y++) {
        const uint32_t *now = (const uint32_t *)frame->forms[FRAME_RGBA8] + (size_t)y * width;
        const uint32_t *before = animation->shown + (size_t)y * width;
        if (memcmp(now, before, width * sizeof *now) == 0)
            continue;
        int first = 0, end = width;
        while (now[first] == before[first])
            first++;
        while (now[end - 1] == before[end - 1])
            end--;
        left = MIN(left, first);
        right = MAX(right, end);
        top = MIN(top, y);
        bottom = y + 1;
    }
    int step = animation->format->alignment;
    struct patch patch = {.x = right ? left / step * step : 0, .y = right ? top / step * step : 0};
    patch.width = MIN(FFALIGN(MAX(right, 1), step), width) - patch.x;
    patch.height = MIN(FFALIGN(MAX(bottom, 1), step), frame->height) - patch.y;
    return patch;
}

static int cut_out(struct patch *patch, const struct frame *frame, enum AVPixelFormat format)
{
    AVFrame *pixels = patch->pixels = av_frame_alloc();
    pixels->format = format;
    pixels->width = patch->width;
    pixels->height = patch->height;
    int code = av_frame_get_buffer(pixels, 0);
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(format);
    for (int y = 0; code >= 0 && y < patch->height; y++) {
        const uint8_t *from =
            frame->forms[FRAME_RGBA8] + ((size_t)(patch->y + y) * frame->width + patch->x) * 4;
        for (int c = 0; c < layout->nb_components; c++) {
            const AVComponentDescriptor place = layout->comp[c];
            uint8_t *to = pixels->data[0] + (ptrdiff_t)y * pixels->linesize[0] + place.offset;
            for (int x = 0; x < patch->width; x++)
                to[x * place.step] = from[x * 4 + c];
        }
    }
    return code;
}

static int encode_still(const char *name, const AVDictionary *options, const AVFrame *pixels,
                        AVPacket *still)
{
    AVCodecContext *encoder = avcodec_alloc_context3(avcodec_find_encoder_by_name(name));
    encoder->width = pixels->width;
    encoder->height = pixels->height;
    encoder->pix_fmt = pixels->format;
    encoder->time_base = (AVRational){1, 1};
    errno = 0;
    int code = encoding_apply_options(encoder, options);
    if (code >= 0)
        code = avcodec_open2(encoder, NULL, NULL);
    if (code >= 0)
        code = avcodec_send_frame(encoder, pixels);
    if (code >= 0)
        code = avcodec_receive_packet(encoder, still);
    code = encoding_true_code(code);
    avcodec_free_context(&encoder);
    return code;
}

static int encode_patch(const struct animation *animation, struct patch *patch)
{
    const char *name = animation->format->encoder;
    patch->still = av_packet_alloc();
    int code = encode_still(name, animation->options, patch->pixels, patch->still);
    if (code < 0 || !animation->second_options)
        return code;
    AVPacket *second = av_packet_alloc();
    code = encode_still(name, animation->second_options, patch->pixels, second);
    if (code >= 0 && second->size < patch->still->size)
        FFSWAP(AVPacket *, second, patch->still);
    av_packet_free(&second);
    return code;
}

static void encode_patches(void *context, size_t begin, size_t end)
{
    const struct animation *animation = context;
    for (size_t i = begin; i < end; i++)
        animation->patches[i].code = encode_patch(animation, &animation->patches[i]);
}

static void drop_patches(struct animation *animation)
{
    for (int i = 0; i < animation->patch_count; i++) {
        av_frame_free(&animation->patches[i].pixels);
        av_packet_free(&animation->patches[i].still);
    }
    animation->patch_count = 0;
}

static bool write_patches(struct output *output, struct error *error)
{
    struct animation *animation = output->state;
    const struct animation_format *format = animation->format;
    parallel_for(output->clip->threads, animation->patch_count, 1, encode_patches, animation);
    for (int i = 0; i < animation->patch_count; i++) {
        const struct patch *patch = &animation->patches[i];
        if (patch->code < 0 || !format->add_patch(animation->bytes, patch))
            return fail_encoding(output, patch->code ? patch->code : AVERROR_INVALIDDATA, error);
        if (animation->size + animation->bytes->len > format->max_bytes)
            return error_set(error, STATUS_OUTPUT,
                             "%s: %s can't be this large; write fewer or smaller frames, or .webm",
                             output->name, format->name);
        if (!write_bytes(animation, error))
            return false;
    }
    drop_patches(animation);
    return true;
}

// Delays differ by a millisecond from frame to frame, so that the clip keeps its length.
static int64_t milliseconds_at(const struct clip *clip, int64_t index)
{
    return av_rescale(index * 1000, clip->fps.denominator, clip->fps.numerator);
}

bool animation_write(struct output *output, const struct frame *frame, struct error *error)
{
    struct animation *animation = output->state;
    const struct clip *clip = output->clip;
    struct patch *patch = &animation->patches[animation->patch_count++];
    *patch = find_change(animation, frame);
    patch->index = animation->frame_count++;
    patch->milliseconds =
        milliseconds_at(clip, patch->index + 1) - milliseconds_at(clip, patch->index);
    memcpy(animation->shown, frame->forms[FRAME_RGBA8], (size_t)frame->width * frame->height * 4);
    int code = cut_out(patch, frame,
                       clip->transparent ? animation->format->clear : animation->format->opaque);
    if (code < 0)
        return fail_encoding(output, code, error);
    return animation->patch_count < animation->capacity || write_patches(output, error);
}

bool animation_finish(struct output *output, struct error *error)
{
    struct animation *animation = output->state;
    if (!write_patches(output, error))
        return false;
    if (animation->format->add_tail)
        animation->format->add_tail(animation->bytes);
    if (!write_bytes(animation, error))
        return false;
    if (fseek(staged_stream(animation->file), 0, SEEK_SET) != 0)
        return staged_fail(animation->file, errno, error);
    animation->format->add_head(animation->bytes, output->clip, animation->size);
    return write_bytes(animation, error) && staged_commit(animation->file, true, error);
}

void animation_destroy(struct output *output)
{
    struct animation *animation = output->state;
    drop_patches(animation);
    g_free(animation->patches);
    g_free(animation->shown);
    g_clear_pointer(&animation->bytes, g_byte_array_unref);
    staged_destroy(animation->file);
    av_dict_free(&animation->options);
    av_dict_free(&animation->second_options);
}
