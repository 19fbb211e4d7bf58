#include "cli/compare/pairing.h"

#include <glib.h>
#include <inttypes.h>

enum { LOOK_AHEAD = 4096 };

static bool is_taken(const struct pairing *p, int64_t number)
{
    if (p->asked)
        return frame_list_has(p->asked, number);
    for (int side = 0; side < 2; side++)
        if (p->partial[side] && sums_find(p->partial[side], number))
            return true;
    return !p->partial[0] && !p->partial[1];
}

static int64_t likely_after(const struct pairing *p, int64_t number)
{
    for (int64_t next = number + 1; next < number + LOOK_AHEAD; next++)
        if (is_taken(p, next))
            return next;
    return -1;
}

// A lone picture stands for the frame that is taken, if only one is.
static void place_picture(struct pairing *p, int side)
{
    const struct sums *other = p->partial[!side];
    if (p->asked && frame_list_count(p->asked) == 1)
        source_renumber_picture(p->sources[side], frame_list_at(p->asked, 0));
    else if (!p->asked && other && other->count == 1)
        source_renumber_picture(p->sources[side], other->frames[0].number);
}

bool pairing_start(struct pairing *p, struct source *const sources[2], const char *frames,
                   const char *heat_folder, struct error *error)
{
    *p = (struct pairing){.sources = {sources[0], sources[1]}};
    if (!sources_pair_names(sources, frames != NULL, heat_folder, error))
        return false;
    if (frames && !(p->asked = frame_list_parse(frames, INT64_MAX, error)))
        return false;
    for (int side = 0; side < 2; side++) {
        const struct sums *sums = sources[side]->header;
        if (sources[side]->kind == SOURCE_SUMS && (int64_t)sums->count < sums->frame_count)
            p->partial[side] = sums;
    }
    for (int side = 0; side < 2; side++)
        if (sources[side]->kind == SOURCE_PICTURE)
            place_picture(p, side);
    return true;
}

void pairing_free(struct pairing *p)
{
    frame_list_destroy(p->asked);
}

static bool check_all_were_found(const struct pairing *p, struct error *error)
{
    if (!p->asked)
        return true;
    int64_t count = frame_list_count(p->asked);
    bool open_ended = count > INT32_MAX;
    if (p->paired == 0)
        return error_set(error, STATUS_BAD_INPUT,
                         "--frames: nothing to compare: neither side has any of these frames");
    if (p->paired < count && !open_ended)
        return error_set(error, STATUS_BAD_INPUT,
                         "--frames: neither side has %" PRId64 " of these %" PRId64
                         " frames; the last that was found is %" PRId64,
                         count - p->paired, count, p->last);
    return true;
}

// Finds each side's next frame, until the earlier of the two is one to take.
static bool advance(struct pairing *p, int64_t next[2], struct error *error)
{
    next[0] = next[1] = SOURCE_END;
    if (p->asked && p->paired == frame_list_count(p->asked))
        return true;
    for (;;) {
        for (int side = 0; side < 2; side++)
            if (!p->sources[side]->next(p->sources[side], p->from, &next[side], error))
                return false;
        int64_t number = MIN(next[0], next[1]);
        if (number == SOURCE_END)
            return check_all_were_found(p, error);
        p->from = number + 1;
        if (is_taken(p, number))
            return true;
        for (int side = 0; side < 2; side++)
            p->passed_over[side] |= next[side] == number;
    }
}

bool pairing_next(struct pairing *p, struct source_frame frames[2], struct frame_result *result,
                  struct error *error)
{
    int64_t next[2];
    if (!advance(p, next, error))
        return false;
    int64_t number = MIN(next[0], next[1]);
    *result = (struct frame_result){.number = number};
    if (number == SOURCE_END)
        return true;

    p->paired++;
    p->last = number;
    result->name = source_frame_name(p->sources[next[0] != number], number);
    if (next[0] != next[1]) {
        result->verdict = next[0] == number ? VERDICT_MISSING_B : VERDICT_MISSING_A;
        return true;
    }
    int64_t likely = likely_after(p, number);
    return p->sources[0]->take(p->sources[0], number, likely, &frames[0], error) &&
           p->sources[1]->take(p->sources[1], number, likely, &frames[1], error);
}

int64_t pairing_length(const struct pairing *p, int side)
{
    // Files don't say how long their clip is. They count as a whole clip only where they go beyond
    // what a partial .sums file lists; otherwise any shortfall shows as missing frames.
    const struct source *source = p->sources[side];
    bool files = source->kind == SOURCE_PICTURE || source->kind == SOURCE_SEQUENCE;
    return p->asked || (files && !p->passed_over[side]) ? 0 : source->length;
}
