#include "cli/media/model/mesh_file.h"

#include "cli/media/file.h"
#include "cli/media/model/gltf_mend.h"
#include "cli/media/model/importer.h"
#include "cli/media/model/mesh_gather.h"
#include "cli/media/model/ply_mend.h"

#include <string.h>

// assimp knows the model by this name, since it would tidy the real one, and choose by its ending.
#define STEM "motes-model"

#define UTF16_FAULT "this text is UTF-16; save it as UTF-8"

static const struct {
    const char *ending, *title;
} formats[] = {[MESH_GLTF] = {"gltf", "glTF"},
               [MESH_GLB] = {"glb", "GLB"},
               [MESH_OBJ] = {"obj", "OBJ"},
               [MESH_STL] = {"stl", "STL"},
               [MESH_PLY] = {"ply", "PLY"}};

struct reading {
    const char *path;
    enum mesh_format format;
    GHashTable *files; // bytes, by the name that assimp asks for
};

static GBytes *map_link(const struct reading *reading, const char *name)
{
    g_autofree char *own = g_path_get_basename(reading->path);
    g_autofree char *twin = g_strdup_printf("%.*s.mtl", (int)strlen(own) - 4, own);
    const char *fault;
    g_autofree char *path =
        model_link_find(reading->path, g_str_equal(name, STEM ".mtl") ? twin : name, &fault);
    struct error ignored;
    return path ? file_map(path, &ignored) : NULL;
}

static const void *find_file(void *user, const char *name, size_t *size)
{
    const struct reading *reading = user;
    GBytes *bytes = g_hash_table_lookup(reading->files, name);
    if (!bytes && (bytes = map_link(reading, name)))
        g_hash_table_insert(reading->files, g_strdup(name), bytes);
    return bytes ? g_bytes_get_data(bytes, size) : NULL;
}

static bool fail_reading(const struct reading *reading, const char *fault, struct error *error)
{
    g_autofree char *valid = g_utf8_make_valid(fault, (gssize)strnlen(fault, 300));
    g_autofree char *own = g_strconcat(STEM ".", formats[reading->format].ending, NULL);
    g_autofree char *name = g_path_get_basename(reading->path);
    g_autoptr(GString) text = g_string_new(g_strdelimit(valid, "\r\n", ' '));
    g_string_replace(text, own, name, 0);
    return error_set(error, STATUS_BAD_INPUT, "can't read the %s file: %s",
                     formats[reading->format].title, text->str);
}

static bool has_polygons(const struct aiScene *scene)
{
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        if (scene->mMeshes[i]->mPrimitiveTypes & aiPrimitiveType_POLYGON)
            return true;
    }
    return false;
}

static bool import(const struct reading *reading, struct importer *importer, const char *name,
                   int threads, struct mesh *mesh, struct error *error)
{
    const struct aiScene *scene = importer_read(importer, name);
    if (scene && !mesh_scene_is_sound(scene))
        return fail_reading(reading, "a face has a corner that doesn't exist", error);
    if (scene && has_polygons(scene))
        scene = importer_triangulate(importer);
    if (!scene)
        return fail_reading(reading, importer_fault(importer), error);
    g_autofree struct coat *coats = g_new(struct coat, scene->mNumMaterials);
    if (!mesh_paint(mesh, coats, scene, reading->path, reading->format, threads, error) ||
        !mesh_gather(mesh, scene, coats, reading->path, error))
        return false;
    mesh->is_z_up = reading->format == MESH_STL;
    mesh->means_facets = reading->format == MESH_GLTF || reading->format == MESH_GLB;
    // An STL file's normals are only those of its facets.
    for (size_t i = 0; reading->format == MESH_STL && i < mesh->vertex_count; i++)
        memset(mesh->vertices[i].normal, 0, sizeof mesh->vertices[i].normal);
    return true;
}

// With a byte order mark or without, every other byte of its first letters is 0.
static bool is_utf16(GBytes *bytes)
{
    size_t size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    return size >= 8 && !text[2] != !text[3] && !text[2] == !text[4] && !text[3] == !text[5] &&
           !text[2] == !text[6] && !text[3] == !text[7];
}

// A binary file may start with "solid" too, so text is told by having no 0 where the count would
// be.
static bool check_stl(GBytes *bytes, struct error *error)
{
    enum { HEADER = 84, RECORD = 50 };
    size_t size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    uint32_t count = 0;
    if (size >= HEADER)
        memcpy(&count, text + HEADER - sizeof count, sizeof count);
    count = GUINT32_FROM_LE(count);
    size_t wanted = HEADER + (size_t)RECORD * count;
    if (size == wanted)
        return true;
    if (is_utf16(bytes))
        return error_set(error, STATUS_BAD_INPUT, UTF16_FAULT);
    if (size && !memchr(text, 0, MIN(size, HEADER)) && memmem(text, MIN(size, HEADER), "solid", 5))
        return memmem(text, size, "endsolid", 8) ||
               error_set(error, STATUS_BAD_INPUT,
                         "this STL file is cut short: it has no \"endsolid\"");
    if (size < HEADER || count > MESH_MAX_TRIANGLES)
        return error_set(error, STATUS_BAD_INPUT,
                         "this isn't an STL file, or its header is damaged");
    return error_set(
        error, STATUS_BAD_INPUT,
        "this STL file is %s: its header promises %u triangles in %zu bytes, and it has %zu",
        size < wanted ? "cut short" : "too long", count, wanted, size);
}

static bool read_bytes(const char *path, GBytes *bytes, int threads, struct mesh *mesh,
                       struct error *error)
{
    g_autoptr(GHashTable) files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    struct reading reading = {path, mesh_format_of(path, bytes), files};
    if (reading.format == MESH_UNKNOWN)
        return error_set(error, STATUS_BAD_INPUT,
                         "this isn't a model that can be read; those are glTF, GLB, OBJ, STL, PLY, "
                         "XYZ and CSV");
    if (reading.format == MESH_STL && !check_stl(bytes, error))
        return false;
    if ((reading.format == MESH_OBJ || reading.format == MESH_GLTF) && is_utf16(bytes))
        return error_set(error, STATUS_BAD_INPUT, UTF16_FAULT);
    if (!model_links_check(path, bytes, error))
        return false;
    GBytes *mended = NULL;
    if (reading.format == MESH_PLY && !(mended = ply_mend(path, bytes, error)))
        return false;
    if ((reading.format == MESH_GLTF || reading.format == MESH_GLB) &&
        (mended = gltf_mend(path, bytes, reading.format, files)))
        reading.format = MESH_GLTF;
    char *name = g_strconcat(STEM ".", formats[reading.format].ending, NULL);
    g_hash_table_replace(files, name, mended ? mended : g_bytes_ref(bytes));
    struct importer *importer = importer_create(formats[reading.format].ending,
                                                (struct importer_files){find_file, &reading});
    bool read = importer ? import(&reading, importer, name, threads, mesh, error)
                         : error_out_of_memory(error);
    importer_destroy(importer);
    return read;
}

bool mesh_file_read(const char *path, int threads, struct mesh *mesh, struct error *error)
{
    *mesh = (struct mesh){0};
    g_autoptr(GBytes) bytes = file_map(path, error);
    if (!bytes)
        return false;
    if (read_bytes(path, bytes, threads, mesh, error))
        return true;
    mesh_clear(mesh);
    return error_prefix(error, "%s: ", path);
}
