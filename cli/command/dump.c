#include "cli/base/interrupt.h"
#include "cli/base/overwrite.h"
#include "cli/base/parse.h"
#include "cli/base/staged.h"
#include "cli/command/command.h"
#include "cli/output/particle_file.h"
#include "cli/stage/show.h"

#include <glib.h>

struct options {
    const char *output;
    struct rational time;
    struct show_options show;
};

static bool parse_time(const char *text, void *field, struct error *error)
{
    struct rational *time = field;
    if (!parse_rational(text, time, error))
        return false;
    if (time->numerator < 0 || time->numerator > SCENE_MAX_SECONDS * time->denominator)
        return error_set(error, STATUS_BAD_INPUT, "%s is out of range; use 0 to %d seconds", text,
                         SCENE_MAX_SECONDS);
    return true;
}

static bool find_format(const char *path, enum particle_format *format, struct error *error)
{
    g_autofree char *name = g_ascii_strdown(path, -1);
    *format = g_str_has_suffix(name, ".ply") ? PARTICLES_PLY : PARTICLES_CSV;
    if (*format == PARTICLES_PLY || g_str_has_suffix(name, ".csv") || strcmp(name, "-") == 0)
        return true;
    return error_set(error, STATUS_BAD_INPUT,
                     "%s: dump writes .csv or .ply, or CSV to standard output with -o -", path);
}

static bool write_file(const struct options *options, struct show *show,
                       enum particle_format format, struct error *error)
{
    const struct preset *preset = show->preset;
    const struct scene *scene = &preset->scene;
    int64_t frame = (int64_t)((__int128)options->time.numerator * scene->fps.numerator /
                              ((__int128)options->time.denominator * scene->fps.denominator));
    if (!overwrite_check(options->output, preset->inputs, preset->input_count, error) ||
        !show_start_checked(show, MAX(frame - 1, 0), frame + 1, error))
        return false;
    interrupt_defer();
    if (strcmp(options->output, "-") == 0)
        return particle_file_write(show->renderer, scene, options->time, format, stdout,
                                   "standard output", error);
    struct staged *file = staged_create_with_folder(options->output, error);
    bool written = file &&
                   particle_file_write(show->renderer, scene, options->time, format,
                                       staged_stream(file), options->output, error) &&
                   staged_commit(file, true, error);
    staged_destroy(file);
    return written;
}

static bool run(const struct arguments *arguments, struct error *error)
{
    const struct options *options = arguments->options;
    enum particle_format format;
    if (!find_format(options->output, &format, error))
        return false;
    struct stage *stage = stage_create(&options->show.device, 0);
    struct show *show = show_open(stage, arguments->operands.items[0], &options->show, error);
    bool done = show && write_file(options, show, format, error);
    show_destroy(show);
    stage_destroy(stage);
    return done;
}

static const struct flag flags[] = {
    {"output", FLAG_TEXT, offsetof(struct options, output), .letter = 'o', .value = "FILE",
     .initial = "-", .offer = OFFER_FILE,
     .help = "A .csv or .ply file, or - for CSV on standard output"},
    {"time", FLAG_CUSTOM, offsetof(struct options, time), .value = "SECONDS", .required = true,
     .parse = parse_time,
     .help = "The moment, as a decimal or a fraction such as 1001/30000; it may be past the clip's "
             "end"},
    {0},
};

const struct command dump_command = {
    .name = "dump",
    .usage = "PRESET --time SECONDS -o FILE",
    .summary = "Write the live particles at one moment as CSV or PLY",
    .description =
        "Writes each particle that is alive at the given time, without trails. The CSV's columns "
        "are layer,id,x,y,z,size,r,g,b,a. The layer is its name, or else its index; positions are "
        "in scene units, after the layer's transform; colour is linear, with straight alpha.\n\n"
        "The PLY is binary, with the same properties and the layer's index. It also has red, "
        "green, blue and alpha as 8-bit sRGB, for viewers.",
    .examples = (const char *const[]){"motes dump fountain --time 1.5 -o particles.csv", NULL},
    .groups = (const struct flag_group[]){{"Output", flags, 0},
                                          SHOW_FLAG_GROUPS(offsetof(struct options, show)),
                                          {0}},
    .options_size = sizeof(struct options),
    .min_operands = 1,
    .max_operands = 1,
    .offer = OFFER_PRESET,
    .run = run,
};
