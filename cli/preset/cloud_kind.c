// A points layer's keys, and its files.
#include "cli/media/cloud_artwork.h"
#include "cli/preset/numbered.h"

#define CLOUD(field) FIELD(struct layer, cloud.field)
static const struct key cloud_keys[] = {
    {"type", KEY_CHOICE, .required = true, CHOICES(CLOUD_WORD), .help = "The kind of layer"},
    {"file", KEY_PATH, .required = true,
     .help = "A PLY, XYZ, PTS or CSV file, or numbered ones such as `sim/%04d.ply`, or "
             "`" ARTWORK_PREFIX CLOUD_ARTWORK "`"},
    {"fps", KEY_RATE, CLOUD(fps), .absent = "the scene's",
     .help = "The rate of numbered files. Between two, points move on by their velocities"},
    {"loop", KEY_FLAG, CLOUD(repeats), .initial = "false",
     .help = "The first file follows the last; otherwise the last stays"},
    {"up", KEY_CHOICE, CLOUD(up), .initial = "y", CHOICES(UP_WORDS),
     .help = "The file's axis that points up. `auto` takes `-y` for splats, and `z` for surveys "
             "and for what is flat that way"},
    {"fit", KEY_PAIR, CLOUD(fit), PRESENT(struct layer, cloud.fits), .initial = "1",
     .absent = "none", WITHIN(1e-3, 1e3), .replaces = "fill origin",
     .help = "Centres the points, and scales them to fill a ball this wide, or an oval of [width, "
             "height], however they turn about y. Strays don't count"},
    {"fill", KEY_NUMBER, CLOUD(fill), .absent = "none", WITHIN(1e-3, 1e3), .needs = "!fit",
     .replaces = "fit origin",
     .help = "As `fit`, but to this share of the frame, for a camera that orbits the layer's "
             "origin at its first tilt and distance"},
    {"origin", KEY_POINT, CLOUD(origin), .initial = "[0, 0, 0]", WITHIN(-1e12, 1e12),
     .needs = "!fit !fill", .replaces = "fit fill",
     .help = "The place in the file's coordinates that becomes the layer's origin"},
    {"density", KEY_NUMBER, CLOUD(density), .absent = "none", WITHIN(1e-6, 1e4), .needs = "!size",
     .replaces = "size", .help = "The area of all the points together, in place of `size`"},
    {"size_scale", NUMBERS(TIMED), CLOUD(size_scale), .initial = "1", WITHIN(0, 1000),
     .help = "Multiplies every point's size, wherever that comes from"},
    {"plain_color", KEY_COLOR, CLOUD(plain_color), .initial = "white",
     .help = "The points' own colour, if the file gives them none"},
    {"velocity_scale", KEY_NUMBER, CLOUD(velocity_scale), .initial = "1", ANY_FORCE,
     .help = "Turns the file's velocities into units a second"},
    {0},
};
const struct section cloud_section = {
    "Points",
    "a points layer",
    "A layer that draws the points of a file. Without `size` or `density`, they have the file's "
    "sizes, or else one at which they close up. `color` multiplies their own.",
    {&look_section, &placement_section},
    .keys = cloud_keys};

static bool read_files(struct reader *reader, const struct node *node, struct cloud *cloud)
{
    reader->key = "file";
    const char *path = path_read(reader, node);
    if (!path)
        return false;
    cloud->place = place_text(reader->arena, node->place);
    cloud->is_artwork = g_str_has_prefix(node->text, ARTWORK_PREFIX);
    if (cloud->is_artwork && !node_is(node, ARTWORK_PREFIX CLOUD_ARTWORK))
        return reader_fail(reader, node,
                           "the only built-in cloud is " ARTWORK_PREFIX CLOUD_ARTWORK);
    if (!cloud->is_artwork &&
        !numbered_read(reader, node, path, "files", &cloud->files, &cloud->file_count))
        return false;
    if (cloud->file_count)
        return true;
    cloud->files = arena_allocate(reader->arena, sizeof *cloud->files);
    cloud->files[cloud->file_count++] = cloud->is_artwork ? CLOUD_ARTWORK : path;
    return true;
}

static bool finish(struct reader *reader, const struct node *node, const struct scene *scene,
                   struct layer_draft *draft)
{
    (void)scene;
    const struct node *file = node_find(node, "file");
    if (!read_files(reader, file, &draft->layer.cloud))
        return false;
    bool is_single = !file->written && file->place.line && !strpbrk(file->text, "%#");
    for (const char *const *name = (const char *const[]){"fps", "loop", NULL}; *name; name++) {
        if (is_single && node_find(node, *name))
            idle_note(reader, node_find(node, *name), "\"file\" names numbered files");
    }
    return true;
}

static bool settle(struct reader *reader, const struct node *node, struct scene *scene, int layer)
{
    (void)reader, (void)node, (void)scene, (void)layer;
    return true;
}

const struct layer_kind cloud_kind = {&cloud_section, finish, settle};
