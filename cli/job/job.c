#include "cli/job/job.h"

#include "cli/base/overwrite.h"
#include "cli/base/warning.h"
#include "cli/job/clashes.h"
#include "cli/job/joined.h"
#include "cli/stage/assets_check.h"
#include "cli/stage/input_digests.h"
#include "cli/stage/scene_assets.h"
#include "gles/base/parallel.h"
#include "gles/base/stopwatch.h"

#include <glib.h>
#include <inttypes.h>

static struct clip describe_clip(const struct job *job, const struct job_request *request)
{
    const struct preset *preset = job->show->preset;
    const struct scene *scene = &preset->scene;
    return (struct clip){
        .width = scene->width,
        .height = scene->height,
        .fps = scene->fps,
        .frame_count = scene->frame_count,
        .transparent = scene_is_transparent(scene),
        .frames = job->frames,
        .shard = request->shard,
        .sound = preset->audio,
        .encoder = job->options->encoder,
        .draft = job->options->drawing.draft,
        .threads = request->threads,
        .identity = job->identity.clip,
        .preset_digest = preset->digest,
    };
}

static bool add_destinations(struct job *job, const struct job_request *request,
                             struct error *error)
{
    int count = request->names->count;
    job->destinations = g_new0(struct destination, count);
    job->destination_count = count;
    struct output **outputs = g_new0(struct output *, count + 1);
    bool made = count == 0 || outputs_create(request->names->items, request->shapes, count,
                                             &job->clip, outputs, error);
    for (int i = 0; made && i < count; i++) {
        struct destination *destination = &job->destinations[i];
        destination->name = g_strdup(request->names->items[i]);
        destination->output = outputs[i];
        destination->traits = output_traits(outputs[i]);
        // A run is often resumed without having been told that it might be. But one file alone
        // is not worth a second beside it.
        bool many = destination->traits.sequence && frame_list_count(job->frames) > 1;
        destination->recorded = strcmp(destination->name, "-") != 0 &&
                                !destination->traits.segmented &&
                                (many || job->options->resume || request->always_recorded);
    }
    g_free(outputs);
    return made;
}

static bool check_destinations(const struct job *job, struct error *error)
{
    const struct preset *preset = job->show->preset;
    bool heard = preset->timed_by_audio || listener_was_asked(preset->listener);
    for (int i = 0; i < job->destination_count; i++) {
        const struct destination *destination = &job->destinations[i];
        heard |= destination->traits.has_sound;
        for (int j = 0; j < preset->input_count; j++)
            if (output_replaces(destination->output, preset->inputs[j]))
                return overwrite_refuse(destination->name, preset->inputs[j], error);
    }
    if (job->options->overrides.audio && !heard)
        return error_set(error, STATUS_BAD_INPUT,
                         "--audio: no output can carry sound; add an .mp4, .mov, .webm or .mkv");
    const char *stats = job->options->stats_path;
    return clashes_check(job, error) &&
           (!stats || overwrite_check(stats, preset->inputs, preset->input_count, error));
}

static bool set_up(struct job *job, const struct job_request *request, struct error *error)
{
    job->frames =
        frame_list_parse(job->options->frames, job->show->preset->scene.frame_count, error);
    if (!job->frames)
        return false;
    shard_part(request->shard, frame_list_count(job->frames), &job->first, &job->count);
    job->clip = describe_clip(job, request);
    return add_destinations(job, request, error) && check_destinations(job, error);
}

struct job *job_create(struct preset *preset, const struct job_request *request,
                       struct error *error)
{
    struct job *job = g_new0(struct job, 1);
    job->options = request->options;
    job->show = show_create(request->stage, preset, &job->options->drawing, error);
    if (job->show && set_up(job, request, error))
        return job;
    job_destroy(job);
    return NULL;
}

void job_destroy(struct job *job)
{
    if (!job)
        return;
    for (int i = 0; i < job->destination_count; i++) {
        g_clear_pointer(&job->destinations[i].output, output_destroy);
        g_free(job->destinations[i].kept_frames);
        g_free(job->destinations[i].name);
    }
    g_free(job->destinations);
    g_free(job->inputs);
    frame_list_destroy(job->frames);
    show_destroy(job->show);
    g_free(job);
}

bool job_check(struct job *job, struct error *error)
{
    struct picture_cache *cache = job->show->stage->cache;
    for (int i = 0; i < job->destination_count && !job->inputs; i++)
        if (job->destinations[i].traits.needs_digests) {
            job->inputs = input_digests_compute(cache, job->show->preset, job->clip.threads, error);
            if (!job->inputs)
                return false;
            job->clip.inputs = job->inputs;
            job->clip.input_count = input_digests_count(job->show->preset);
        }
    int64_t least, greatest;
    frame_list_bounds(job->frames, job->first, job->count, &least, &greatest);
    return job->count == 0 || assets_check(cache, job->show->preset, least, greatest, error);
}

