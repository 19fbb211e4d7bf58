#include "cli/media/model/mesh_paint.h"

#include "cli/base/warning.h"
#include "cli/media/decode.h"
#include "cli/media/file.h"

#include <assimp/GltfMaterial.h>
#include <assimp/scene.h>
#include <stdlib.h>

static const float CLAY = 0.6F; // the linear grey of what has no colour

struct painting {
    struct mesh *mesh;
    const struct aiScene *scene;
    const char *path;
    enum mesh_format format;
    int threads;
    GPtrArray *names; // of the mesh's textures
};

static GBytes *find_texture(const struct painting *painting, const char *name, struct error *error)
{
    unsigned long index = *name == '*' ? strtoul(name + 1, NULL, 10) : ULONG_MAX;
    if (index < painting->scene->mNumTextures) {
        const struct aiTexture *stored = painting->scene->mTextures[index];
        if (stored->pcData && stored->mWidth)
            return g_bytes_new_static(stored->pcData, stored->mWidth);
    }
    const char *fault = NULL;
    g_autofree char *path = model_link_find(painting->path, name, &fault);
    if (!path)
        error_set(error, STATUS_BAD_INPUT, "%s", fault);
    return path ? file_map(path, error) : NULL;
}

static int load_texture(const struct painting *painting, const char *name)
{
    guint index = 0;
    if (g_ptr_array_find_with_equal_func(painting->names, name, g_str_equal, &index))
        return (int)index;
    g_ptr_array_add(painting->names, g_strdup(name));
    struct mesh *mesh = painting->mesh;
    struct image *image = &mesh->textures[mesh->texture_count];
    g_autofree char *label =
        *name == '*' ? g_strdup_printf("%s: its own texture %s", painting->path, name + 1)
                     : g_strdup_printf("%s: the texture \"%s\"", painting->path, name);
    struct error error;
    struct picture_file file;
    g_autoptr(GBytes) bytes = find_texture(painting, name, &error);
    if (!bytes || !picture_file_inspect(bytes, label, &file, &error) ||
        !decode_picture_file(&file, painting->threads, image, &error))
        warn("%s is left out: %s", label, error.message);
    return mesh->texture_count++;
}

static float finite_or(float number, float otherwise)
{
    return fabsf(number) < 1e9F ? number : otherwise;
}

// assimp turns V over, and restates glTF's transform as one about the texture's middle.
static void read_uv_rows(const struct aiMaterial *source, struct coat *coat)
{
    struct aiUVTransform given = {.mScaling = {1, 1}};
    aiGetMaterialUVTransform(source, AI_MATKEY_UVTRANSFORM(aiTextureType_DIFFUSE, 0), &given);
    double degrees = -finite_or(given.mRotation, 0) * (180 / M_PI);
    double cosine = maths_cos(degrees), sine = maths_sin(degrees);
    double across = finite_or(given.mScaling.x, 1), down = finite_or(given.mScaling.y, 1);
    double left = finite_or(given.mTranslation.x, 0) - across / 2 * (sine - cosine + 1);
    double top = down / 2 * (sine + cosine - 1) + 1 - down - finite_or(given.mTranslation.y, 0);
    vector_store(coat->uv_rows[0],
                 (struct vector){across * cosine, -down * sine, left + down * sine});
    vector_store(coat->uv_rows[1],
                 (struct vector){-across * sine, -down * cosine, top + down * cosine});
}

static void read_texture(const struct painting *painting, const struct aiMaterial *source,
                         struct material *material, struct coat *coat)
{
    struct aiString name;
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    material->texture = -1;
    if (aiGetMaterialTexture(source, aiTextureType_DIFFUSE, 0, &name, NULL, &coat->uv_set, NULL,
                             NULL, modes, NULL) != aiReturn_SUCCESS ||
        !name.length)
        return;
    material->texture = load_texture(painting, name.data);
    for (int axis = 0; axis < 2; axis++)
        material->wraps[axis] = modes[axis] == aiTextureMapMode_Clamp    ? WRAP_CLAMP
                                : modes[axis] == aiTextureMapMode_Mirror ? WRAP_MIRROR
                                                                         : WRAP_REPEAT;
    read_uv_rows(source, coat);
}

static void read_gltf_alpha(const struct aiMaterial *source, struct material *material)
{
    struct aiString mode = {0};
    aiGetMaterialString(source, AI_MATKEY_GLTF_ALPHAMODE, &mode);
    material->alpha = g_str_equal(mode.data, "MASK")    ? ALPHA_MASK
                      : g_str_equal(mode.data, "BLEND") ? ALPHA_BLEND
                                                        : ALPHA_OPAQUE;
    aiGetMaterialFloatArray(source, AI_MATKEY_GLTF_ALPHACUTOFF, &material->cutoff, NULL);
}

