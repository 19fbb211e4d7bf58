#include "cli/output/container.h"

#include <glib.h>

static const struct container containers[] = {
    {".mp4", "mp4", {AV_CODEC_ID_H264, AV_CODEC_ID_HEVC, AV_CODEC_ID_AV1}, true, "aac"},
    {".mov", "mov", {AV_CODEC_ID_PRORES, AV_CODEC_ID_H264, AV_CODEC_ID_HEVC}, true, "pcm_s24le"},
    {".webm", "webm", {AV_CODEC_ID_VP9, AV_CODEC_ID_AV1}, false, "libopus"},
    {".mkv",
     "matroska",
     {AV_CODEC_ID_FFV1, AV_CODEC_ID_H264, AV_CODEC_ID_HEVC, AV_CODEC_ID_AV1, AV_CODEC_ID_VP9},
     false,
     "flac"},
};

const struct container *container_for(const char *name)
{
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < G_N_ELEMENTS(containers); i++)
        if (g_ascii_strcasecmp(extension, containers[i].extension) == 0)
            return &containers[i];
    return NULL;
}

bool container_holds(const struct container *container, enum AVCodecID codec)
{
    for (const enum AVCodecID *held = container->codecs; *held; held++)
        if (*held == codec)
            return true;
    return false;
}

char *containers_describe(void)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(containers); i++) {
        g_string_append_printf(text, "%s%s holds", i ? "; " : "", containers[i].extension);
        for (const enum AVCodecID *held = containers[i].codecs; *held; held++)
            g_string_append_printf(text, "%s %s", held == containers[i].codecs ? "" : ",",
                                   avcodec_get_name(*held));
    }
    return g_string_free(text, false);
}
