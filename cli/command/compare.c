#include "cli/base/threads.h"
#include "cli/command/command.h"
#include "cli/compare/comparison.h"
#include "cli/compare/result_files.h"
#include "cli/stage/show.h"
#include "gles/base/stopwatch.h"

#include <string.h>

struct options {
    const char *frames;
    int64_t threads;
    struct thresholds thresholds;
    struct result_options results;
    struct show_options show;
};

// A flag that would quietly do nothing is an error.
static bool check_flags(const struct options *options, struct source *const sources[2],
                        struct error *error)
{
    const struct overrides *overrides = &options->show.overrides;
    bool shapes_preset = overrides->sets.count || overrides->variables.count || overrides->audio;
    if (shapes_preset && sources[0]->kind != SOURCE_PRESET && sources[1]->kind != SOURCE_PRESET)
        return error_set(error, STATUS_BAD_INPUT,
                         "--set, --var and --audio change a preset, and neither side is one");
    for (int side = 0; side < 2; side++)
        if (sources[side]->kind == SOURCE_SUMS &&
            (options->results.diff || thresholds_loosen(&options->thresholds)))
            return error_set(error, STATUS_BAD_INPUT,
                             "%s holds checksums, and %s needs pixels; compare with the frames "
                             "that it was made from",
                             sources[side]->name, options->results.diff ? "--diff" : "a threshold");
    return true;
}

static bool compare(const struct options *options, struct source *const sources[2], int threads,
                    struct error *error)
{
    const struct result_options *results = &options->results;
    double start = seconds_now();
    struct pairing pairing;
    bool paired = pairing_start(&pairing, sources, options->frames, results->diff, error);
    struct summary summary;
    summary_start(&summary, sources, &options->thresholds);
    bool passed = paired && results_prepare(results, sources, error) &&
                  comparison_run(&pairing, results, threads, &summary, error) &&
                  results_write(results, &summary, seconds_now() - start, error) &&
                  (summary_passes(&summary) || error_set(error, STATUS_DIFFERENT, "%s", ""));
    pairing_free(&pairing);
    summary_free(&summary);
    return passed;
}

static bool run(const struct arguments *arguments, struct error *error)
{
    const struct options *options = arguments->options;
    const char **names = arguments->operands.items;
    if (strcmp(names[0], "-") == 0 && strcmp(names[1], "-") == 0)
        return error_set(error, STATUS_BAD_INPUT, "only one side can be standard input");

    struct stage *stage = stage_create(&options->show.device, options->threads);
    struct source *sources[2] = {source_open(names[0], &options->show, stage, error)};
    if (sources[0])
        sources[1] = source_open(names[1], &options->show, stage, error);
    bool passed = sources[1] && check_flags(options, sources, error) &&
                  compare(options, sources, stage->threads, error);
    source_destroy(sources[0]);
    source_destroy(sources[1]);
    stage_destroy(stage);
    return passed;
}

static const struct flag flags[] = {
    {"frames", FLAG_TEXT, offsetof(struct options, frames), .value = "LIST",
     .help = "Compare only these frames, such as 0-99,120,200-300x5, and not the lengths"},
    {"threads", FLAG_INTEGER, offsetof(struct options, threads), .value = "N", .min = 1,
     .max = THREADS_MAX, .help = "Use this many threads, in place of one for each CPU"},
    {0},
};

const struct command compare_command = {
    .name = "compare",
    .usage = "A B",
    .summary = "Check that two clips have the same frames, and explain a difference",
    .description =
        "Each side is a PNG, a pattern such as out/%04d.png, a folder of PNGs, a video, a .sums "
        "file or a preset, which is rendered as it is compared. Frames pair by number. A .sums "
        "file made with --frames checks just those frames, and the clip's length.\n\n"
        "Frames must be identical, alpha included, unless thresholds are given; then a frame "
        "passes if it meets them all. Another size or length, or a missing frame, is a "
        "difference. The exit status is 0 for a pass and 1 for a difference.",
    .examples =
        (const char *const[]){
            "motes compare scene.yaml scene.sums", "motes compare old/ new/ --report report.html",
            "motes compare frames/ clip.mp4 --min-psnr 35 --junit result.xml", NULL},
    .groups =
        (const struct flag_group[]){
            {"Options", flags, 0},
            {"Thresholds", threshold_flags, offsetof(struct options, thresholds)},
            {"Results", result_flags, offsetof(struct options, results)},
            SHOW_FLAG_GROUPS(offsetof(struct options, show)),
            {0}},
    .options_size = sizeof(struct options),
    .min_operands = 2,
    .max_operands = 2,
    .offer = OFFER_PRESET,
    .run = run,
};
