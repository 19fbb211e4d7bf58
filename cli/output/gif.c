// A looping GIF. Its palette needs every frame, so they are counted and spooled as they come, and
// encoded at the end.
#include "cli/base/warning.h"
#include "cli/output/encoding.h"
#include "cli/output/gif_frames.h"
#include "cli/output/relay.h"

// Browsers play a delay of one tick as ten.
enum { MAX_FPS = 50, MAX_DELAY = 65535 };

enum { LEAST_ALPHA = 128 }; // of a pixel that is shown; any other is clear

// A frame, ready to be added to the clip's. Empty if it repeats the one before.
struct parcel {
    GBytes *packed;
    struct tally *tally;
    uint64_t alpha_shown, alpha_dropped;
};

struct gif {
    struct staged *file;
    struct spool *spool;
    struct census *census;
    struct relay *relay;
    bool has_clear;
    struct parcel latest;
    int64_t frame_count;
    uint64_t alpha_shown, alpha_dropped;
};

static bool gif_create(struct output *output, struct uptake *uptake, struct error *error)
{
    const struct clip *clip = output->clip;
    uptake->bit_depth |= clip->encoder.bit_depth == 8;
    output_name_file(output);
    output->traits = (struct output_traits){.forms = 1U << FRAME_RGBA8, .concurrent = true};
    double fps = (double)clip->fps.numerator / (double)clip->fps.denominator;
    if (fps > MAX_FPS || fps * MAX_DELAY < GIF_TICKS_A_SECOND)
        return error_set(error, STATUS_BAD_INPUT,
                         "a GIF can't play at %g frames a second; use --set fps=%d, or 25", fps,
                         MAX_FPS);
    uptake->matte = true;
    return output_check_encoder(clip, "gif", error) && output_refuse_shards(output, error);
}

static void parcel_clear(struct parcel *parcel)
{
    g_bytes_unref(parcel->packed);
    tally_destroy(parcel->tally);
}

static void parcel_destroy(void *parcel)
{
    parcel_clear(parcel);
    g_free(parcel);
}

static bool deliver_parcel(void *user, void *data, struct error *error)
{
    struct gif *gif = user;
    struct parcel *parcel = data;
    if (!spool_put(gif->spool, parcel->packed, error))
        return false;
    if (parcel->packed)
        FFSWAP(struct parcel, *parcel, gif->latest);
    census_add(gif->census, gif->latest.tally);
    gif->alpha_shown += gif->latest.alpha_shown;
    gif->alpha_dropped += gif->latest.alpha_dropped;
    gif->frame_count++;
    return true;
}

static bool gif_open(struct output *output, struct error *error)
{
    struct gif *gif = output->state;
    const struct clip *clip = output->clip;
    gif->has_clear = clip->transparent && !clip->encoder.matte.present;
    size_t size = (size_t)clip->width * clip->height * (gif->has_clear ? 4 : 3);
    gif->census = census_create();
    gif->relay = relay_create((struct relay_methods){deliver_parcel, parcel_destroy}, gif);
    gif->file = staged_create_with_folder(output->name, error);
    gif->spool = gif->file ? spool_create(output->name, size, error) : NULL;
    return gif->spool != NULL;
}

static void take_over_matte(const uint8_t *from, size_t count, const uint8_t *matte, uint8_t *to)
{
    for (const uint8_t *end = from + 4 * count; from < end; from += 4, to += 3) {
        memcpy(to, from, 3);
        for (int c = 0; from[3] < UINT8_MAX && c < 3; c++)
            to[c] = (uint8_t)((from[c] * from[3] + matte[c] * (255U - from[3]) + 127) / 255);
    }
}

static void take_shown(const uint8_t *from, size_t count, uint8_t *to, struct parcel *parcel)
{
    uint8_t *shown = to + 3 * count;
    uint64_t all = 0, kept = 0;
    for (size_t i = 0; i < count; i++, from += 4) {
        unsigned mask = -(unsigned)(from[3] >= LEAST_ALPHA);
        shown[i] = mask & 1;
        for (int c = 0; c < 3; c++)
            to[3 * i + c] = (uint8_t)(from[c] & mask);
        all += from[3];
        kept += from[3] & mask;
    }
    parcel->alpha_shown = kept;
    parcel->alpha_dropped = all - kept;
}

static bool fill_parcel(const struct output *output, const struct frame *frame,
                        struct parcel *parcel)
{
    const struct gif *gif = output->state;
    size_t count = (size_t)frame->width * frame->height;
    uint8_t *pixels = g_try_malloc_n(count, 4);
    if (!pixels)
        return false;
    if (gif->has_clear)
        take_shown(frame->forms[FRAME_RGBA8], count, pixels, parcel);
    else
        take_over_matte(frame->forms[FRAME_RGBA8], count, output->clip->encoder.matte.color,
                        pixels);
    parcel->tally = tally_create(pixels, gif->has_clear ? pixels + 3 * count : NULL, count);
    parcel->packed = spool_pack(gif->spool, pixels);
    g_free(pixels);
    return parcel->packed;
}

static bool gif_write(struct output *output, const struct frame *frame, struct arrival arrival,
                      struct error *error)
{
    const struct gif *gif = output->state;
    struct parcel *parcel = g_new0(struct parcel, 1);
    if (arrival.repeats || fill_parcel(output, frame, parcel))
        return relay_pass(gif->relay, arrival.place, parcel, error);
    parcel_destroy(parcel);
    return encoding_fail(output, "gif", AVERROR(ENOMEM), error);
}

static bool gif_finish(struct output *output, struct error *error)
{
    struct gif *gif = output->state;
    if (gif->alpha_dropped > gif->alpha_shown)
        warn("%s: most of the picture is under half opaque, which a GIF leaves clear; write .webp "
             "or .apng, or lay it on a colour with --matte COLOR",
             output->name);
    struct gif_frames frames = {output, gif->spool, gif->frame_count, gif->has_clear,
                                palette_choose(gif->census, output->clip->threads)};
    return spool_close(gif->spool, error) && gif_frames_write(&frames, gif->file, error) &&
           staged_commit(gif->file, true, error);
}

static void gif_destroy(struct output *output)
{
    struct gif *gif = output->state;
    relay_destroy(gif->relay);
    parcel_clear(&gif->latest);
    census_destroy(gif->census);
    spool_destroy(gif->spool);
    staged_destroy(gif->file);
}

const struct output_kind gif_output = {.state_size = sizeof(struct gif),
                                       .create = gif_create,
                                       .open = gif_open,
                                       .write_placed = gif_write,
                                       .finish = gif_finish,
                                       .destroy = gif_destroy};