bool job_identify(struct job *job, struct error *error)
{
    bool needed = false;
    for (int i = 0; i < job->destination_count; i++)
        needed |= job->destinations[i].recorded || job->destinations[i].traits.segmented ||
                  output_files(job->destinations[i].output)->digits;
    return !needed || *job->identity.clip ||
           identity_compute(&job->identity, job->options, job->show->preset, &job->clip,
                            job->show->stage, error);
}

char *job_origin(const struct job *job, const struct destination *destination, int64_t number)
{
    if (destination->traits.sequence)
        return g_strdup_printf("%s@%" PRId64, job->identity.pixels, number);
    return g_strdup(job->identity.clip);
}

// An input that the output may hold other than as the identity describes it, or NULL. A segment's
// sound is added, and checked, by the join.
static const char *changed_input(const struct job *job, const struct destination *destination)
{
    const char *sound = job->clip.sound.path;
    if (sound && destination->traits.has_sound && !destination->traits.segmented &&
        input_watch_has_changed(job->show->stage->watch, sound))
        return sound;
    return job->show->assets ? assets_changed_file(job->show->assets) : NULL;
}

bool job_check_segment(const struct job *job, const struct destination *destination,
                       struct error *error)
{
    const char *changed = destination->traits.segmented ? changed_input(job, destination) : NULL;
    return !changed || error_set(error, STATUS_BAD_INPUT,
                                 "%s changed during the render, so this shard might not match the "
                                 "others; render it again",
                                 changed);
}

bool job_record(const struct job *job, const struct destination *destination, int64_t number,
                struct error *error)
{
    if (!destination->recorded)
        return true;
    const char *changed = changed_input(job, destination);
    if (changed) {
        warn("%s changed during the run, so --resume won't keep what is made from it now", changed);
        return true;
    }
    g_autofree char *path = output_path(destination->output, number);
    g_autofree char *origin = job_origin(job, destination, number);
    return ledger_record(path, origin, error);
}

struct search {
    const struct job *job;
    struct destination *destination;
    struct ledger *ledger;
};

static bool is_kept(const struct search *search, int64_t number)
{
    g_autofree char *path = output_path(search->destination->output, number);
    g_autofree char *origin = job_origin(search->job, search->destination, number);
    return ledger_vouches(search->ledger, path, origin);
}

static void find_kept_frames(void *context, size_t begin, size_t end)
{
    const struct search *search = context;
    for (size_t i = begin; i < end; i++)
        search->destination->kept_frames[i] =
            is_kept(search, job_frame_number(search->job, (int64_t)i));
}

void job_resume(struct job *job, struct ledger *ledger, int threads)
{
    for (int i = 0; i < job->destination_count; i++) {
        struct destination *destination = &job->destinations[i];
        struct search search = {job, destination, ledger};
        if (destination->traits.segmented) {
            g_autofree char *path = output_path(destination->output, 0);
            destination->complete =
                (!joined_supersedes(ledger, destination->name, path, job->identity.clip) &&
                 output_segment_is_complete(destination->output)) ||
                joined_is_current(ledger, destination->name, job->identity.clip);
        } else if (destination->traits.sequence) {
            destination->kept_frames = g_new0(bool, job->count + 1);
            parallel_for(threads, job->count, 16, find_kept_frames, &search);
            destination->complete = !memchr(destination->kept_frames, false, job->count);
        } else {
            destination->complete = destination->recorded && is_kept(&search, 0);
        }
    }
}

bool job_load(struct job *job, struct error *error)
{
    int64_t first = 0, last = job->count - 1;
    while (first <= last && !job_needs_frame(job, first))
        first++;
    while (first < last && !job_needs_frame(job, last))
        last--;
    if (first > last)
        return true;
    double start = seconds_now();
    bool loaded =
        show_load(job->show, job_frame_number(job, first), job_frame_number(job, last), error);
    job->load_seconds = seconds_now() - start;
    return loaded;
}

int64_t job_frame_number(const struct job *job, int64_t index)
{
    return frame_list_at(job->frames, job->first + index);
}

bool destination_needs_frame(const struct destination *destination, int64_t index)
{
    return !destination->complete && !(destination->kept_frames && destination->kept_frames[index]);
}

bool job_needs_frame(const struct job *job, int64_t index)
{
    for (int i = 0; i < job->destination_count; i++)
        if (destination_needs_frame(&job->destinations[i], index))
            return true;
    return job->destination_count == 0;
}

int64_t job_frames_needed(const struct job *job)
{
    if (!job->options->resume)
        return job->count;
    int64_t needed = 0;
    for (int64_t i = 0; i < job->count; i++)
        needed += job_needs_frame(job, i);
    return needed;
}
