#include "cli/media/ffmpeg_log.h"

#include <glib.h>
#include <libavutil/log.h>

static _Thread_local const struct log_listener *listening;

static __attribute__((format(printf, 3, 0))) void route(void *source, int level, const char *format,
                                                        va_list values)
{
    if (!listening) {
        av_log_default_callback(source, level, format, values);
        return;
    }
    if (level > AV_LOG_WARNING)
        return;
    g_autofree char *line = g_strstrip(g_strdelimit(g_strdup_vprintf(format, values), "\n", ' '));
    listening->hear(listening->user, source, level, line);
}

static __attribute__((constructor)) void route_logs(void)
{
    av_log_set_callback(route);
}

void ffmpeg_log_listen(const struct log_listener *listener)
{
    listening = listener;
}
