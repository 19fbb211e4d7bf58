#include "cli/preview/agenda.h"

#include <math.h>

static const double REST_SECONDS = 0.35; // on one frame, before it is drawn in full
static const double SILENT_SECONDS = 45; // after which a page has gone
// Abandoning a frame costs its renderer, and all the steps that it has taken.
static const double PATIENT_SECONDS = 0.5;

struct agenda agenda_create(size_t cache_bytes)
{
    return (struct agenda){{[QUALITY_DRAFT] = frame_cache_create(cache_bytes / 8 * 7),
                            [QUALITY_FULL] = frame_cache_create(cache_bytes / 8)},
                           .crowded_at = -1};
}

void agenda_release(struct agenda *agenda)
{
    for (int i = 0; i < QUALITY_COUNT; i++)
        frame_cache_release(&agenda->caches[i]);
}

void agenda_restart(struct agenda *agenda, int64_t frame_count, double now)
{
    for (int i = 0; i < QUALITY_COUNT; i++)
        frame_cache_clear(&agenda->caches[i]);
    agenda->frame_count = frame_count;
    agenda->restarted = now;
    agenda->has_failure = false;
    agenda->crowded_at = -1;
}

// And any that have gone silent.
static void dismiss(struct agenda *agenda, int64_t tab, double now)
{
    int count = 0;
    for (int i = 0; i < agenda->viewer_count; i++)
        if (agenda->viewers[i].tab != tab && now - agenda->viewers[i].heard < SILENT_SECONDS)
            agenda->viewers[count++] = agenda->viewers[i];
    agenda->viewer_count = count;
}

void agenda_move(struct agenda *agenda, struct viewer viewer)
{
    dismiss(agenda, viewer.tab, viewer.heard);
    if (viewer.frame < 0)
        return;
    agenda->viewer_count = MIN(agenda->viewer_count + 1, AGENDA_MAX_VIEWERS);
    memmove(agenda->viewers + 1, agenda->viewers, (agenda->viewer_count - 1) * sizeof viewer);
    agenda->viewers[0] = viewer;
}

bool agenda_hear(struct agenda *agenda, int64_t tab, double now)
{
    for (int i = 0; i < agenda->viewer_count; i++) {
        if (agenda->viewers[i].tab == tab) {
            agenda->viewers[i].heard = now;
            return true;
        }
    }
    return false;
}

int64_t agenda_playhead(const struct agenda *agenda, int64_t frame_count)
{
    return agenda->viewer_count ? MIN(agenda->viewers[0].frame, frame_count - 1) : 0;
}

static int64_t frame_of(const struct agenda *agenda, int viewer)
{
    return MIN(agenda->viewers[viewer].frame, agenda->frame_count - 1);
}

// The frame of a viewer that has nothing to show, or -1.
static int64_t find_awaited(const struct agenda *agenda)
{
    for (int i = 0; i < agenda->viewer_count; i++)
        if (!frame_cache_find(&agenda->caches[QUALITY_DRAFT], frame_of(agenda, i)))
            return frame_of(agenda, i);
    return -1;
}

static int64_t find_rested(const struct agenda *agenda, double now, double *wake)
{
    for (int i = 0; i < agenda->viewer_count; i++) {
        int64_t number = frame_of(agenda, i);
        if (agenda->viewers[i].moving || frame_cache_find(&agenda->caches[QUALITY_FULL], number) ||
            g_bytes_get_size(frame_cache_find(&agenda->caches[QUALITY_DRAFT], number)) == 0)
            continue;
        double due = fmax(agenda->viewers[i].moved, agenda->restarted) + REST_SECONDS;
        if (due <= now)
            return number;
        *wake = fmin(*wake, due);
    }
    return -1;
}

static int64_t find_gap(const struct agenda *agenda)
{
    int64_t playhead = agenda_playhead(agenda, agenda->frame_count);
    return agenda->has_failure || agenda->crowded_at == playhead
               ? -1
               : frame_cache_first_gap(&agenda->caches[QUALITY_DRAFT], playhead,
                                       agenda->frame_count);
}

bool agenda_next(struct agenda *agenda, double now, struct task *task, double *wake)
{
    *wake = INFINITY;
    dismiss(agenda, -1, now);
    if (agenda->viewer_count == 0 || agenda->frame_count == 0)
        return false;
    *task = (struct task){QUALITY_DRAFT, find_awaited(agenda)};
    if (task->number < 0 && agenda->viewers[0].moving)
        task->number = find_gap(agenda);
    if (task->number < 0)
        *task = (struct task){QUALITY_FULL, find_rested(agenda, now, wake)};
    if (task->number < 0)
        *task = (struct task){QUALITY_DRAFT, find_gap(agenda)};
    return task->number >= 0;
}

bool agenda_is_stale(const struct agenda *agenda, struct task task, double seconds)
{
    bool is_watched = false;
    for (int i = 0; i < agenda->viewer_count; i++)
        is_watched |= frame_of(agenda, i) == task.number &&
                      (task.quality == QUALITY_DRAFT || !agenda->viewers[i].moving);
    bool keeps_waiting = find_awaited(agenda) >= 0;
    return task.quality == QUALITY_FULL ? !is_watched || keeps_waiting
                                        : !is_watched && keeps_waiting && seconds > PATIENT_SECONDS;
}

void agenda_finish(struct agenda *agenda, struct task task, GBytes *file)
{
    int64_t watched[AGENDA_MAX_VIEWERS], playhead = agenda_playhead(agenda, agenda->frame_count);
    for (int i = 0; i < agenda->viewer_count; i++)
        watched[i] = frame_of(agenda, i);
    struct frame_cache *cache = &agenda->caches[task.quality];
    bool was_next = task.quality == QUALITY_DRAFT && task.number == find_gap(agenda);
    frame_cache_add(cache, task.number, file, playhead, watched, agenda->viewer_count);
    if (was_next && !frame_cache_find(cache, task.number))
        agenda->crowded_at = playhead;
    agenda->has_failure |= g_bytes_get_size(file) == 0;
}
