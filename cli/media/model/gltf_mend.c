// assimp 5.2 loses the corners of a Draco mesh if they take 32 bits, as those of any large one do,
// so they are decoded into a buffer of their own. Nor does it know where a WebP or AVIF texture is
// named.
#include "cli/media/model/gltf_mend.h"

#include "cli/media/file.h"
#include "cli/media/model/importer.h"

#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

#define OWN_BUFFER "motes-own.bin"

enum { GLTF_UINT32 = 5125 };

struct mending {
    const char *path;
    cJSON *gltf;
    GHashTable *files;
};

static cJSON *extension_of(const cJSON *item, const char *name)
{
    return cJSON_GetObjectItem(cJSON_GetObjectItem(item, "extensions"), name);
}

static size_t whole_number(const cJSON *item, const char *key, size_t otherwise)
{
    double number = cJSON_GetNumberValue(cJSON_GetObjectItem(item, key));
    return number >= 0 && number < 1e15 ? (size_t)number : otherwise;
}

// The item of one of the document's lists that a key gives the index of.
static cJSON *follow(const cJSON *gltf, const char *list, const cJSON *item, const char *key)
{
    return cJSON_GetArrayItem(cJSON_GetObjectItem(gltf, list),
                              (int)MIN(whole_number(item, key, INT_MAX), INT_MAX));
}

static void set_number(cJSON *item, const char *key, size_t number)
{
    cJSON_DeleteItemFromObject(item, key);
    cJSON_AddNumberToObject(item, key, (double)number);
}

// A GLB file's second chunk becomes a buffer with a name.
static void name_own_buffer(const struct mending *mending, GBytes *bytes)
{
    size_t size = 0, start = 12;
    const uint8_t *data = g_bytes_get_data(bytes, &size);
    uint32_t length;
    memcpy(&length, data + start, sizeof length);
    start += 8 + (GUINT32_FROM_LE(length) + (size_t)3) / 4 * 4 + 8;
    cJSON *first = cJSON_GetArrayItem(cJSON_GetObjectItem(mending->gltf, "buffers"), 0);
    if (start >= size || !first || cJSON_HasObjectItem(first, "uri"))
        return;
    cJSON_AddStringToObject(first, "uri", OWN_BUFFER);
    g_hash_table_insert(mending->files, g_strdup(OWN_BUFFER),
                        g_bytes_new_from_bytes(bytes, start, size - start));
}

static GBytes *find_buffer(const struct mending *mending, const cJSON *buffer)
{
    const char *uri = cJSON_GetStringValue(cJSON_GetObjectItem(buffer, "uri")), *fault;
    GBytes *bytes = uri ? g_hash_table_lookup(mending->files, uri) : NULL;
    if (!uri || bytes)
        return bytes;
    if (g_str_has_prefix(uri, "data:") && strchr(uri, ',')) {
        size_t size = 0;
        void *decoded = g_base64_decode(strchr(uri, ',') + 1, &size);
        bytes = g_bytes_new_take(decoded, size);
    } else {
        g_autofree char *path = model_link_find(mending->path, uri, &fault);
        struct error ignored;
        bytes = path ? file_map(path, &ignored) : NULL;
    }
    if (bytes)
        g_hash_table_insert(mending->files, g_strdup(uri), bytes);
    return bytes;
}

static void give_corners(const struct mending *mending, cJSON *accessor, uint32_t *corners,
                         size_t count)
{
    cJSON *buffers = cJSON_GetObjectItem(mending->gltf, "buffers");
    cJSON *views = cJSON_GetObjectItem(mending->gltf, "bufferViews");
    cJSON *buffer = cJSON_CreateObject(), *view = cJSON_CreateObject();
    size_t index = cJSON_GetArraySize(buffers), size = count * sizeof *corners;
    char *uri = g_strdup_printf("motes-corners-%zu.bin", index);
    cJSON_AddStringToObject(buffer, "uri", uri);
    g_hash_table_insert(mending->files, uri,
                        g_bytes_new_with_free_func(corners, size, free, corners));
    set_number(buffer, "byteLength", size);
    set_number(view, "byteLength", size);
    set_number(view, "buffer", index);
    set_number(accessor, "bufferView", cJSON_GetArraySize(views));
    set_number(accessor, "byteOffset", 0);
    set_number(accessor, "count", count);
    cJSON_AddItemToArray(buffers, buffer);
    cJSON_AddItemToArray(views, view);
}

// What is amiss is left for assimp to explain.
static bool mend_primitive(const struct mending *mending, const cJSON *primitive)
{
    const cJSON *gltf = mending->gltf;
    cJSON *accessor = follow(gltf, "accessors", primitive, "indices");
    const cJSON *view = follow(gltf, "bufferViews",
                               extension_of(primitive, "KHR_draco_mesh_compression"), "bufferView");
    if (!view || whole_number(accessor, "componentType", 0) != GLTF_UINT32)
        return false;
    GBytes *bytes = find_buffer(mending, follow(gltf, "buffers", view, "buffer"));
    size_t start = whole_number(view, "byteOffset", 0), size = whole_number(view, "byteLength", 0);
    if (!bytes || !size || start + size > g_bytes_get_size(bytes))
        return false;
    size_t count = 0;
    uint32_t *corners =
        importer_draco_corners((const char *)g_bytes_get_data(bytes, NULL) + start, size, &count);
    if (corners)
        give_corners(mending, accessor, corners, count);
    return corners;
}

static bool mend_texture(cJSON *texture)
{
    size_t source = whole_number(extension_of(texture, "EXT_texture_webp"), "source", SIZE_MAX);
    source = whole_number(extension_of(texture, "EXT_texture_avif"), "source", source);
    if (source == SIZE_MAX || cJSON_HasObjectItem(texture, "source"))
        return false;
    set_number(texture, "source", source);
    return true;
}

GBytes *gltf_mend(const char *path, GBytes *bytes, enum mesh_format format, GHashTable *files)
{
    struct mending mending = {path, model_parse_gltf(bytes, format), files};
    if (format == MESH_GLB)
        name_own_buffer(&mending, bytes);
    bool changed = false;
    cJSON *item, *primitive;
    cJSON_ArrayForEach(item, cJSON_GetObjectItem(mending.gltf, "meshes"))
    {
        cJSON_ArrayForEach(primitive, cJSON_GetObjectItem(item, "primitives"))
        {
            changed |= mend_primitive(&mending, primitive);
        }
    }
    cJSON_ArrayForEach(item, cJSON_GetObjectItem(mending.gltf, "textures"))
    {
        changed |= mend_texture(item);
    }
    char *text = changed ? cJSON_PrintUnformatted(mending.gltf) : NULL;
    cJSON_Delete(mending.gltf);
    return text ? g_bytes_new_with_free_func(text, strlen(text), cJSON_free, text) : NULL;
}
