// The frames that a .sums file lists: digests, with no pixels.
#include "cli/compare/source.h"

#include <glib.h>

struct listing {
    struct source source;
    struct sums *sums;
    size_t cursor;
};

static bool listing_next(struct source *source, int64_t from, int64_t *number, struct error *error)
{
    (void)error;
    struct listing *listing = (struct listing *)source;
    const struct sums *sums = listing->sums;
    while (listing->cursor < sums->count && sums->frames[listing->cursor].number < from)
        listing->cursor++;
    *number = listing->cursor < sums->count ? sums->frames[listing->cursor].number : SOURCE_END;
    return true;
}

static bool listing_take(struct source *source, int64_t number, int64_t likely_next,
                         struct source_frame *frame, struct error *error)
{
    (void)number, (void)likely_next, (void)error;
    struct listing *listing = (struct listing *)source;
    frame->digest = listing->sums->frames[listing->cursor].digest;
    frame->image = (struct image){.width = listing->sums->width, .height = listing->sums->height};
    return true;
}

static void listing_close(struct source *source)
{
    sums_destroy(((struct listing *)source)->sums);
}

struct source *source_open_sums(const char *path, struct error *error)
{
    struct sums *sums = sums_read(path, error);
    if (!sums)
        return NULL;
    if (sums->count == 0) {
        error_set(error, STATUS_BAD_INPUT, "%s: nothing to compare: the file lists no frames",
                  path);
        sums_destroy(sums);
        return NULL;
    }
    struct listing *listing = g_new0(struct listing, 1);
    listing->sums = sums;
    listing->source = (struct source){listing_next,
                                      listing_take,
                                      listing_close,
                                      .kind = SOURCE_SUMS,
                                      .length = sums->frame_count,
                                      .header = sums};
    return &listing->source;
}
