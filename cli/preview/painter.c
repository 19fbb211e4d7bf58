#include "cli/preview/painter.h"

#include "cli/preview/mistake.h"
#include "cli/preview/snapshot.h"
#include "gles/base/stopwatch.h"

struct painter {
    const char *argument;
    const struct overrides *overrides;
    struct stage *stage;
    struct desk *desk;
    struct lookout *lookout;
    bool is_piped; // so it can be read only once
    struct preset_source *source;
    struct edition *edition; // the last good one, or NULL

    struct task task; // in hand
    double started;
};

static void raise_alarm(void *desk)
{
    desk_outdate(desk);
}

struct painter *painter_create(const char *argument, const struct overrides *overrides,
                               struct stage *stage, struct desk *desk, struct error *error)
{
    struct painter *painter = g_new(struct painter, 1);
    *painter = (struct painter){argument, overrides, stage, desk,
                                .source = preset_source_read(argument, error)};
    if (painter->source &&
        ((painter->lookout = lookout_create(raise_alarm, desk)) || error_out_of_memory(error))) {
        const char *path = painter->source->path;
        painter->is_piped =
            path ? !g_file_test(path, G_FILE_TEST_IS_REGULAR) : strcmp(argument, "-") == 0;
        return painter;
    }
    painter_destroy(painter);
    return NULL;
}

void painter_destroy(struct painter *painter)
{
    if (!painter)
        return;
    lookout_destroy(painter->lookout);
    edition_destroy(painter->edition);
    preset_source_destroy(painter->source);
    g_free(painter);
}

static bool read_source(struct painter *painter, struct error *error)
{
    lookout_clear(painter->lookout);
    if (painter->is_piped)
        return true;
    lookout_add(painter->lookout, painter->argument);
    preset_source_destroy(painter->source);
    painter->source = preset_source_read(painter->argument, error);
    return painter->source;
}

static void pulse(void *user, double share)
{
    desk_note_progress(((struct painter *)user)->desk, share);
}

static bool abandons(void *user)
{
    const struct painter *painter = user;
    return desk_is_stale(painter->desk, painter->task, seconds_now() - painter->started);
}

static bool check_tune(const struct tune *tune, const struct edition *last, struct error *error)
{
    if (!tune->track.path || (last && strcmp(last->tune.id, tune->id) == 0))
        return true;
    struct audio *audio = audio_open(&tune->track, tune->length, error);
    bool opened = audio;
    audio_close(audio);
    return opened;
}

// Takes over the edition. The last one goes first, since the stage may have forgotten its pictures.
static bool put_on_stage(struct painter *painter, struct edition *edition, struct error *error)
{
    edition_destroy(painter->edition);
    painter->edition = edition;
    stage_refresh(painter->stage);
    for (int i = 0; i < QUALITY_COUNT; i++) {
        edition->shows[i]->options.pulse = pulse;
        edition->shows[i]->options.abandons = abandons;
        edition->shows[i]->options.pulse_user = painter;
    }
    struct show *draft = edition->shows[QUALITY_DRAFT];
    int64_t playhead = desk_playhead(painter->desk, draft->preset->scene.frame_count);
    if (show_start_checked(draft, playhead, playhead, error))
        return true;
    g_clear_pointer(&painter->edition, edition_destroy);
    return false;
}

bool painter_read(struct painter *painter, struct error *error)
{
    cJSON *choices = desk_start_reading(painter->desk), *variables = cJSON_CreateArray();
    struct edition *edition = NULL;
    if (read_source(painter, error))
        edition = edition_load(
            &(struct edition_request){painter->argument, painter->source, painter->overrides,
                                      choices, painter->stage, painter->lookout, variables},
            error);
    if (edition && !check_tune(&edition->tune, painter->edition, error))
        g_clear_pointer(&edition, edition_destroy);
    bool read = edition && put_on_stage(painter, edition, error);
    if (!read)
        lookout_widen(painter->lookout);
    desk_finish_reading(painter->desk, read ? edition : NULL, variables,
                        read ? NULL : mistake_describe(error, painter->source),
                        painter->edition != NULL);
    cJSON_Delete(choices);
    return read;
}

static GBytes *draw(struct show *show, struct task task, struct error *error)
{
    const struct frame *frame =
        show->renderer || show_start(show, error) ? show_frame(show, task.number, -1, error) : NULL;
    if (frame)
        return snapshot_encode(frame, task.quality, scene_is_transparent(&show->preset->scene),
                               error);
    show_stop(show);
    return NULL;
}

static bool paint(struct painter *painter, struct error *error)
{
    painter->started = seconds_now();
    g_autoptr(GBytes) file =
        draw(painter->edition->shows[painter->task.quality], painter->task, error);
    bool failed = !file && *error->message;
    if (failed)
        file = g_bytes_new(NULL, 0);
    desk_finish_task(painter->desk, painter->task, file,
                     failed ? mistake_describe(error, painter->source) : NULL);
    return !failed;
}

// A device that has run out of memory, or been reset, is of no more use as it is.
static bool reopen_device(struct painter *painter, struct error *error)
{
    for (int i = 0; painter->edition && i < QUALITY_COUNT; i++)
        show_stop(painter->edition->shows[i]);
    stage_close(painter->stage);
    return stage_open(painter->stage, NULL, NULL, error);
}

bool painter_work(struct painter *painter, struct error *error)
{
    bool done = desk_await_task(painter->desk, &painter->task) ? paint(painter, error)
                                                               : painter_read(painter, error);
    return done || error->status != STATUS_DEVICE || reopen_device(painter, error);
}
