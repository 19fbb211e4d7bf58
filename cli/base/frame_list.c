#include "cli/base/frame_list.h"

#include <glib.h>
#include <inttypes.h>

// Far beyond any clip, and small enough that no sum or product here can wrap.
#define LARGEST_NUMBER INT64_C(999999999999)

enum { MAX_RANGES = 20000 }; // each is checked against every other

struct range {
    int64_t first, step, count;
    int64_t before; // frames in earlier ranges
};

struct frame_list {
    int count;
    struct range ranges[];
};

static bool read_number(const char **text, int64_t *number)
{
    *text += strspn(*text, " ");
    const char *start = *text;
    for (*number = 0; g_ascii_isdigit(**text) && *number <= LARGEST_NUMBER; ++*text)
        *number = *number * 10 + (**text - '0');
    bool read = *text > start && *number <= LARGEST_NUMBER;
    *text += strspn(*text, " ");
    return read;
}

static bool skip(const char **text, char mark)
{
    bool found = **text == mark;
    *text += found;
    return found;
}

bool shard_parse(const char *text, struct shard *shard, struct error *error)
{
    const char *at = text;
    int64_t index, count;
    if (!read_number(&at, &index) || !skip(&at, '/') || !read_number(&at, &count) || *at)
        return error_set(error, STATUS_BAD_INPUT, "\"%s\" is not K/N, such as 2/8", text);
    if (count < 1 || count > SHARD_MAX_COUNT)
        return error_set(error, STATUS_BAD_INPUT, "in \"%s\", N must be from 1 to %d", text,
                         SHARD_MAX_COUNT);
    if (index < 1 || index > count)
        return error_set(error, STATUS_BAD_INPUT, "in \"%s\", K must be from 1 to %d", text,
                         (int)count);
    *shard = (struct shard){(int)index, (int)count};
    return true;
}

void shard_part(struct shard shard, int64_t total, int64_t *first, int64_t *count)
{
    if (shard.count == 0)
        shard = (struct shard){1, 1};
    int64_t each = total / shard.count, longer = total % shard.count, before = shard.index - 1;
    *first = before * each + MIN(before, longer);
    *count = each + (before < longer);
}

static int64_t range_last(const struct range *range)
{
    return range->first + (range->count - 1) * range->step;
}

static bool range_parse(const char *text, int64_t frame_count, struct range *range,
                        struct error *error)
{
    const char *at = text;
    int64_t first, step = 1;
    bool read = read_number(&at, &first);
    int64_t last = first;
    if (read && skip(&at, '-')) {
        if (*at && *at != 'x')
            read = read_number(&at, &last);
        else
            last = MAX(first, MIN(frame_count - 1, LARGEST_NUMBER));
        if (read && skip(&at, 'x'))
            read = read_number(&at, &step) && step > 0;
    }
    *range = (struct range){first, MAX(step, 1), (last - first) / MAX(step, 1) + 1, 0};
    if (!read || *at)
        return error_set(error, STATUS_BAD_INPUT,
                         "\"%s\" is not a frame or a range; write them like 0-99,120,200-300x5",
                         text);
    if (last < first)
        return error_set(error, STATUS_BAD_INPUT,
                         "\"%s\" runs backward; write %" PRId64 "-%" PRId64, text, last, first);
    if (range_last(range) >= frame_count)
        return error_set(error, STATUS_BAD_INPUT,
                         "frame %" PRId64 " is past the end; the clip has frames 0 to %" PRId64,
                         range_last(range), frame_count - 1);
    return true;
}

// The first frame that two ranges share, or -1. Ranges may interleave, as 0-8x2 and 1-9x2 do.
static int64_t range_meeting(const struct range *a, const struct range *b)
{
    int64_t low = MAX(a->first, b->first), high = MIN(range_last(a), range_last(b));
    if (low > high)
        return -1;

    // Euclid's algorithm, extended: a->step * factor is `divisor`, modulo b->step.
    int64_t divisor = a->step, rest = b->step, factor = 1, next_factor = 0;
    while (rest) {
        int64_t quotient = divisor / rest;
        int64_t new_rest = divisor - quotient * rest, new_factor = factor - quotient * next_factor;
        divisor = rest, rest = new_rest;
        factor = next_factor, next_factor = new_factor;
    }
    if ((b->first - a->first) % divisor)
        return -1;
    int64_t cycle = b->step / divisor;
    __int128 steps = (__int128)((b->first - a->first) / divisor) * factor % cycle;
    __int128 period = (__int128)cycle * a->step;
    __int128 shared = low + ((a->first + steps * a->step - low) % period + period) % period;
    return shared <= high ? (int64_t)shared : -1;
}

static bool add_range(struct frame_list *list, const char *text, int64_t frame_count,
                      struct error *error)
{
    struct range *range = &list->ranges[list->count];
    if (!range_parse(text, frame_count, range, error))
        return false;
    for (int i = 0; i < list->count; i++) {
        int64_t shared = range_meeting(&list->ranges[i], range);
        if (shared >= 0)
            return error_set(error, STATUS_BAD_INPUT, "frame %" PRId64 " is listed twice", shared);
    }
    range->before = list->count ? frame_list_count(list) : 0;
    list->count++;
    return true;
}

struct frame_list *frame_list_parse(const char *text, int64_t frame_count, struct error *error)
{
    if (text && !*text) {
        error_set(error, STATUS_BAD_INPUT, "--frames: the list is empty");
        return NULL;
    }
    g_auto(GStrv) parts = g_strsplit(text ? text : "0-", ",", 0);
    unsigned count = g_strv_length(parts);
    if (count > MAX_RANGES) {
        error_set(error, STATUS_BAD_INPUT, "--frames: list at most %d ranges", MAX_RANGES);
        return NULL;
    }
    struct frame_list *list = g_malloc0(sizeof *list + count * sizeof *list->ranges);
    for (unsigned i = 0; i < count; i++)
        if (!add_range(list, parts[i], frame_count, error)) {
            error_prefix(error, "--frames: ");
            frame_list_destroy(list);
            return NULL;
        }
    return list;
}

void frame_list_destroy(struct frame_list *list)
{
    g_free(list);
}

int64_t frame_list_count(const struct frame_list *list)
{
    const struct range *last = &list->ranges[list->count - 1];
    return last->before + last->count;
}

int64_t frame_list_at(const struct frame_list *list, int64_t index)
{
    const struct range *range = &list->ranges[list->count - 1];
    while (range->before > index)
        range--;
    return range->first + (index - range->before) * range->step;
}

bool frame_list_has(const struct frame_list *list, int64_t number)
{
    for (const struct range *range = list->ranges; range < list->ranges + list->count; range++)
        if (number >= range->first && number <= range_last(range) &&
            (number - range->first) % range->step == 0)
            return true;
    return false;
}

bool frame_list_is_contiguous(const struct frame_list *list)
{
    for (const struct range *range = list->ranges; range < list->ranges + list->count; range++)
        if ((range->count > 1 && range->step > 1) ||
            range->first != list->ranges[0].first + range->before)
            return false;
    return true;
}

void frame_list_bounds(const struct frame_list *list, int64_t first, int64_t count, int64_t *least,
                       int64_t *greatest)
{
    *least = INT64_MAX;
    *greatest = -1;
    for (const struct range *range = list->ranges; range < list->ranges + list->count; range++) {
        int64_t from = MAX(first - range->before, 0);
        int64_t to = MIN(first + count - range->before, range->count) - 1;
        if (from <= to) {
            *least = MIN(*least, range->first + from * range->step);
            *greatest = MAX(*greatest, range->first + to * range->step);
        }
    }
}
