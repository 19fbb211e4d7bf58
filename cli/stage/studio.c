#include "cli/stage/studio.h"

#include "cli/base/interrupt.h"
#include "cli/base/threads.h"
#include "cli/stage/scene_assets.h"

#include <glib.h>

static bool check(void *user, struct error *error)
{
    const struct studio *studio = user;
    return assets_check(studio->cache, studio->scene, studio->first, studio->last, error);
}

bool studio_open(struct studio *studio, const struct scene *scene, int64_t first, int64_t last,
                 const struct device_options *device, const struct drawing_options *drawing,
                 struct error *error)
{
    *studio = (struct studio){scene, first, last, .cache = picture_cache_create(threads_count(0))};
    if (!device_choose_beside(check, studio, device, &studio->device, error))
        return false;
    struct renderer_options options = drawing_renderer_options(drawing);
    studio->assets = assets_create(studio->cache, scene);
    studio->renderer =
        renderer_create(studio->device.device, scene, studio->assets, &options, error);
    interrupt_defer();
    return studio->renderer != NULL;
}

void studio_close(struct studio *studio)
{
    g_clear_pointer(&studio->renderer, renderer_destroy);
    g_clear_pointer(&studio->assets, assets_destroy);
    g_clear_pointer(&studio->cache, picture_cache_destroy);
    g_clear_pointer(&studio->device.device, device_close);
}
