#include "cli/output/contact_sheet.h"

#include "cli/base/frame_list.h"
#include "cli/base/interrupt.h"
#include "cli/base/overwrite.h"
#include "cli/base/progress.h"
#include "cli/base/staged.h"
#include "cli/command/command.h"
#include "cli/stage/show.h"

#include <glib.h>
#include <inttypes.h>

enum { MOST_TILES = 400, USUAL_TILES = 12, USUAL_TILE_SIDE = 480 };

struct options {
    const char *output, *frames;
    int64_t count, columns, tile_width;
    bool quiet;
    struct show_options show;
};

struct selection {
    int64_t numbers[MOST_TILES], least, greatest;
    int count;
};

static bool select_frames(const struct options *options, const struct scene *scene,
                          struct selection *selection, struct error *error)
{
    struct frame_list *list = frame_list_parse(options->frames, scene->frame_count, error);
    if (!list)
        return false;
    int64_t listed = frame_list_count(list);
    int64_t count = MIN(listed, options->count    ? options->count
                                : options->frames ? listed
                                                  : USUAL_TILES);
    if (count > MOST_TILES) {
        frame_list_destroy(list);
        error_set(error, STATUS_BAD_INPUT,
                  "a sheet holds at most %d frames, not %" PRId64 "; --count picks some of them",
                  MOST_TILES, count);
        return false;
    }
    selection->count = (int)count;
    for (int64_t i = 0; i < count; i++) {
        int64_t index = count > 1 ? (i * (listed - 1) + (count - 1) / 2) / (count - 1) : listed / 2;
        selection->numbers[i] = frame_list_at(list, index);
    }
    frame_list_bounds(list, 0, listed, &selection->least, &selection->greatest);
    frame_list_destroy(list);
    return true;
}

static struct sheet_layout lay_out(const struct options *options, const struct scene *scene,
                                   int count)
{
    int usual = MAX(1, USUAL_TILE_SIDE * scene->width / MAX(scene->width, scene->height));
    struct sheet_layout layout = {count, (int)MIN(options->columns, count), 0, 0};
    layout.tile_width = MIN(scene->width, options->tile_width ? (int)options->tile_width : usual);
    layout.tile_height =
        MAX(1, (layout.tile_width * scene->height + scene->width / 2) / scene->width);
    if (layout.columns == 0)
        while (layout.columns * layout.columns < count)
            layout.columns++;
    return layout;
}

static bool fill(struct contact_sheet *sheet, struct show *show, const struct selection *selection,
                 struct progress *progress, struct error *error)
{
    interrupt_defer();
    struct rational fps = show->preset->scene.fps;
    for (int i = 0; i < selection->count; i++) {
        int64_t number = selection->numbers[i];
        const struct frame *frame =
            interrupt_check(error) ? show_frame(show, number, -1, error) : NULL;
        if (!frame)
            return false;
        g_autofree char *label =
            g_strdup_printf("frame %" PRId64 "  ·  %.2f s", number,
                            (double)number * (double)fps.denominator / (double)fps.numerator);
        contact_sheet_put(sheet, i, frame, label);
        progress_update(progress, i + 1);
    }
    return true;
}

static bool make_sheet(const struct options *options, const char *name, struct show *show,
                       struct error *error)
{
    const struct preset *preset = show->preset;
    const struct scene *scene = &preset->scene;
    struct selection selection;
    if (!overwrite_check(options->output, preset->inputs, preset->input_count, error) ||
        !select_frames(options, scene, &selection, error))
        return false;
    g_autofree char *title = g_strdup_printf(
        "%s  ·  %d×%d  ·  %.5g fps  ·  %" PRId64 " frames", name, scene->width, scene->height,
        (double)scene->fps.numerator / (double)scene->fps.denominator, scene->frame_count);
    struct contact_sheet *sheet =
        contact_sheet_create(lay_out(options, scene, selection.count), title, error);
    if (!sheet)
        return false;

    struct progress progress = progress_start(selection.count, options->quiet);
    show->options.pulse = progress_pulse;
    show->options.pulse_user = &progress;
    bool done = show_start_checked(show, selection.least, selection.greatest, error) &&
                staged_check(options->output, error) &&
                fill(sheet, show, &selection, &progress, error) &&
                contact_sheet_save(sheet, options->output, error);
    progress_clear(&progress);
    contact_sheet_destroy(sheet);
    return done;
}

static bool run(const struct arguments *arguments, struct error *error)
{
    const struct options *options = arguments->options;
    const char *argument = arguments->operands.items[0];
    g_autofree char *lower = g_ascii_strdown(options->output, -1);
    if (!g_str_has_suffix(lower, ".png"))
        return error_set(error, STATUS_BAD_INPUT, "%s: a sheet is a PNG; end its name in .png",
                         options->output);
    g_autofree char *name = g_path_get_basename(strcmp(argument, "-") ? argument : "preset");
    struct stage *stage = stage_create(&options->show.device, 0);
    struct show *show = show_open(stage, argument, &options->show, error);
    bool done = show && make_sheet(options, name, show, error);
    show_destroy(show);
    stage_destroy(stage);
    return done;
}

static const struct flag flags[] = {
    {"output", FLAG_TEXT, offsetof(struct options, output), .letter = 'o', .value = "FILE",
     .required = true, .offer = OFFER_FILE, .help = "The PNG to write"},
    {"frames", FLAG_TEXT, offsetof(struct options, frames), .value = "LIST",
     .help = "Show these frames, written as for render"},
    {"count", FLAG_INTEGER, offsetof(struct options, count), .value = "N", .min = 1,
     .max = MOST_TILES, .help = "Show this many, evenly spaced; 12 without --frames"},
    {"columns", FLAG_INTEGER, offsetof(struct options, columns), .value = "N", .min = 1,
     .max = MOST_TILES, .help = "Put this many in a row, in place of a square grid"},
    {"tile-width", FLAG_INTEGER, offsetof(struct options, tile_width), .value = "PIXELS", .min = 1,
     .max = SCENE_MAX_SIDE,
     .help = "Shrink each frame to this width, in place of 480 on its longer side"},
    {"quiet", FLAG_SWITCH, offsetof(struct options, quiet), .letter = 'q',
     .help = "Print no progress"},
    {0},
};

const struct command sheet_command = {
    .name = "sheet",
    .usage = "PRESET -o FILE",
    .summary = "Draw a labelled contact sheet of a preset",
    .description = "Renders frames from the first to the last at the preset's own resolution, and "
                   "lays them out small in one picture, each labelled with its number and time. "
                   "Transparent frames lie on a chequerboard. With --draft it is quicker.",
    .examples =
        (const char *const[]){"motes sheet fireworks -o sheet.png",
                              "motes sheet morph --frames 30-90x10 --draft -o sheet.png", NULL},
    .groups = (const struct flag_group[]){{"Sheet", flags, 0},
                                          SHOW_FLAG_GROUPS(offsetof(struct options, show)),
                                          {0}},
    .options_size = sizeof(struct options),
    .min_operands = 1,
    .max_operands = 1,
    .offer = OFFER_PRESET,
    .run = run,
};
