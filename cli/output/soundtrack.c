#include "cli/output/soundtrack.h"

#include <glib.h>
#include <libswresample/swresample.h>

enum { BIT_RATE = 192000, PCM_BLOCK = 2048 };

struct sound {
    struct audio *audio;
    AVCodecContext *encoder;
    SwrContext *converter; // from interleaved floats to the encoder's samples
    AVRational rate;

    int64_t frames_added, next_number;
    int64_t place, owed; // the next sample of the clip to read, and how many the frames still need
    bool ended;

    float *block; // what the encoder takes at a time
    int block_size, filled;
    int64_t encoded;
};

static int64_t samples_in(const struct sound *sound, int64_t frames)
{
    return av_rescale_q(frames, av_inv_q(sound->rate), (AVRational){1, AUDIO_RATE});
}

static int open_encoder(struct sound *sound, const AVCodec *codec)
{
    AVCodecContext *encoder = sound->encoder = avcodec_alloc_context3(codec);
    bool lossy = codec->id == AV_CODEC_ID_AAC || codec->id == AV_CODEC_ID_OPUS;
    encoder->sample_fmt = !lossy                         ? AV_SAMPLE_FMT_S32
                          : codec->id == AV_CODEC_ID_AAC ? AV_SAMPLE_FMT_FLTP
                                                         : AV_SAMPLE_FMT_FLT;
    encoder->bits_per_raw_sample = lossy ? 0 : 24;
    encoder->bit_rate = lossy ? BIT_RATE : 0;
    encoder->sample_rate = AUDIO_RATE;
    encoder->time_base = (AVRational){1, AUDIO_RATE};
    encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER | AV_CODEC_FLAG_BITEXACT;
    av_channel_layout_default(&encoder->ch_layout, AUDIO_CHANNELS);
    int code = avcodec_open2(encoder, NULL, NULL);
    if (code >= 0)
        code = swr_alloc_set_opts2(&sound->converter, &encoder->ch_layout, encoder->sample_fmt,
                                   AUDIO_RATE, &encoder->ch_layout, AV_SAMPLE_FMT_FLT, AUDIO_RATE,
                                   0, NULL);
    return code < 0 ? code : swr_init(sound->converter);
}

static bool encoder_failed(int code, struct error *error)
{
    return error_set(error, STATUS_OUTPUT, "the sound's encoder failed: %s", av_err2str(code));
}

struct sound *sound_create(const char *encoder, const struct soundtrack *track, AVRational rate,
                           int64_t frame_count, struct error *error)
{
    const AVCodec *codec = avcodec_find_encoder_by_name(encoder);
    if (!codec) {
        error_set(error, STATUS_BAD_INPUT,
                  "this build of FFmpeg has no encoder \"%s\" for the sound", encoder);
        return NULL;
    }
    struct sound *sound = g_new0(struct sound, 1);
    sound->rate = rate;
    int code = open_encoder(sound, codec);
    if (code < 0)
        encoder_failed(code, error);
    else
        sound->audio = audio_open(track, samples_in(sound, frame_count), error);
    if (!sound->audio) {
        sound_destroy(sound);
        return NULL;
    }
    sound->block_size = sound->encoder->frame_size ? sound->encoder->frame_size : PCM_BLOCK;
    sound->block = g_malloc_n(sound->block_size, sizeof(float) * AUDIO_CHANNELS);
    return sound;
}

void sound_destroy(struct sound *sound)
{
    if (!sound)
        return;
    audio_close(sound->audio);
    swr_free(&sound->converter);
    avcodec_free_context(&sound->encoder);
    g_free(sound->block);
    g_free(sound);
}

const AVCodecContext *sound_encoder(const struct sound *sound)
{
    return sound->encoder;
}

void sound_add_frame(struct sound *sound, int64_t number)
{
    if (number != sound->next_number)
        sound->place = samples_in(sound, number);
    sound->next_number = number + 1;
    sound->frames_added++;
    sound->owed = samples_in(sound, sound->frames_added) - sound->encoded - sound->filled;
}

void sound_end(struct sound *sound)
{
    sound->ended = true;
}

static int send_block(struct sound *sound)
{
    AVFrame *frame = av_frame_alloc();
    frame->format = sound->encoder->sample_fmt;
    frame->sample_rate = AUDIO_RATE;
    frame->nb_samples = sound->filled;
    frame->pts = sound->encoded;
    av_channel_layout_default(&frame->ch_layout, AUDIO_CHANNELS);
    int code = av_frame_get_buffer(frame, 0);
    const uint8_t *samples = (const uint8_t *)sound->block;
    if (code >= 0)
        code = swr_convert(sound->converter, frame->data, sound->filled, &samples, sound->filled);
    if (code >= 0)
        code = avcodec_send_frame(sound->encoder, frame);
    av_frame_free(&frame);
    sound->encoded += sound->filled;
    sound->filled = 0;
    return code;
}

static bool fill_block(struct sound *sound, struct error *error)
{
    int count = (int)MIN(sound->owed, sound->block_size - sound->filled);
    if (!audio_read(sound->audio, sound->place, count,
                    sound->block + sound->filled * AUDIO_CHANNELS, error))
        return false;
    sound->place += count;
    sound->owed -= count;
    sound->filled += count;
    return true;
}

bool sound_take(struct sound *sound, AVPacket *packet, struct error *error)
{
    for (;;) {
        int code = avcodec_receive_packet(sound->encoder, packet);
        if (code == AVERROR_EOF || code >= 0)
            return true;
        if (code == AVERROR(EAGAIN)) {
            if (!fill_block(sound, error))
                return false;
            if (sound->filled < sound->block_size && !sound->ended)
                return true;
            code = sound->filled ? send_block(sound) : avcodec_send_frame(sound->encoder, NULL);
        }
        if (code < 0)
            return encoder_failed(code, error);
    }
}
