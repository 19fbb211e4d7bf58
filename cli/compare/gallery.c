#include "cli/compare/gallery.h"

#include <glib.h>

// Four frames of 1080p, which keeps a page of noisy frames under about 100 MB.
enum { PIXEL_BUDGET = 4 * 1920 * 1080 };

static void keep_first(struct gallery *gallery, int count)
{
    while (gallery->count > count) {
        struct exhibit *exhibit = &gallery->exhibits[--gallery->count];
        free(exhibit->images[0].pixels);
        free(exhibit->images[1].pixels);
        g_free(exhibit->errors);
    }
}

void gallery_offer(struct gallery *gallery, struct exhibit exhibit)
{
    struct exhibit *exhibits = gallery->exhibits;
    int place = gallery->count++;
    for (; place > 0 && result_is_worse(&exhibit.result, &exhibits[place - 1].result); place--)
        exhibits[place] = exhibits[place - 1];
    exhibits[place] = exhibit;

    int kept = 0;
    for (int64_t pixels = 0; kept < MIN(gallery->count, GALLERY_MAX_FRAMES); kept++) {
        pixels += (int64_t)exhibits[kept].images[0].width * exhibits[kept].images[0].height;
        if (kept > 0 && pixels > PIXEL_BUDGET)
            break;
    }
    keep_first(gallery, kept);
}

void gallery_clear(struct gallery *gallery)
{
    keep_first(gallery, 0);
}
