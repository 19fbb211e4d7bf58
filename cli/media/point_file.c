#include "cli/media/point_file.h"

#include "cli/base/warning.h"
#include "cli/media/ply_header.h"
#include "cli/media/point_formats.h"

#include <glib.h>
#include <stdlib.h>

static bool ends_in(const char *path, const char *const *endings)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    const char *dot = strrchr(lower, '.');
    return dot && g_strv_contains(endings, dot);
}

static bool is_ply(const char *path, bool *has_faces)
{
    struct error ignored;
    struct intake intake;
    struct ply_header *header = g_new0(struct ply_header, 1);
    bool starts = intake_open(&intake, path, &ignored) && ply_header_starts(&intake);
    *has_faces = false;
    if (starts && ply_header_read(&intake, header, &ignored)) {
        const struct ply_element *faces = ply_header_find(header, "face");
        const struct ply_element *strips = ply_header_find(header, "tristrips");
        *has_faces = (faces && faces->count) || (strips && strips->count);
    }
    g_free(header);
    intake_close(&intake);
    return starts;
}

bool point_file_is_cloud(const char *path)
{
    static const char *const endings[] = {".ply", ".xyz", ".xyzn", ".xyzrgb", ".csv",
                                          ".tsv", ".pts", ".txt",  ".asc",    NULL};
    bool has_faces;
    return is_ply(path, &has_faces) ? !has_faces : ends_in(path, endings);
}

bool point_file_has_faces(const char *path)
{
    bool has_faces;
    return is_ply(path, &has_faces) && has_faces;
}

// What else people have, and would take for a cloud.
static bool refuse_others(struct intake *intake, const char *path, struct error *error)
{
    static const struct {
        const char *signature, *advice;
    } others[] = {
        {"LASF", "this is LAS or LAZ; convert it to PLY, with PDAL or CloudCompare"},
        {"ASTM-E57", "this is E57; convert it to PLY, with PDAL or CloudCompare"},
        {"# .PCD", "this is PCD; convert it to PLY, with PDAL or CloudCompare"},
        {"\x93NUMPY", "this is a NumPy array; save it with numpy.savetxt, or as PLY"},
        {"\x1f\x8b", "this is compressed with gzip; unpack it, or export it as a plain PLY"},
        {"PK\x03\x04", "this is a ZIP archive; unpack it, or export it as a plain PLY or CSV"},
        {"\xff\xfe", "this text is UTF-16; save it as UTF-8"},
        {"\xfe\xff", "this text is UTF-16; save it as UTF-8"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        size_t size = strlen(others[i].signature);
        const uint8_t *start = intake_take(intake, size);
        intake->at = 0;
        if (start && memcmp(start, others[i].signature, size) == 0)
            return error_set(error, STATUS_BAD_INPUT, "%s", others[i].advice);
    }
    if (ends_in(path, (const char *const[]){".glb", ".gltf", ".obj", ".stl", NULL}))
        return error_set(error, STATUS_BAD_INPUT,
                         "this is a mesh, not a cloud; give it as a \"model\"");
    return !ends_in(path, (const char *const[]){".splat", ".ksplat", NULL}) ||
           error_set(error, STATUS_BAD_INPUT,
                     "this is a packed Gaussian splat; export it as a plain PLY");
}

static bool read_once(struct point_reading *reading, struct error *error)
{
    if (ply_header_starts(&reading->intake))
        return point_ply_read(reading, error);
    return refuse_others(&reading->intake, reading->path, error) && point_text_read(reading, error);
}

static bool read_file(const char *path, int threads, bool only_probe, struct point_set *set,
                      struct error *error)
{
    *set = (struct point_set){0};
    g_autofree struct point_reading *reading = g_new0(struct point_reading, 1);
    reading->path = path;
    reading->threads = threads;
    reading->only_probe = only_probe;
    reading->sink.set = set;
    bool read = intake_open(&reading->intake, path, error);
    for (bool done = !read; !done;) {
        read = read_once(reading, error) || error_prefix(error, "%s: ", path);
        done = !read || only_probe || point_sink_finish(&reading->sink);
    }
    size_t skipped = reading->sink.skipped;
    if (read && skipped)
        warn("%s: %zu of its %zu points %s left out, for numbers that aren't finite", path, skipped,
             skipped + set->count, skipped == 1 ? "is" : "are");
    free(reading->sink.intensities);
    intake_close(&reading->intake);
    if (!read || only_probe)
        point_set_clear(set);
    return read;
}

bool point_file_read(const char *path, int threads, struct point_set *set, struct error *error)
{
    return read_file(path, threads, false, set, error);
}

bool point_file_probe(const char *path, struct error *error)
{
    struct point_set set;
    return read_file(path, 1, true, &set, error);
}
