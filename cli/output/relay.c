#include "cli/output/relay.h"

#include <glib.h>
#include <pthread.h>

struct relay {
    struct relay_methods methods;
    void *user;
    pthread_mutex_t lock; // held through a delivery, so that a slow disk holds the threads up
    GHashTable *waiting;  // by place
    int64_t next;
    bool has_failed;
};

struct relay *relay_create(struct relay_methods methods, void *user)
{
    struct relay *relay = g_new(struct relay, 1);
    *relay = (struct relay){
        methods, user, PTHREAD_MUTEX_INITIALIZER,
        .waiting = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, methods.destroy)};
    return relay;
}

void relay_destroy(struct relay *relay)
{
    if (relay)
        g_hash_table_destroy(relay->waiting);
    g_free(relay);
}

bool relay_pass(struct relay *relay, int64_t place, void *parcel, struct error *error)
{
    pthread_mutex_lock(&relay->lock);
    g_hash_table_insert(relay->waiting, g_memdup2(&place, sizeof place), parcel);
    bool delivered = true;
    while (!relay->has_failed && (parcel = g_hash_table_lookup(relay->waiting, &relay->next))) {
        delivered = relay->methods.deliver(relay->user, parcel, error);
        relay->has_failed = !delivered;
        g_hash_table_remove(relay->waiting, &relay->next);
        relay->next++;
    }
    pthread_mutex_unlock(&relay->lock);
    return delivered;
}
