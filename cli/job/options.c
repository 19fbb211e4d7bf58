#include "cli/job/options.h"

#include "cli/base/threads.h"

#define FIELD(name) offsetof(struct job_options, name)

static bool parse_shard(const char *text, void *field, struct error *error)
{
    return shard_parse(text, field, error);
}

const struct flag clip_flags[] = {
    {"frames", FLAG_TEXT, FIELD(frames), .value = "LIST",
     .help = "Render only these frames, counted from 0, such as 0-99,120,200-300x5. Ranges are "
             "inclusive, x5 takes every fifth, and 100- runs to the end"},
    {0},
};

const struct flag running_flags[] = {
    {"resume", FLAG_SWITCH, FIELD(resume),
     .help = "Keep each file that is complete and was made from the same preset, inputs and "
             "settings"},
    {"shard", FLAG_CUSTOM, FIELD(shard), .value = "K/N", .parse = parse_shard,
     .help = "Do only the Kth of N contiguous parts, with K from 1"},
    {"threads", FLAG_INTEGER, FIELD(threads), .value = "N", .min = 1, .max = THREADS_MAX,
     .help = "Decode and encode on this many threads, in place of one for each CPU that the job "
             "may use"},
    {"quiet", FLAG_SWITCH, FIELD(quiet), .letter = 'q',
     .help = "Print no progress; the device's name, warnings and errors still appear"},
    {"stats", FLAG_SWITCH, FIELD(stats), .help = "Print where the time and memory went"},
    {"stats-json", FLAG_TEXT, FIELD(stats_path), .value = "FILE", .offer = OFFER_FILE,
     .help = "Write the same figures as JSON; - is standard output"},
    {0},
};
