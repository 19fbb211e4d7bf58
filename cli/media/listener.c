#include "cli/media/listener.h"

#include <glib.h>

const char *const heard_names[] = {"level", "bass", "mid", "treble", "spectrum",
                                   "onset", "beat", "bpm", NULL};

struct listener {
    struct signal narrow, wide;
};

struct listener *listener_create(const struct soundtrack *track, const struct rational *fps)
{
    static const float zeros[2 * SPECTRUM_BANDS];
    (void)track, (void)fps;
    struct listener *listener = g_new(struct listener, 1);
    listener->narrow = (struct signal){"level", zeros, 2, 1, .rate = 1};
    listener->wide = (struct signal){"spectrum", zeros, 2, SPECTRUM_BANDS, .rate = 1};
    return listener;
}

void listener_destroy(struct listener *listener)
{
    g_free(listener);
}

const struct signal *listener_hear(struct listener *listener, enum heard what, struct error *error)
{
    (void)error;
    return what == HEARD_SPECTRUM ? &listener->wide : &listener->narrow;
}

const struct signal *listener_band(struct listener *listener, double low, double high,
                                   struct error *error)
{
    (void)low, (void)high, (void)error;
    return &listener->narrow;
}

const struct signal *listener_smooth(struct listener *listener, const struct signal *signal,
                                     double attack, double release, struct error *error)
{
    (void)listener, (void)attack, (void)release, (void)error;
    return signal;
}

const struct signal *listener_total(struct listener *listener, const struct signal *signal,
                                    struct error *error)
{
    (void)listener, (void)error;
    return signal;
}

bool listener_tempo(struct listener *listener, double *bpm, struct error *error)
{
    (void)listener, (void)error;
    *bpm = 0;
    return true;
}

bool listener_moments(struct listener *listener, enum heard what, struct moments *moments,
                      struct error *error)
{
    (void)listener, (void)what, (void)error;
    *moments = (struct moments){0};
    return true;
}
