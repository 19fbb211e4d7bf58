#include "cli/job/stats.h"

#include "cli/base/staged.h"
#include "gles/base/stopwatch.h"

#include <cJSON.h>
#include <glib.h>
#include <inttypes.h>
#include <sys/resource.h>

enum { STATS_VERSION = 1 };

static const char *const pass_names[PASS_COUNT] = {
    [PASS_SIMULATE] = "simulate", [PASS_DRAW] = "draw",       [PASS_RESOLVE] = "resolve",
    [PASS_BLOOM] = "bloom",       [PASS_CONVERT] = "convert", [PASS_READ_BACK] = "read_back",
};

struct figure {
    const char *key, *label;
    double value;
};

struct stats stats_start(void)
{
    // The CPU time used so far stands for the loading of libraries before main.
    return (struct stats){.start = seconds_now() - seconds_on(CLOCK_PROCESS_CPUTIME_ID)};
}

bool stats_are_wanted(const struct job_options *options)
{
    return options->stats || options->stats_path;
}

void stats_add_times(struct stats *stats, const struct renderer_times *times)
{
    for (int pass = 0; pass < PASS_COUNT; pass++)
        stats->total.passes[pass] += times->passes[pass];
    stats->total.compiling += times->compiling;
    stats->total.loading += times->loading;
}

void stats_add_warm_up(struct stats *stats, const struct renderer_times *times)
{
    for (int pass = 0; pass < PASS_COUNT; pass++)
        stats->warm_up[pass] += times->passes[pass];
    stats->warm_up_frames++;
}

void stats_look_at(struct stats *stats, const struct frame *frame)
{
    enum frame_form form = FRAME_RGBA8;
    while (!frame->forms[form])
        form++;
    // Of YUV, only the luma.
    size_t size = form == FRAME_YUV420 ? 1 : form == FRAME_RGBA8 ? 4 : 8, lit = 0;
    size_t stride = form == FRAME_YUV420 ? (size_t)frame_yuv(frame->width, frame->height).stride[0]
                                         : size * frame->width;
    const uint8_t *pixels = frame->forms[form];
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++)
            lit += memcmp(pixels + y * stride + x * size, pixels, size) != 0;
    stats->lit = (double)lit / ((double)frame->width * frame->height);
    stats->width = frame->width;
    stats->height = frame->height;
}

void stats_summarize(const struct stats *stats, int64_t count, const char *noun, const char *where,
                     int64_t kept)
{
    fprintf(stderr, "Rendered %" PRId64 " %s%s%s in %.1f s", count, noun, count == 1 ? "" : "s",
            where, seconds_now() - stats->start);
    if (kept)
        fprintf(stderr, "; kept %" PRId64 " from an earlier run", kept);
    fputc('\n', stderr);
}

// Without the warm-up, unless there is nothing else.
static double milliseconds_a_frame(const struct stats *stats, int pass)
{
    int64_t warm = stats->frames - stats->warm_up_frames;
    if (warm > 0)
        return (stats->total.passes[pass] - stats->warm_up[pass]) * 1000 / (double)warm;
    return stats->total.passes[pass] * 1000 / (double)MAX(stats->frames, 1);
}

static void add_passes(cJSON *json, GString *table, const struct stats *stats)
{
    cJSON *totals = cJSON_AddObjectToObject(json, "gpu_seconds");
    cJSON *means = cJSON_AddObjectToObject(json, "gpu_ms_per_frame");
    double seconds = 0, milliseconds = 0;
    g_string_append(table, "On the device, in all and for a frame after the first:\n");
    for (int pass = 0; pass <= PASS_COUNT; pass++) {
        bool is_sum = pass == PASS_COUNT;
        const char *name = is_sum ? "total" : pass_names[pass];
        double total = is_sum ? seconds : stats->total.passes[pass];
        double mean = is_sum ? milliseconds : milliseconds_a_frame(stats, pass);
        cJSON_AddNumberToObject(totals, name, total);
        cJSON_AddNumberToObject(means, name, mean);
        g_string_append_printf(table, "  %-28s %9.3f s %9.3f ms\n", name, total, mean);
        seconds += total;
        milliseconds += mean;
    }
}

// ru_maxrss survives exec, so it is never less than the peak of whatever started this process.
// It serves only where the kernel doesn't give the process's own.
static double peak_bytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    g_autofree char *status = NULL;
    g_file_get_contents("/proc/self/status", &status, NULL, NULL);
    const char *line = status ? strstr(status, "VmHWM:") : NULL;
    return 1024 * (line ? g_ascii_strtod(line + strlen("VmHWM:"), NULL) : (double)usage.ru_maxrss);
}

static void add_process(cJSON *json, GString *table, const struct stats *stats)
{
    double wall = seconds_now() - stats->start;
    const struct figure times[] = {
        {"wall_seconds", "whole process", wall},
        {"cpu_seconds", "CPU time", seconds_on(CLOCK_PROCESS_CPUTIME_ID)},
        {"startup_seconds", "start-up, to the first frame",
         stats->frames ? stats->first_frame - stats->start : wall},
        {"compile_seconds", "compiling shaders", stats->total.compiling},
        {"load_seconds", "loading pictures", stats->total.loading},
        {"encode_seconds", "encoding, over all threads", stats->encoding},
        {"finish_seconds", "finishing files", stats->finishing},
        {"wait_device_seconds", "waiting for the device", stats->wait_device},
        {"wait_output_seconds", "waiting for outputs", stats->wait_output},
    };
    double fps = (double)stats->frames / wall, peak = peak_bytes();
    cJSON_AddNumberToObject(json, "fps", fps);
    cJSON_AddNumberToObject(json, "peak_memory_bytes", peak);
    g_string_append_printf(table, "%.1f fps on %d threads; peak memory %.0f MB\n", fps,
                           stats->threads, peak / 1e6);
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        cJSON_AddNumberToObject(json, times[i].key, times[i].value);
        g_string_append_printf(table, "  %-28s %9.3f s\n", times[i].label, times[i].value);
    }
}

static bool save(const cJSON *json, const char *path, struct error *error)
{
    g_autofree char *text = cJSON_Print(json);
    g_autofree char *lines = g_strconcat(text, "\n", NULL);
    if (strcmp(path, "-") != 0)
        return staged_save(path, lines, strlen(lines), error);
    fputs(lines, stdout);
    return true;
}

bool stats_report(const struct stats *stats, const struct job_options *options,
                  const struct chosen_device *device, struct error *error)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "version", STATS_VERSION);
    cJSON_AddStringToObject(json, "device", device->info.name);
    cJSON_AddBoolToObject(json, "exact", device->exact);
    cJSON_AddStringToObject(json, "pipeline", pipeline_names[options->drawing.pipeline]);
    cJSON_AddNumberToObject(json, "width", stats->width);
    cJSON_AddNumberToObject(json, "height", stats->height);
    cJSON_AddNumberToObject(json, "threads", stats->threads);
    cJSON_AddNumberToObject(json, "frames", (double)stats->frames);
    cJSON_AddNumberToObject(json, "skipped", (double)stats->skipped);
    cJSON_AddNumberToObject(json, "last_frame_lit", stats->lit);

    g_autoptr(GString) table = g_string_new(NULL);
    add_process(json, table, stats);
    add_passes(json, table, stats);
    if (options->stats)
        fputs(table->str, stderr);
    bool saved = !options->stats_path || save(json, options->stats_path, error);
    cJSON_Delete(json);
    return saved;
}
