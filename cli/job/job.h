// One preset on its way to its outputs: a render, or a row of a batch. Nothing here needs a device.
#pragma once

#include "cli/job/identity.h"
#include "cli/job/ledger.h"
#include "cli/stage/show.h"

struct destination {
    char *name; // as given
    struct output *output;
    struct output_traits traits;
    bool recorded;     // its files get resume records
    bool complete;     // an earlier run left nothing to do
    bool *kept_frames; // for a sequence that resumes, by index; else NULL
};

struct job {
    const struct job_options *options;
    struct show *show;
    struct frame_list *frames;
    int64_t first, count; // the shard's part of the list; a frame's index counts from `first`
    struct clip clip;
    struct identity identity; // empty until job_identify
    struct sums_input *inputs;
    struct destination *destinations;
    int destination_count;
    double load_seconds;
};

struct job_request {
    struct stage *stage;
    const struct job_options *options; // borrowed for the job's life
    const struct words *names;
    struct shard shard; // of frames
    int threads;
    bool always_recorded;
    const char *const *shapes; // of the names, for pattern_parse_shaped; or NULL
};

// Takes over the preset, even on failure. Makes the checks that are quick, and writes nothing.
struct job *job_create(struct preset *preset, const struct job_request *request,
                       struct error *error);
void job_destroy(struct job *job);

// Decodes the pictures that the job's frames show.
bool job_check(struct job *job, struct error *error);

// Works out the identity, if an output needs it and it isn't yet known.
bool job_identify(struct job *job, struct error *error);

// Finds what earlier runs completed. Needs the identity.
void job_resume(struct job *job, struct ledger *ledger, int threads);

// Pairs the cells for the first frame that is needed, which can take seconds.
bool job_load(struct job *job, struct error *error);

int64_t job_frame_number(const struct job *job, int64_t index);
bool destination_needs_frame(const struct destination *destination, int64_t index);
bool job_needs_frame(const struct job *job, int64_t index);
int64_t job_frames_needed(const struct job *job);

// What the record of the file that holds this frame says it was made from. Free it with g_free.
char *job_origin(const struct job *job, const struct destination *destination, int64_t number);

// Fails if the output is a segment, which carries the identity, and that has ceased to be true.
bool job_check_segment(const struct job *job, const struct destination *destination,
                       struct error *error);

// Makes the resume record, if it is to have one, for the finished file that holds this frame.
bool job_record(const struct job *job, const struct destination *destination, int64_t number,
                struct error *error);
