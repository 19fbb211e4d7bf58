#include "cli/base/interrupt.h"
#include "cli/base/overwrite.h"
#include "cli/base/staged.h"
#include "cli/command/command.h"
#include "cli/output/sound_chart.h"
#include "cli/stage/overrides.h"

#include <errno.h>
#include <glib.h>

struct options {
    const char *output;
    struct overrides overrides;
};

// A bare track is heard through an empty preset, so that --set works on it too.
static struct preset *load(const struct options *options, const char *argument, struct error *error)
{
    if (preset_is_named_by(argument))
        return overrides_load(&options->overrides, argument, PIPELINE_COMPUTE, error);
    if (options->overrides.audio) {
        error_set(error, STATUS_BAD_INPUT, "--audio goes with a preset, but %s is a track",
                  argument);
        return NULL;
    }
    char text[] = "duration: audio";
    struct overrides overrides = options->overrides;
    overrides.audio = argument;
    return overrides_apply(
        &overrides,
        &(struct preset_source){.name = (char *)argument, .text = text, .size = strlen(text)},
        error);
}

// The usual ones in their order, and then those that the preset has made of them.
static bool list_signals(struct listener *listener, bool plotted, GPtrArray *signals,
                         struct error *error)
{
    static const enum heard usual[] = {HEARD_LEVEL, HEARD_BASS, HEARD_MID, HEARD_TREBLE,
                                       HEARD_ONSET, HEARD_BEAT, HEARD_BPM, HEARD_SPECTRUM};
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++) {
        const struct signal *signal = listener_hear(listener, usual[i], error);
        if (!signal)
            return false;
        if (!plotted || (usual[i] != HEARD_BEAT && usual[i] != HEARD_BPM))
            g_ptr_array_add(signals, (void *)signal);
    }
    const struct signal *signal;
    for (int i = 0; (signal = listener_signal(listener, i)); i++) {
        if (!g_strv_contains(heard_names, signal->name))
            g_ptr_array_add(signals, (void *)signal);
    }
    return true;
}

static bool write_table(const struct sound_chart *chart, const char *path, struct error *error)
{
    if (strcmp(path, "-") == 0)
        return sound_chart_print(chart, stdout, error) &&
               ((fflush(stdout) == 0 && !ferror(stdout)) ||
                error_set(error, STATUS_OUTPUT, "standard output: %s", g_strerror(errno)));
    struct staged *file = staged_create_with_folder(path, error);
    bool written = file && sound_chart_print(chart, staged_stream(file), error) &&
                   staged_commit(file, true, error);
    staged_destroy(file);
    return written;
}

static bool chart_preset(const char *path, bool plotted, const struct preset *preset,
                         struct error *error)
{
    g_autoptr(GPtrArray) signals = g_ptr_array_new();
    struct sound_chart chart = {.fps = preset->scene.fps, .frame_count = preset->scene.frame_count};
    if (!overwrite_check(path, preset->inputs, preset->input_count, error) ||
        !list_signals(preset->listener, plotted, signals, error) ||
        !listener_moments(preset->listener, HEARD_BEAT, &chart.beats, error))
        return false;
    g_autofree char *name = g_path_get_basename(preset->audio.path);
    g_autofree char *pulse = listener_describe(preset->listener);
    g_autofree char *title = g_strdup_printf("%s  ·  %s", name, pulse);
    chart.title = title;
    chart.signals = (const struct signal **)signals->pdata;
    chart.signal_count = (int)signals->len;
    interrupt_defer();
    return plotted ? sound_chart_save(&chart, path, error) : write_table(&chart, path, error);
}

static bool run(const struct arguments *arguments, struct error *error)
{
    const struct options *options = arguments->options;
    const char *argument = arguments->operands.items[0];
    g_autofree char *lower = g_ascii_strdown(options->output, -1);
    bool plotted = g_str_has_suffix(lower, ".png");
    if (!plotted && !g_str_has_suffix(lower, ".csv") && strcmp(lower, "-") != 0)
        return error_set(error, STATUS_BAD_INPUT,
                         "%s: listen writes .png or .csv, or CSV to standard output with -o -",
                         options->output);
    struct preset *preset = load(options, argument, error);
    bool done =
        preset && (preset->audio.path
                       ? chart_preset(options->output, plotted, preset, error)
                       : error_set(error, STATUS_BAD_INPUT,
                                   "%s: there is no track; give \"audio:\" or --audio", argument));
    preset_destroy(preset);
    return done;
}

static const struct flag flags[] = {
    {"output", FLAG_TEXT, offsetof(struct options, output), .letter = 'o', .value = "FILE",
     .initial = "-", .offer = OFFER_FILE,
     .help = "A .png or .csv file, or - for CSV on standard output"},
    {0},
};

const struct command listen_command = {
    .name = "listen",
    .usage = "TRACK|PRESET -o FILE",
    .summary = "Plot or list what formulas can hear in a track",
    .description =
        "Gives the sound's values in each frame, and needs no device. The CSV's columns are "
        "frame,time,level,bass,mid,treble,onset,beat,bpm, and spectrum_0 to spectrum_63, which are "
        "spectrum(0) to spectrum(1). The PNG has a lane for each, with the beats as lines.\n\n"
        "A preset gives the track, the frame rate and the length, and adds each band, smooth and "
        "total that it uses. A track alone is heard whole, at 30 fps, and takes --set as a preset "
        "does.",
    .examples =
        (const char *const[]){
            "motes listen song.mp3 -o song.png",
            "motes listen song.mp3 --set audio.start=60 --set duration=10 -o chorus.csv", NULL},
    .groups =
        (const struct flag_group[]){{"Output", flags, 0},
                                    {"Preset", override_flags, offsetof(struct options, overrides)},
                                    {0}},
    .options_size = sizeof(struct options),
    .min_operands = 1,
    .max_operands = 1,
    .offer = OFFER_FILE,
    .run = run,
};
