#include "cli/preview/frame_cache.h"

// What the smallest frame counts as, which bounds how many there are.
enum { LEAST_CHARGE = 8 << 10 };

struct kept_frame {
    int64_t number;
    GBytes *file;
};

static size_t charge(const struct kept_frame *frame)
{
    return MAX(g_bytes_get_size(frame->file), LEAST_CHARGE);
}

static struct kept_frame *frame_at(const struct frame_cache *cache, guint index)
{
    return &g_array_index(cache->frames, struct kept_frame, index);
}

static void release_frame(void *frame)
{
    g_bytes_unref(((struct kept_frame *)frame)->file);
}

struct frame_cache frame_cache_create(size_t budget)
{
    GArray *frames = g_array_new(false, false, sizeof(struct kept_frame));
    g_array_set_clear_func(frames, release_frame);
    return (struct frame_cache){frames, .budget = budget};
}

void frame_cache_clear(struct frame_cache *cache)
{
    g_array_set_size(cache->frames, 0);
    cache->bytes = 0;
}

void frame_cache_release(struct frame_cache *cache)
{
    g_array_unref(cache->frames);
}

static guint count_before(const struct frame_cache *cache, int64_t number)
{
    guint low = 0, high = cache->frames->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (frame_at(cache, middle)->number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

GBytes *frame_cache_find(const struct frame_cache *cache, int64_t number)
{
    guint index = count_before(cache, number);
    return index < cache->frames->len && frame_at(cache, index)->number == number
               ? frame_at(cache, index)->file
               : NULL;
}

static bool drop_farthest(struct frame_cache *cache, int64_t playhead, const int64_t *spared,
                          int spared_count)
{
    guint count = cache->frames->len, start = count_before(cache, playhead);
    for (guint back = 1; back <= count; back++) {
        guint index = (start + count - back) % count;
        bool is_spared = false;
        for (int i = 0; i < spared_count; i++)
            is_spared |= spared[i] == frame_at(cache, index)->number;
        if (!is_spared) {
            cache->bytes -= charge(frame_at(cache, index));
            g_array_remove_index(cache->frames, index);
            return true;
        }
    }
    return false;
}

void frame_cache_add(struct frame_cache *cache, int64_t number, GBytes *file, int64_t playhead,
                     const int64_t *spared, int spared_count)
{
    struct kept_frame frame = {number, g_bytes_ref(file)};
    g_array_insert_val(cache->frames, count_before(cache, number), frame);
    cache->bytes += charge(&frame);
    while (cache->bytes > cache->budget && drop_farthest(cache, playhead, spared, spared_count))
        continue;
}

int64_t frame_cache_first_gap(const struct frame_cache *cache, int64_t playhead,
                              int64_t frame_count)
{
    guint count = cache->frames->len, start = count_before(cache, playhead);
    size_t bytes = 0;
    for (int64_t ahead = 0; ahead < frame_count && bytes < cache->budget / 8 * 7; ahead++) {
        int64_t number = (playhead + ahead) % frame_count;
        if (ahead == count || frame_at(cache, (start + (guint)ahead) % count)->number != number)
            return number;
        bytes += charge(frame_at(cache, (start + (guint)ahead) % count));
    }
    return -1;
}

cJSON *frame_cache_runs(const struct frame_cache *cache)
{
    cJSON *runs = cJSON_CreateArray(), *last = NULL;
    for (guint i = 0; i < cache->frames->len; i++) {
        double number = (double)frame_at(cache, i)->number;
        if (g_bytes_get_size(frame_at(cache, i)->file) == 0)
            continue;
        if (last && last->valuedouble == number - 1) {
            cJSON_SetNumberHelper(last, number);
            continue;
        }
        cJSON *run = cJSON_CreateDoubleArray((double[]){number, number}, 2);
        cJSON_AddItemToArray(runs, run);
        last = cJSON_GetArrayItem(run, 1);
    }
    return runs;
}
