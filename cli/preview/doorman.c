#include "cli/preview/doorman.h"

#include "gles/base/stopwatch.h"

#include <glib.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/socket.h>

enum { REQUEST_SECONDS = 10, ANSWER_SECONDS = 300 };

struct guest {
    int socket;
    double deadline;
};

struct doorman {
    unsigned most_guests;
    pthread_t thread;
    atomic_bool stopping;
    pthread_mutex_t lock;
    GPtrArray *guests; // those that haven't been turned away
};

// The server then finds the connection ended, and closes it.
static void turn_away(struct doorman *doorman, guint index)
{
    const struct guest *guest = g_ptr_array_remove_index_fast(doorman->guests, index);
    shutdown(guest->socket, SHUT_RDWR);
}

static void *make_rounds(void *user)
{
    struct doorman *doorman = user;
    while (!doorman->stopping) {
        g_usleep(G_USEC_PER_SEC / 2);
        pthread_mutex_lock(&doorman->lock);
        for (guint i = doorman->guests->len; i-- > 0;)
            if (((struct guest *)doorman->guests->pdata[i])->deadline < seconds_now())
                turn_away(doorman, i);
        pthread_mutex_unlock(&doorman->lock);
    }
    return NULL;
}

struct doorman *doorman_create(unsigned most_guests)
{
    struct doorman *doorman = g_new(struct doorman, 1);
    *doorman = (struct doorman){most_guests, .lock = PTHREAD_MUTEX_INITIALIZER,
                                .guests = g_ptr_array_new()};
    if (pthread_create(&doorman->thread, NULL, make_rounds, doorman) == 0)
        return doorman;
    doorman->stopping = true;
    doorman_destroy(doorman);
    return NULL;
}

void doorman_destroy(struct doorman *doorman)
{
    if (!doorman)
        return;
    if (!atomic_exchange(&doorman->stopping, true))
        pthread_join(doorman->thread, NULL);
    g_ptr_array_unref(doorman->guests);
    g_free(doorman);
}

static guint find_most_overdue(const GPtrArray *guests)
{
    struct guest *const *list = (struct guest *const *)guests->pdata;
    guint found = 0;
    for (guint i = 1; i < guests->len; i++)
        found = list[i]->deadline < list[found]->deadline ? i : found;
    return found;
}

struct guest *doorman_admit(struct doorman *doorman, int socket)
{
    struct guest *guest = g_new(struct guest, 1);
    *guest = (struct guest){socket, seconds_now() + REQUEST_SECONDS};
    pthread_mutex_lock(&doorman->lock);
    if (doorman->guests->len >= doorman->most_guests)
        turn_away(doorman, find_most_overdue(doorman->guests));
    g_ptr_array_add(doorman->guests, guest);
    pthread_mutex_unlock(&doorman->lock);
    return guest;
}

void doorman_see_out(struct doorman *doorman, struct guest *guest)
{
    pthread_mutex_lock(&doorman->lock);
    g_ptr_array_remove_fast(doorman->guests, guest);
    pthread_mutex_unlock(&doorman->lock);
    g_free(guest);
}

static void allow(struct doorman *doorman, struct guest *guest, double seconds)
{
    pthread_mutex_lock(&doorman->lock);
    guest->deadline = seconds_now() + seconds;
    pthread_mutex_unlock(&doorman->lock);
}

void doorman_serve(struct doorman *doorman, struct guest *guest)
{
    allow(doorman, guest, ANSWER_SECONDS);
}

void doorman_await_next(struct doorman *doorman, struct guest *guest)
{
    allow(doorman, guest, REQUEST_SECONDS);
}