// MeshLab writes "Tr 1" for what is opaque, and Maya a black colour under a texture.
static void read_obj_color(const struct aiMaterial *source, struct material *material,
                           struct coat *coat)
{
    float *color = coat->color;
    aiGetMaterialFloatArray(source, AI_MATKEY_OPACITY, &color[3], NULL);
    color[3] = color[3] > 0 ? color[3] : 1;
    bool is_unused = material->texture >= 0 && color[0] + color[1] + color[2] == 0;
    for (int c = 0; c < 3; c++)
        color[c] = is_unused ? 1 : (float)srgb_to_linear(CLAMP(color[c], 0, 1));
    material->alpha = ALPHA_BLEND;
}

static void read_material(const struct painting *painting, unsigned index, struct coat *coat)
{
    const struct aiMaterial *source = painting->scene->mMaterials[index];
    struct material *material = &painting->mesh->materials[index];
    bool is_gltf = painting->format == MESH_GLTF || painting->format == MESH_GLB;
    struct aiString name = {0};
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    *coat = (struct coat){{1, 1, 1, 1}, .is_encoded = !is_gltf};
    read_texture(painting, source, material, coat);
    // assimp puts glTF's default last.
    coat->is_default =
        is_gltf ? index + 1 == painting->scene->mNumMaterials
                : painting->format != MESH_OBJ || g_str_equal(name.data, AI_DEFAULT_MATERIAL_NAME);
    if (coat->is_default) {
        coat->is_default = material->texture < 0;
        return;
    }
    struct aiColor4D given = {1, 1, 1, 1};
    aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &given);
    const float parts[] = {given.r, given.g, given.b, given.a};
    for (int c = 0; c < 4; c++)
        coat->color[c] = finite_or(parts[c], 1);
    if (is_gltf)
        read_gltf_alpha(source, material);
    else
        read_obj_color(source, material, coat);
}

bool mesh_paint(struct mesh *mesh, struct coat *coats, const struct aiScene *scene,
                const char *path, enum mesh_format format, int threads, struct error *error)
{
    mesh->materials = calloc(scene->mNumMaterials + 1, sizeof *mesh->materials);
    mesh->textures = calloc(scene->mNumMaterials + 1, sizeof *mesh->textures);
    if (!mesh->materials || !mesh->textures)
        return error_out_of_memory(error);
    mesh->material_count = (int)scene->mNumMaterials;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < scene->mNumMaterials; i++)
        read_material(&(struct painting){mesh, scene, path, format, threads, names}, i, &coats[i]);
    return true;
}

// Where colours have three parts, assimp leaves the fourth at 0.
static bool has_alpha(const struct aiMesh *part)
{
    for (unsigned i = 0; part->mColors[0] && i < part->mNumVertices; i++) {
        if (part->mColors[0][i].a > 0)
            return true;
    }
    return false;
}

// Some programs write an OBJ file's colours from 0 to 255.
static float brightest(const struct aiMesh *part)
{
    for (unsigned i = 0; part->mColors[0] && i < part->mNumVertices; i++) {
        struct aiColor4D color = part->mColors[0][i];
        if (color.r >= 2 || color.g >= 2 || color.b >= 2)
            return 255;
    }
    return 1;
}

static float decoded(float level, const float linear[256])
{
    int below = MIN((int)(level * 255), 254);
    return linear[below] + (linear[below + 1] - linear[below]) * (level * 255 - (float)below);
}

void coat_apply(const struct coat *coat, const struct aiMesh *part, struct vertex *vertices)
{
    const struct aiColor4D *colors = part->mColors[0];
    const struct aiVector3D *uvs =
        coat->uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? part->mTextureCoords[coat->uv_set] : NULL;
    float linear[256] = {0}, plain = coat->is_default ? CLAY : 1;
    for (int i = 0; colors && coat->is_encoded && i < 256; i++)
        linear[i] = (float)srgb_to_linear(i / 255.0);
    float scale = coat->is_encoded ? 1 / brightest(part) : 1;
    bool is_clear = has_alpha(part);
    for (unsigned i = 0; i < part->mNumVertices; i++) {
        struct aiColor4D given = colors ? colors[i] : (struct aiColor4D){plain, plain, plain, 1};
        const float own[4] = {given.r * scale, given.g * scale, given.b * scale,
                              is_clear ? given.a : 1};
        for (int c = 0; c < 4; c++) {
            float level = own[c] > 0 ? MIN(own[c], 1) : 0;
            level = colors && coat->is_encoded && c < 3 ? decoded(level, linear) : level;
            vertices[i].color[c] = level * coat->color[c];
        }
        for (int axis = 0; axis < 2; axis++) {
            const float *row = coat->uv_rows[axis];
            vertices[i].uv[axis] =
                uvs ? finite_or(row[0] * uvs[i].x + row[1] * uvs[i].y + row[2], 0) : 0;
        }
    }
}
