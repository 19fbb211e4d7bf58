#include "cli/output/tuning.h"

#include <glib.h>

const struct tuning tunings[] = {
    // Particles defeat the search for motion that slower presets spend their time on, so the time
    // goes to quantising, and more bits to colour and to B-frames.
    // Stitchable headers don't depend on the pictures, so that segments can be joined. On AVX-512,
    // x264's output varies with stale memory unless it is told to be independent of the CPU.
    {"libx264", AV_CODEC_ID_H264,
     .options = "preset=veryfast trellis=1 chromaoffset=-2 b_qfactor=1.1 "
                "x264-params=stitchable=1:cpu-independent=1",
     .draft = "preset=ultrafast trellis=0", .shortcuts = "me=dia:subme=1:partitions=i8x8,i4x4",
     .quality_key = "crf", .quality = "17", .worst_quality = 51, .copies_frames = true},
    // The information that x265 would add to its headers names the number of threads.
    {"libx265", AV_CODEC_ID_HEVC, .options = "preset=veryfast x265-params=log-level=none:info=0",
     .draft = "preset=ultrafast", .quality_key = "crf", .quality = "17", .worst_quality = 51,
     .copies_frames = true},
    {"libsvtav1", AV_CODEC_ID_AV1, .options = "preset=10", .draft = "preset=12",
     .quality_key = "crf", .quality = "20", .best_quality = 1, .worst_quality = 63},
    {"libaom-av1", AV_CODEC_ID_AV1, .options = "cpu-used=6 row-mt=1 b=0", .draft = "cpu-used=8",
     .quality_key = "crf", .quality = "20", .worst_quality = 63},
    // On particles the real-time mode is as good as the others, for a tenth more bytes.
    // Alpha is a second video, and doubles the work. Frames held back would go unused in this mode.
    {"libvpx-vp9", AV_CODEC_ID_VP9, .options = "deadline=realtime cpu-used=7 row-mt=1 b=0",
     .draft = "cpu-used=8", .with_alpha = "cpu-used=8 lag-in-frames=0", .quality_key = "crf",
     .quality = "20", .worst_quality = 63},
    // Not prores_aw: it is faster, but its opaque is not quite opaque and it needs an even width.
    // With alpha it has so many bits to spend that its search, which is three quarters of its time,
    // does no better than the finest quantiser. That is 1, in FFmpeg's units of 118.
    {"prores_ks", AV_CODEC_ID_PRORES, .options = "vendor=apl0", .with_alpha = "global_quality=118",
     .frames_stand_alone = true},
    // Every frame is a key frame, for editors.
    {"ffv1", AV_CODEC_ID_FFV1, .options = "g=1", .frames_stand_alone = true},
    {"_nvenc", .options = "preset=p5 rc=vbr b=0", .draft = "preset=p1",
     .fixed_quantiser = "rc=constqp", .quality_key = "cq", .quality = "20", .best_quality = 1,
     .worst_quality = 51},
    {"_qsv", .options = "b=0", .quality_key = "global_quality", .quality = "20", .best_quality = 1,
     .worst_quality = 51},
    {0},
};

const struct tuning *tuning_for(const char *encoder)
{
    const struct tuning *tuning = tunings;
    while (tuning->encoder && !g_str_has_prefix(encoder, tuning->encoder) &&
           !g_str_has_suffix(encoder, tuning->encoder))
        tuning++;
    return tuning;
}
