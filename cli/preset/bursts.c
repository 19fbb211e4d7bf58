// An emitter whose "start" is a list of times, the beats or the onsets.
#include "cli/base/suggest.h"
#include "cli/preset/reader.h"

#include <math.h>

bool start_is_bursts(const struct node *start)
{
    return start && (start->kind == NODE_LIST || (start->text && g_ascii_isalpha(*start->text)));
}

static int compare_times(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static bool read_list(struct reader *reader, const struct node *list, struct bursts *bursts)
{
    static const struct key time_key = {"start", KEY_NUMBER, .size = sizeof(double), ANY_TIME};
    if (!list->count)
        return reader_fail(reader, list, "the list has no times");
    bursts->source = BURSTS_LISTED;
    bursts->times = arena_allocate(reader->arena, list->count * sizeof *bursts->times);
    for (const struct node *item = list->first; item; item = item->next) {
        if (!field_read(reader, &time_key, item, &bursts->times[bursts->count++]))
            return false;
    }
    return true;
}

static bool read_word(struct reader *reader, const struct node *word, struct bursts *bursts)
{
    const char *const *words = section_find(&emitter_section, "start")->choices;
    if (!g_strv_contains(words, word->text)) {
        reader_fail(reader, word, "\"%.80s\" is neither a time nor a known word", word->text);
        return suggest_in_error(reader->error, word->text, words);
    }
    bursts->source = node_is(word, "beats") ? BURSTS_ON_BEATS : BURSTS_ON_ONSETS;
    struct moments heard;
    if (!listener_moments(reader->listener,
                          bursts->source == BURSTS_ON_BEATS ? HEARD_BEAT : HEARD_ONSET, &heard,
                          reader->error))
        return reader_blame(reader, word);
    bursts->count = heard.count;
    bursts->times =
        arena_adopt(reader->arena, g_memdup2(heard.times, heard.count * sizeof *heard.times));
    return true;
}

bool bursts_read(struct reader *reader, const struct node *layer, struct emitter *emitter)
{
    const struct node *start = node_find(layer, "start");
    if (!start_is_bursts(start))
        return true;
    const struct node *repeating = emitter->every > 0 ? node_find(layer, "every")
                                   : emitter->prewarm ? node_find(layer, "prewarm")
                                   : emitter->repeat  ? node_find(layer, "repeat")
                                                      : NULL;
    if (repeating)
        return place_fail(repeating->key_place, reader->error,
                          "\"%s\" can't go with this \"start\", whose bursts don't repeat",
                          repeating->key);
    emitter->repeat = false;
    reader->key = "start";
    return start->kind == NODE_LIST ? read_list(reader, start, &emitter->bursts)
                                    : read_word(reader, start, &emitter->bursts);
}

// A loop takes the sound's bursts that fall within it, and brings listed ones round into it.
void bursts_settle(const struct scene *scene, struct emitter *emitter)
{
    struct bursts *bursts = &emitter->bursts;
    double length = clip_length(scene);
    int kept = 0;
    for (int i = 0; i < bursts->count; i++) {
        double time = bursts->times[i], rounds = scene->loop ? floor(time / length + 1e-12) : 0;
        time = fmax(time - rounds * length, scene->loop ? 0 : time);
        if (time < emitter->stop && (rounds == 0 || bursts->source == BURSTS_LISTED))
            bursts->times[kept++] = time;
    }
    bursts->count = kept;
    if (kept)
        qsort(bursts->times, kept, sizeof *bursts->times, compare_times);
}
