#include "cli/base/warning.h"
#include "cli/command/command.h"
#include "cli/preview/painter.h"
#include "cli/preview/routes.h"
#include "cli/preview/torn_maps.h"

#include <errno.h>
#include <stdio.h>

struct options {
    int64_t port, cache;
    struct overrides overrides;
    struct device_options device;
};

static void show_warning(void *desk, const char *text)
{
    desk_warn(desk, text);
}

// A mistake in a file can be mended while the page is open, but not one in a flag.
static bool read_first(struct painter *painter, struct stage *stage, struct error *error)
{
    return painter_read(painter, error) ||
           (error->status == STATUS_BAD_INPUT && !g_str_has_prefix(error->message, "--") &&
            stage_open(stage, NULL, NULL, error));
}

static bool announce(const char *url, struct error *error)
{
    if (puts(url) < 0 || fflush(stdout) != 0)
        return error_set(error, STATUS_OUTPUT, "can't write to standard output: %s",
                         g_strerror(errno));
    fputs("Open that address in a browser. Ctrl-C stops the preview.\n", stderr);
    return true;
}

// It ends by a signal, since it has nothing to finish, or else by failing.
static bool run(const struct arguments *arguments, struct error *error)
{
    const struct options *options = arguments->options;
    const char *argument = arguments->operands.items[0];
    struct stage *stage = stage_create(&options->device, 0);
    picture_cache_remember(stage->cache);
    struct routes routes = {desk_create(argument, (size_t)options->cache * 1000000),
                            sound_feed_create()};
    warning_listen(show_warning, routes.desk);
    torn_maps_mend();

    struct painter *painter =
        painter_create(argument, &options->overrides, stage, routes.desk, error);
    struct http *http =
        painter ? http_start((int)options->port, routes_answer, &routes, error) : NULL;
    if (http && read_first(painter, stage, error) && announce(http_url(http), error))
        while (painter_work(painter, error))
            continue;

    desk_close(routes.desk);
    http_stop(http);
    painter_destroy(painter);
    warning_listen(NULL, NULL);
    sound_feed_destroy(routes.feed);
    desk_destroy(routes.desk);
    stage_destroy(stage);
    return false;
}

static const struct flag flags[] = {
    {"port", FLAG_INTEGER, offsetof(struct options, port), .value = "N", .min = 0, .max = 65535,
     .help = "Listen on this port, in place of any that is free"},
    {"cache", FLAG_INTEGER, offsetof(struct options, cache), .value = "MB", .initial = "256",
     .min = 1, .max = 1e6, .help = "Keep at most this much of finished frames"},
    {0},
};

const struct command preview_command = {
    .name = "preview",
    .usage = "PRESET",
    .summary = "Show a preset in the browser, and redraw it at each save",
    .description =
        "Serves a page on this machine alone, and prints its address, which holds a secret token. "
        "The page plays the preset, and draws it again whenever it or a file that it reads is "
        "saved. No file is written.\n\n"
        "From another machine, give a --port and forward it with \"ssh -L\".",
    .examples = (const char *const[]){"motes preview scene.yaml",
                                      "motes preview title --var text=Hello --port 8400", NULL},
    .groups =
        (const struct flag_group[]){{"Preview", flags, 0},
                                    {"Preset", override_flags, offsetof(struct options, overrides)},
                                    {"Device", device_flags, offsetof(struct options, device)},
                                    {0}},
    .options_size = sizeof(struct options),
    .min_operands = 1,
    .max_operands = 1,
    .offer = OFFER_PRESET,
    .run = run,
};
