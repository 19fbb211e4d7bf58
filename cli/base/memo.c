#include "cli/base/memo.h"

#include <pthread.h>

struct result {
    char *key;
    size_t size;
    char bytes[];
};

struct memo {
    pthread_mutex_t lock;
    GQueue results; // the latest used first
    unsigned most_results;
    size_t most_bytes, bytes;
};

struct memo *memo_create(unsigned most_results, size_t most_bytes)
{
    struct memo *memo = g_new(struct memo, 1);
    *memo = (struct memo){PTHREAD_MUTEX_INITIALIZER, G_QUEUE_INIT, most_results, most_bytes, 0};
    return memo;
}

static void drop_oldest(struct memo *memo)
{
    struct result *result = g_queue_pop_tail(&memo->results);
    memo->bytes -= result->size;
    g_free(result->key);
    g_free(result);
}

void memo_destroy(struct memo *memo)
{
    while (memo && memo->results.length)
        drop_oldest(memo);
    g_free(memo);
}

void memo_keep(struct memo *memo, const char *key, const void *bytes, size_t size)
{
    struct result *result =
        size > 0 && size <= memo->most_bytes ? g_try_malloc(sizeof *result + size) : NULL;
    if (!result)
        return;
    *result = (struct result){g_strdup(key), size};
    memcpy(result->bytes, bytes, size);
    pthread_mutex_lock(&memo->lock);
    g_queue_push_head(&memo->results, result);
    memo->bytes += size;
    while (memo->results.length > memo->most_results || memo->bytes > memo->most_bytes)
        drop_oldest(memo);
    pthread_mutex_unlock(&memo->lock);
}

void *memo_recall(struct memo *memo, const char *key, size_t *size)
{
    void *copy = NULL;
    pthread_mutex_lock(&memo->lock);
    for (GList *link = memo->results.head; link; link = link->next) {
        const struct result *result = link->data;
        if (strcmp(result->key, key) != 0)
            continue;
        g_queue_unlink(&memo->results, link);
        g_queue_push_head_link(&memo->results, link);
        if ((copy = malloc(result->size)))
            memcpy(copy, result->bytes, result->size);
        if (size)
            *size = result->size;
        break;
    }
    pthread_mutex_unlock(&memo->lock);
    return copy;
}
