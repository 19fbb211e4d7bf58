#include "cli/preview/desk.h"

#include "cli/preview/page_choices.h"
#include "gles/base/stopwatch.h"

#include <math.h>
#include <pthread.h>

enum { MOST_WARNINGS = 20 };

struct desk {
    pthread_mutex_t lock;
    pthread_cond_t news, work; // for pages, and for the painter
    int64_t serial;            // of the report

    cJSON *name, *choices, *variables, *warnings;
    cJSON *clip, *mistake; // or NULL
    struct tune tune;
    struct agenda agenda;
    double progress; // of the frame in hand
    bool outdated, reading, can_paint, closed;
};

struct desk *desk_create(const char *name, size_t cache_bytes)
{
    struct desk *desk = g_new(struct desk, 1);
    *desk = (struct desk){PTHREAD_MUTEX_INITIALIZER,
                          PTHREAD_COND_INITIALIZER,
                          PTHREAD_COND_INITIALIZER,
                          .serial = 1,
                          .name = json_of_text(name),
                          .choices = choices_create(),
                          .variables = cJSON_CreateArray(),
                          .warnings = cJSON_CreateArray(),
                          .agenda = agenda_create(cache_bytes)};
    return desk;
}

void desk_destroy(struct desk *desk)
{
    cJSON *parts[] = {desk->name,     desk->choices, desk->variables,
                      desk->warnings, desk->clip,    desk->mistake};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        cJSON_Delete(parts[i]);
    tune_release(&desk->tune);
    agenda_release(&desk->agenda);
    g_free(desk);
}

static void lock(struct desk *desk)
{
    pthread_mutex_lock(&desk->lock);
}

static void unlock(struct desk *desk)
{
    pthread_mutex_unlock(&desk->lock);
}

static void unlock_with_news(struct desk *desk)
{
    desk->serial++;
    pthread_cond_broadcast(&desk->news);
    unlock(desk);
}

static void wait_until(struct desk *desk, pthread_cond_t *condition, double time)
{
    time = fmin(time, seconds_now() + 3600);
    struct timespec until = {(time_t)time, (long)((time - floor(time)) * 1e9)};
    pthread_cond_clockwait(condition, &desk->lock, CLOCK_MONOTONIC, &until);
}

static void replace(cJSON **part, cJSON *with)
{
    cJSON_Delete(*part);
    *part = with;
}

static void add_part(cJSON *report, const char *key, const cJSON *part)
{
    cJSON_AddItemToObject(report, key, part ? cJSON_Duplicate(part, true) : cJSON_CreateNull());
}

char *desk_report(struct desk *desk, int64_t tab, int64_t after)
{
    lock(desk);
    double deadline = seconds_now() + DESK_WAIT_SECONDS;
    while (desk->serial == after && !desk->closed && seconds_now() < deadline)
        wait_until(desk, &desk->news, deadline);
    cJSON *report = cJSON_CreateObject();
    cJSON_AddNumberToObject(report, "serial", (double)desk->serial);
    cJSON_AddBoolToObject(report, "known", agenda_hear(&desk->agenda, tab, seconds_now()));
    cJSON_AddBoolToObject(report, "reading", desk->outdated || desk->reading);
    cJSON_AddNumberToObject(report, "progress", desk->progress);
    add_part(report, "name", desk->name);
    add_part(report, "clip", desk->clip);
    add_part(report, "mistake", desk->mistake);
    add_part(report, "warnings", desk->warnings);
    add_part(report, "variables", desk->variables);
    add_part(report, "choices", desk->choices);
    cJSON_AddItemToObject(report, "draft", frame_cache_runs(&desk->agenda.caches[QUALITY_DRAFT]));
    cJSON_AddItemToObject(report, "full", frame_cache_runs(&desk->agenda.caches[QUALITY_FULL]));
    unlock(desk);
    char *text = cJSON_PrintUnformatted(report);
    cJSON_Delete(report);
    return text;
}

void desk_move(struct desk *desk, int64_t tab, int64_t frame, bool moving)
{
    double now = seconds_now();
    lock(desk);
    agenda_move(&desk->agenda, (struct viewer){tab, frame, moving, now, now});
    pthread_cond_signal(&desk->work);
    unlock(desk);
}

// Each item's first member is its name.
static bool lists(const cJSON *list, const char *name)
{
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next)
        if (strcmp(item->child->valuestring, name) == 0)
            return true;
    return false;
}

