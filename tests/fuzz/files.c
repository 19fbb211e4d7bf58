// A libFuzzer target for the structure of files: pictures, point clouds, tags after sound, segments
// and resume records. It reads and writes only in a folder of its own.
#include "cli/job/ledger.h"
#include "cli/media/end_tags.h"
#include "cli/media/image.h"
#include "cli/media/oklab_css.h"
#include "cli/media/plain_png.h"
#include "cli/media/point_file.h"
#include "cli/media/svg_mend.h"
#include "cli/media/svg_tree.h"
#include "cli/output/segment.h"

#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// The input is saved as the folder's ledger, and is read from there as every other kind of file.
static char *folder, *input, *frame;

static void remove_folder(void)
{
    unlink(input);
    unlink(frame);
    rmdir(folder);
}

static void save_input(const uint8_t *data, size_t size)
{
    if (!folder) {
        folder = g_dir_make_tmp("motes-fuzz-XXXXXX", NULL);
        g_assert(folder);
        input = g_build_filename(folder, LEDGER_NAME, NULL);
        frame = g_build_filename(folder, "0000.png", NULL);
        g_assert(g_file_set_contents(frame, "frame", -1, NULL) && atexit(remove_folder) == 0);
    }
    unlink(input); // some versions of GLib would leave the end of a longer file
    g_assert(g_file_set_contents_full(input, (const char *)data, (gssize)size,
                                      G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static void assert_explained(const struct error *error)
{
    g_assert(error->status == STATUS_BAD_INPUT && *error->message);
}

static void assert_inside(const struct picture_file *file, const uint8_t *part, size_t size)
{
    g_assert(!part || (part >= file->bytes && part + size <= file->bytes + file->size));
}

// A document with links is only parsed, since mending it would open what they name.
static void try_svg(const struct picture_file *file)
{
    struct error error = {0};
    struct svg_tree tree = {0};
    bool closed = svg_tree_parse(file, &tree, &error) && tree.document;
    for (xmlNode *element = NULL; closed && (element = svg_tree_next(&tree, element));)
        closed = !svg_link(element);
    svg_tree_clear(&tree);
    if (!closed)
        return;
    g_autoptr(GChecksum) sources = g_checksum_new(G_CHECKSUM_MD5);
    g_autoptr(GBytes) mended = svg_mend(file, 1, sources, &error);
    if (!mended)
        assert_explained(&error);
}

static void try_picture(const uint8_t *data, size_t size)
{
    struct error error = {0};
    struct picture_file file = {0};
    g_autoptr(GBytes) contents = g_bytes_new_static(data, size);
    exif_orientation(data, size);
    if (!picture_file_inspect(contents, input, &file, &error)) {
        assert_explained(&error);
        return;
    }
    assert_inside(&file, file.profile, file.profile_size);
    assert_inside(&file, file.cicp, 4);
    if (file.codec == AV_CODEC_ID_SVG)
        try_svg(&file);

    // The high bytes of a PNG's sides: a large one would spend the time on empty memory.
    struct image image = {0};
    if (size > 24 && !(data[16] | data[17] | data[18] | data[20] | data[21] | data[22]) &&
        plain_png_decode(data, size, &image))
        g_assert(image.width == data[19] && image.height == data[23]);
    image_clear(&image);
}

static void assert_finite(const float *numbers, size_t count)
{
    for (size_t i = 0; numbers && i < count; i++)
        g_assert(isfinite(numbers[i]));
}

static void try_points(size_t size)
{
    struct error error = {0};
    struct point_set set;
    if (!point_file_read(input, 1, &set, &error)) {
        assert_explained(&error);
        g_assert(!set.count && !set.positions);
        return;
    }
    g_assert(set.count <= size / 3 && point_file_probe(input, &error));
    assert_finite((const float *)set.positions, 3 * set.count);
    assert_finite((const float *)set.linear, 4 * set.count);
    assert_finite((const float *)set.normals, 3 * set.count);
    assert_finite((const float *)set.velocities, 3 * set.count);
    assert_finite(set.sizes, set.count);
    point_set_clear(&set);
}

static void try_color(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    g_autoptr(GString) color = g_string_new(NULL);
    bool converted = oklab_css_to_rgb(text, size % 2, color);
    g_assert(converted == (color->len > 0));
}

static void try_end_tags(size_t size)
{
    int file = open(input, O_RDONLY | O_CLOEXEC);
    g_assert(file >= 0);
    int64_t start = end_tags_find(file, (int64_t)size);
    g_assert(start >= 0 && start <= (int64_t)size);
    close(file);
}

static void try_segment(size_t size)
{
    struct error error = {0};
    struct segment segment;
    if (segment_read(input, &segment, &error)) {
        g_assert(segment.bytes < (int64_t)size && segment.total > 0 && segment.fps.denominator > 0);
        g_free(segment_describe_whole(&segment));
    } else {
        assert_explained(&error);
    }
    segment_free(&segment);
}

// Whatever a ledger held, a new record counts, and only for its own origin.
static void try_ledger(void)
{
    struct error error = {0};
    struct ledger *ledger = ledger_create();
    g_auto(GStrv) origins = ledger_origins(ledger, frame);
    for (char **origin = origins; *origin; origin++)
        ledger_vouches(ledger, frame, *origin);
    ledger_destroy(ledger);

    g_assert(ledger_record(frame, "new", &error));
    ledger = ledger_create();
    g_assert(ledger_vouches(ledger, frame, "new") && !ledger_vouches(ledger, frame, "old"));
    ledger_destroy(ledger);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    save_input(data, size);
    try_picture(data, size);
    try_points(size);
    try_color(data, size);
    try_end_tags(size);
    try_segment(size);
    try_ledger();
    return 0;
}
