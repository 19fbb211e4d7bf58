#include "cli/base/interrupt.h"
#include "cli/command/command.h"
#include "cli/job/joined.h"
#include "cli/output/container.h"
#include "cli/output/splice.h"

#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <unistd.h>

struct options {
    const char *audio;
    bool clean, quiet;
};

static bool check_track(const struct segment *segment, struct error *error)
{
    char digest[SUMS_DIGEST_SIZE];
    if (!segment_digest_sound(segment->sound.path, digest, error))
        return error_prefix(error, "name the sound with --audio FILE, since ");
    return g_str_equal(digest, segment->sound_digest) ||
           error_set(error, STATUS_BAD_INPUT,
                     "%s has changed since the shards were rendered; to use it as it is now, name "
                     "it with --audio",
                     segment->sound.path);
}

static bool remove_segments(const struct segment_set *set, struct error *error)
{
    for (int i = 0; i < set->count; i++) {
        g_autofree char *path = segment_set_path(set, i);
        if (unlink(path) != 0)
            return error_set(error, STATUS_OUTPUT, "%s is joined, but %s can't be removed: %s",
                             set->output, path, strerror(errno));
    }
    return true;
}

// What --clean left of another render must not replace the video when its join is run again.
static bool check_wanted(struct ledger *ledger, const struct segment_set *set, struct error *error)
{
    g_autofree char *path = segment_set_path(set, 0);
    return !joined_supersedes(ledger, set->output, path, set->segments[0].identity) ||
           error_set(error, STATUS_BAD_INPUT,
                     "%s is already joined, and %s.segment-*-of-%d are an older, "
                     "different video; remove them, or remove %s to join them",
                     set->output, set->output, set->count, set->output);
}

static bool join(const struct segment_set *set, const struct options *options, struct error *error)
{
    const struct segment *first = &set->segments[0];
    if (!options->audio && first->sound.path && !check_track(first, error))
        return false;
    const char *track = options->audio ? options->audio : first->sound.path;
    if (track && staged_replaces(set->output, track))
        return error_set(error, STATUS_BAD_INPUT, "%s would overwrite its own sound", set->output);
    interrupt_defer();
    if (!splice_segments(set, track, error))
        return false;
    if (!options->quiet)
        fprintf(stderr, "Joined %" PRId64 " frames of %d shards into %s\n", first->total,
                set->count, set->output);
    return !options->clean ||
           ((options->audio || joined_record(set->output, first->identity, error)) &&
            remove_segments(set, error));
}

// As when a join is requeued, or a finished job is sent again.
static bool leave_joined(const char *output, const struct options *options, struct error *error)
{
    if (options->audio)
        return error_set(error, STATUS_BAD_INPUT,
                         "%s is already joined, and its segments are gone; to give it other sound, "
                         "render its shards again without --resume",
                         output);
    if (!options->quiet)
        fprintf(stderr, "%s is already joined\n", output);
    return !options->clean || joined_clean(output, error);
}

static bool run(const struct arguments *arguments, struct error *error)
{
    const char *output = arguments->operands.items[0];
    if (!container_for(output))
        return error_set(error, STATUS_BAD_INPUT,
                         "%s: give the name that the shards had after -o, which ends in .mp4, "
                         ".mov, .webm or .mkv; a sequence needs no joining",
                         output);
    const struct options *options = arguments->options;
    struct ledger *ledger = ledger_create();
    struct segment_set set;
    bool joined =
        segment_set_find(&set, output, error)
            ? check_wanted(ledger, &set, error) && join(&set, options, error)
            : joined_is_current(ledger, output, NULL) && leave_joined(output, options, error);
    segment_set_free(&set);
    ledger_destroy(ledger);
    return joined;
}

static const struct flag flags[] = {
    {"audio", FLAG_TEXT, offsetof(struct options, audio), .value = "FILE", .offer = OFFER_FILE,
     .help = "The sound, in place of any that the shards were given"},
    {"clean", FLAG_SWITCH, offsetof(struct options, clean),
     .help = "Remove the segments once the video is written"},
    {"quiet", FLAG_SWITCH, offsetof(struct options, quiet), .letter = 'q',
     .help = "Print nothing but errors"},
    {0},
};

const struct command join_command = {
    .name = "join",
    .usage = "OUTPUT",
    .summary = "Join the segments that shards wrote into one video",
    .description =
        "Each `render -o OUTPUT --shard K/N` of a video writes a segment, OUTPUT.segment-K-of-N. "
        "This copies them into OUTPUT without encoding them again, gives each frame the time that "
        "its number calls for, and adds the sound. It needs no GPU.\n\n"
        "If any segment is missing, damaged, or made from another preset, input or setting, it "
        "names them and writes nothing.",
    .examples = (const char *const[]){"motes join film.mp4", "motes join film.mov --clean", NULL},
    .groups = (const struct flag_group[]){{"Options", flags, 0}, {0}},
    .options_size = sizeof(struct options),
    .min_operands = 1,
    .max_operands = 1,
    .offer = OFFER_FILE,
    .run = run,
};