bool desk_choose(struct desk *desk, const char *group, const char *name, cJSON *value)
{
    lock(desk);
    bool is_known = strcmp(group, "frame") == 0 ||
                    lists(strcmp(group, "variables") == 0
                              ? desk->variables
                              : cJSON_GetObjectItemCaseSensitive(desk->clip, "layers"),
                          name);
    if (is_known) {
        choices_set(desk->choices, group, name, value);
        desk->outdated = true;
        pthread_cond_signal(&desk->work);
    } else {
        cJSON_Delete(value);
    }
    unlock_with_news(desk);
    return is_known;
}

static bool has_look(const struct desk *desk, const char *look)
{
    return desk->clip &&
           strcmp(cJSON_GetObjectItemCaseSensitive(desk->clip, "look")->valuestring, look) == 0;
}

GBytes *desk_frame(struct desk *desk, const char *look, struct task task)
{
    lock(desk);
    GBytes *file = has_look(desk, look)
                       ? frame_cache_find(&desk->agenda.caches[task.quality], task.number)
                       : NULL;
    file = file && g_bytes_get_size(file) ? g_bytes_ref(file) : NULL;
    unlock(desk);
    return file;
}

struct tune desk_tune(struct desk *desk)
{
    lock(desk);
    struct tune tune = tune_copy(&desk->tune);
    unlock(desk);
    return tune;
}

void desk_outdate(struct desk *desk)
{
    lock(desk);
    desk->outdated = true;
    pthread_cond_signal(&desk->work);
    unlock_with_news(desk);
}

bool desk_await_task(struct desk *desk, struct task *task)
{
    lock(desk);
    double wake = INFINITY;
    while (!desk->outdated &&
           !(desk->can_paint && agenda_next(&desk->agenda, seconds_now(), task, &wake)))
        wait_until(desk, &desk->work, wake);
    bool has_task = !desk->outdated;
    unlock(desk);
    return has_task;
}

bool desk_is_stale(struct desk *desk, struct task task, double seconds)
{
    lock(desk);
    bool is_stale = desk->outdated || agenda_is_stale(&desk->agenda, task, seconds);
    unlock(desk);
    return is_stale;
}

void desk_note_progress(struct desk *desk, double share)
{
    lock(desk);
    desk->progress = fmax(desk->progress, share);
    unlock_with_news(desk);
}

void desk_finish_task(struct desk *desk, struct task task, GBytes *file, cJSON *mistake)
{
    lock(desk);
    if (file)
        agenda_finish(&desk->agenda, task, file);
    // A mistake in the preset is the newer one, and the one to mend first.
    if (desk->mistake || desk->outdated)
        cJSON_Delete(mistake);
    else
        desk->mistake = mistake;
    desk->progress = 0;
    unlock_with_news(desk);
}

cJSON *desk_start_reading(struct desk *desk)
{
    lock(desk);
    desk->outdated = false;
    desk->reading = true;
    replace(&desk->warnings, cJSON_CreateArray());
    cJSON *choices = cJSON_Duplicate(desk->choices, true);
    unlock(desk);
    return choices;
}

int64_t desk_playhead(struct desk *desk, int64_t frame_count)
{
    lock(desk);
    int64_t playhead = agenda_playhead(&desk->agenda, frame_count);
    unlock(desk);
    return playhead;
}

void desk_finish_reading(struct desk *desk, const struct edition *edition, cJSON *variables,
                         cJSON *mistake, bool can_paint)
{
    lock(desk);
    if (edition) {
        if (!has_look(desk, edition->look) || desk->agenda.has_failure)
            agenda_restart(&desk->agenda, edition->shows[QUALITY_FULL]->preset->scene.frame_count,
                           seconds_now());
        replace(&desk->clip, cJSON_Duplicate(edition->clip, true));
        tune_release(&desk->tune);
        desk->tune = tune_copy(&edition->tune);
    }
    // A preset that isn't even YAML still has the fields that it had.
    if (edition || variables->child)
        replace(&desk->variables, variables);
    else
        cJSON_Delete(variables);
    replace(&desk->mistake, mistake);
    desk->reading = false;
    desk->can_paint = can_paint;
    unlock_with_news(desk);
}

void desk_warn(struct desk *desk, const char *text)
{
    cJSON *warning = json_of_text(text);
    lock(desk);
    bool is_new = cJSON_GetArraySize(desk->warnings) < MOST_WARNINGS;
    for (const cJSON *known = desk->warnings->child; known; known = known->next)
        is_new &= strcmp(known->valuestring, warning->valuestring) != 0;
    if (is_new)
        cJSON_AddItemToArray(desk->warnings, warning);
    else
        cJSON_Delete(warning);
    unlock_with_news(desk);
}

void desk_close(struct desk *desk)
{
    lock(desk);
    desk->closed = true;
    unlock_with_news(desk);
}
