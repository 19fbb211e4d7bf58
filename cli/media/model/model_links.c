#include "cli/media/model/model_links.h"

#include "cli/base/warning.h"
#include "cli/media/file.h"

#include <cJSON.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { GLB_HEADER = 20, LONGEST_LINE = 4096, MOST_LINES = 4096 };

enum mesh_format mesh_format_of(const char *path, GBytes *bytes)
{
    size_t size = 0;
    const char *start = g_bytes_get_data(bytes, &size);
    if (size >= GLB_HEADER && memcmp(start, "glTF", 4) == 0)
        return MESH_GLB;
    if (size >= 4 && memcmp(start, "ply", 3) == 0 && g_ascii_isspace(start[3]))
        return MESH_PLY;
    const char *dot = strrchr(path, '.');
    return !dot                                ? MESH_UNKNOWN
           : !g_ascii_strcasecmp(dot, ".gltf") ? MESH_GLTF
           : !g_ascii_strcasecmp(dot, ".obj")  ? MESH_OBJ
           : !g_ascii_strcasecmp(dot, ".stl")  ? MESH_STL
                                               : MESH_UNKNOWN;
}

// The folder's path is a real one. A file that isn't there leaves the fault as it is.
static char *find_within(const char *folder, const char *name, const char **fault)
{
    g_autofree char *joined = g_canonicalize_filename(name, folder);
    char *real = realpath(joined, NULL);
    g_autofree char *path = g_strdup(real);
    free(real);
    g_autofree char *inside = g_build_filename(folder, "/", NULL);
    if (!g_str_has_prefix(path ? path : joined, inside))
        *fault = "it is outside the model's folder; copy it beside the model";
    else if (path && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        *fault = "it isn't a regular file";
    else
        return g_steal_pointer(&path);
    return NULL;
}

char *model_link_find(const char *model, const char *name, const char **fault)
{
    *fault = "only local files are read, never URLs";
    if (strstr(name, "://"))
        return NULL;
    *fault = "there is no such file";
    g_autofree char *given = g_path_get_dirname(model);
    char *folder = realpath(given, NULL), *found = NULL;
    g_autofree char *plain = g_strdelimit(g_strdup(name), "\\", '/');
    g_autofree char *unescaped = g_uri_unescape_string(plain, NULL);
    // Programs often write where a texture lay on their own machine, and it is sent beside the
    // model.
    g_autofree char *last = g_path_get_basename(plain);
    const char *spellings[] = {plain, unescaped, last};
    for (size_t i = 0; folder && !found && i < G_N_ELEMENTS(spellings); i++)
        found = spellings[i] ? find_within(folder, spellings[i], fault) : NULL;
    free(folder);
    return found;
}

cJSON *model_parse_gltf(GBytes *bytes, enum mesh_format format)
{
    size_t size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    if (format == MESH_GLTF)
        return cJSON_ParseWithLength(text, size);
    uint32_t length;
    memcpy(&length, text + 12, sizeof length);
    return cJSON_ParseWithLength(text + GLB_HEADER,
                                 MIN(GUINT32_FROM_LE(length), size - GLB_HEADER));
}

// NULL where the data is in the model itself.
static const char *uri_of(const cJSON *item)
{
    const char *uri = cJSON_GetStringValue(cJSON_GetObjectItem(item, "uri"));
    return uri && !g_str_has_prefix(uri, "data:") ? uri : NULL;
}

static bool lists(const cJSON *gltf, const char *list, const char *extension)
{
    const cJSON *item;
    cJSON_ArrayForEach(item, cJSON_GetObjectItem(gltf, list))
    {
        if (g_strcmp0(cJSON_GetStringValue(item), extension) == 0)
            return true;
    }
    return false;
}

static bool check_extensions(const char *model, const cJSON *gltf, struct error *error)
{
    static const char *const compressions[] = {"EXT_meshopt_compression", "KHR_meshopt_compression",
                                               "KHR_mesh_quantization"};
    for (size_t i = 0; i < G_N_ELEMENTS(compressions); i++) {
        if (lists(gltf, "extensionsRequired", compressions[i]))
            return error_set(error, STATUS_BAD_INPUT,
                             "it is compressed with %s, which can't be read; export it with Draco, "
                             "or with no compression",
                             compressions[i]);
    }
    if (lists(gltf, "extensionsRequired", "KHR_texture_basisu"))
        warn("%s: textures compressed with KHR_texture_basisu are left out; export them as PNG, "
             "JPEG or WebP",
             model);
    if (lists(gltf, "extensionsUsed", "EXT_mesh_gpu_instancing"))
        warn("%s: the copies that EXT_mesh_gpu_instancing makes are left out", model);
    return true;
}

static bool check_gltf(const char *model, const cJSON *gltf, struct error *error)
{
    const cJSON *asset = cJSON_GetObjectItem(gltf, "asset"), *buffer;
    const char *version = cJSON_GetStringValue(cJSON_GetObjectItem(asset, "version"));
    if (!version || *version != '2')
        return error_set(error, STATUS_BAD_INPUT, "%s",
                         version ? "only version 2 of glTF can be read"
                                 : "this glTF file is damaged or truncated");
    cJSON_ArrayForEach(buffer, cJSON_GetObjectItem(gltf, "buffers"))
    {
        const char *uri = uri_of(buffer), *fault = NULL;
        g_autofree char *path = uri ? model_link_find(model, uri, &fault) : NULL;
        if (uri && !path)
            return error_set(error, STATUS_BAD_INPUT, "can't read its buffer \"%.200s\": %s", uri,
                             fault);
    }
    return check_extensions(model, gltf, error);
}

// What follows a word, on each line that starts with it.
static GPtrArray *lines_after(GBytes *bytes, const char *word, size_t limit)
{
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    size_t size = 0, length = strlen(word);
    const char *start = g_bytes_get_data(bytes, &size), *end = start + MIN(size, limit);
    for (const char *at = start;
         found->len < MOST_LINES && (at = memmem(at, end - at, word, length)); at += length) {
        const char *line = at;
        while (line > start && (line[-1] == ' ' || line[-1] == '\t'))
            line--;
        if (line > start && line[-1] != '\n' && line[-1] != '\r')
            continue;
        char *rest = g_strndup(at + length, MIN(end - at - length, LONGEST_LINE));
        rest[strcspn(rest, "\r\n")] = '\0';
        g_ptr_array_add(found, g_strstrip(rest));
    }
    return found;
}

// Where the library that an OBJ file names is missing, that of its own name is read.
static char *find_library(const char *model, const char *name, const char **fault)
{
    char *path = model_link_find(model, name, fault);
    if (path)
        return path;
    const char *ignored;
    g_autofree char *own = g_path_get_basename(model);
    g_autofree char *twin = g_strdup_printf("%.*s.mtl", (int)strlen(own) - 4, own);
    return model_link_find(model, twin, &ignored);
}

bool model_links_check(const char *model, GBytes *bytes, struct error *error)
{
    enum mesh_format format = mesh_format_of(model, bytes);
    if (format == MESH_GLTF || format == MESH_GLB) {
        cJSON *gltf = model_parse_gltf(bytes, format);
        bool good = check_gltf(model, gltf, error);
        cJSON_Delete(gltf);
        return good;
    }
    g_autoptr(GPtrArray) names = lines_after(bytes, "mtllib", format == MESH_OBJ ? SIZE_MAX : 0);
    for (guint i = 0; i < names->len; i++) {
        const char *fault = NULL;
        g_autofree char *path = find_library(model, names->pdata[i], &fault);
        if (!path)
            warn("%s: the materials in \"%.200s\" are left out: %s", model, (char *)names->pdata[i],
                 fault);
    }
    return true;
}

static bool add_link(GPtrArray *paths, const char *model, const char *name)
{
    const char *fault;
    char *path = name ? model_link_find(model, name, &fault) : NULL;
    if (path)
        g_ptr_array_add(paths, path);
    return path;
}

// Options may come before a name, which may have spaces of its own.
static void add_textures(GPtrArray *paths, const char *model, GBytes *bytes, const char *word,
                         size_t limit)
{
    g_autoptr(GPtrArray) lines = lines_after(bytes, word, limit);
    for (guint i = 0; i < lines->len; i++) {
        const char *name = lines->pdata[i];
        while (!add_link(paths, model, name) && (name = strpbrk(name, " \t")))
            name++;
    }
}

static void add_libraries(GPtrArray *paths, const char *model, GBytes *bytes)
{
    g_autoptr(GPtrArray) names = lines_after(bytes, "mtllib", SIZE_MAX);
    for (guint i = 0; i < names->len; i++) {
        const char *fault;
        struct error ignored;
        char *path = find_library(model, names->pdata[i], &fault);
        if (!path)
            continue;
        g_ptr_array_add(paths, path);
        g_autoptr(GBytes) library = file_map(path, &ignored);
        if (library)
            add_textures(paths, model, library, "map_Kd", SIZE_MAX);
    }
}

GPtrArray *model_linked_files(const char *model)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    struct error ignored;
    g_autoptr(GBytes) bytes = file_map(model, &ignored);
    enum mesh_format format = bytes ? mesh_format_of(model, bytes) : MESH_UNKNOWN;
    if (format == MESH_OBJ)
        add_libraries(paths, model, bytes);
    if (format == MESH_PLY)
        add_textures(paths, model, bytes, "comment TextureFile", LONGEST_LINE);
    if (format != MESH_GLTF && format != MESH_GLB)
        return paths;
    cJSON *gltf = model_parse_gltf(bytes, format), *item;
    for (int i = 0; i < 2; i++) {
        cJSON_ArrayForEach(item, cJSON_GetObjectItem(gltf, i ? "images" : "buffers"))
            add_link(paths, model, uri_of(item));
    }
    cJSON_Delete(gltf);
    return paths;
}
