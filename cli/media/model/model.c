#include "cli/media/model/model.h"

#include "cli/media/cloud_survey.h"
#include "cli/media/model/mesh_creases.h"
#include "cli/media/model/mesh_file.h"
#include "cli/media/model/mesh_sample.h"
#include "cli/media/model/sculpture.h"
#include "cli/media/model/turntable.h"
#include "cli/media/point_file.h"

#include <glib.h>
#include <libavutil/mem.h>
#include <libavutil/murmur3.h>
#include <stdio.h>
#include <stdlib.h>

// How many points a mesh has when their spacing decides.
enum { FEWEST_POINTS = 1000, MOST_POINTS = 8000000 };

// It is centred, and its longest side is 1.
struct model {
    struct mesh mesh; // or else
    struct point_set cloud;
    enum up up; // as far as can be told
    double area;
    double radius; // of its furthest point
};

bool model_is_named(const char *path)
{
    static const char *const endings[] = {".glb", ".gltf", ".obj", ".stl", ".ply", ".xyz", NULL};
    g_autofree char *lower = g_ascii_strdown(path, -1);
    const char *dot = strrchr(lower, '.');
    return (dot && g_strv_contains(endings, dot)) || g_strv_contains(sculpture_names, path);
}

// Only the triangles count, since a file may have vertices that none uses.
static bool fit_mesh(struct model *model)
{
    struct mesh *mesh = &model->mesh;
    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        const float *at = mesh->vertices[mesh->triangles[i / 3].corners[i % 3]].at;
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = MIN(low[axis], at[axis]);
            high[axis] = MAX(high[axis], at[axis]);
        }
    }
    double longest = MAX(MAX(high[0] - low[0], high[1] - low[1]), high[2] - low[2]);
    if (!(longest > 0))
        return false;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            double at = (mesh->vertices[i].at[axis] - (low[axis] + high[axis]) / 2) / longest;
            mesh->vertices[i].at[axis] = (float)CLAMP(at, -1, 1);
        }
    }
    double furthest = 0;
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        struct vector at =
            vector_of_floats(mesh->vertices[mesh->triangles[i / 3].corners[i % 3]].at);
        furthest = MAX(furthest, vector_dot(at, at));
    }
    model->radius = sqrt(furthest);
    model->area = mesh_area(mesh);
    model->up = mesh->is_z_up ? UP_Z : UP_Y;
    return model->area > 0;
}

// How many cells of a grid hold a point. A table of bits stands for the grid.
static size_t count_cells(const struct point_set *cloud, int side, uint8_t *bits, size_t size)
{
    memset(bits, 0, size);
    size_t count = 0;
    for (size_t i = 0; i < cloud->count; i++) {
        uint32_t hash = 0;
        for (int axis = 0; axis < 3; axis++)
            hash = maths_hash(hash + (uint32_t)((cloud->positions[i][axis] + 1.013) * side));
        size_t bit = hash % (8 * size);
        count += !(bits[bit / 8] >> bit % 8 & 1);
        bits[bit / 8] |= (uint8_t)(1 << bit % 8);
    }
    return count;
}

// The area of the surface that its points lie on: that of the cells which hold any, on the finest
// grid at which most hold several.
static double cloud_area(const struct point_set *cloud)
{
    size_t size = cloud->count + 64;
    uint8_t *bits = g_malloc(size);
    double area = 1;
    for (int side = 2; side <= 1 << 14; side *= 2) {
        size_t cells = count_cells(cloud, side, bits, size);
        if (cells * 3 > cloud->count)
            break;
        area = (double)cells / side / side;
    }
    g_free(bits);
    return area;
}

static bool fit_cloud(struct model *model)
{
    struct point_set *cloud = &model->cloud;
    struct cloud_survey survey = {0};
    cloud_survey_add(&survey, cloud);
    struct cloud_box box = cloud_survey_box(&survey);
    model->up = cloud_survey_up(&survey, &box);
    cloud_survey_clear(&survey);
    point_set_fit(cloud, 1);
    double furthest = 0;
    for (size_t i = 0; i < cloud->count; i++) {
        struct vector at = vector_of_floats(cloud->positions[i]);
        furthest = MAX(furthest, vector_dot(at, at));
    }
    model->radius = furthest > 0 ? sqrt(furthest) : 0.5;
    model->area = cloud->sizes ? 1 : cloud_area(cloud);
    return cloud->count > 0;
}

static bool load(struct model *model, const struct picture *picture, int threads,
                 struct error *error)
{
    const char *path = picture->path;
    if (picture->modelling.sculpture)
        return sculpture_make(picture->modelling.sculpture - 1, &model->mesh, error) &&
               fit_mesh(model);
    if (point_file_is_cloud(path))
        return point_file_read(path, threads, &model->cloud, error) &&
               (fit_cloud(model) ||
                error_set(error, STATUS_BAD_INPUT, "%s: it has no points", path));
    return mesh_file_read(path, threads, &model->mesh, error) &&
           (fit_mesh(model) ||
            error_set(error, STATUS_BAD_INPUT,
                      "%s: it has no faces with any area; a cloud of points must be PLY or XYZ",
                      path));
}

struct model *model_open(const struct picture *picture, int threads, struct error *error)
{
    struct model *model = g_new0(struct model, 1);
    if (load(model, picture, threads, error) &&
        (model->cloud.count || mesh_find_creases(&model->mesh, threads, error)))
        return model;
    model_close(model);
    return NULL;
}

void model_close(struct model *model)
{
    if (!model)
        return;
    mesh_clear(&model->mesh);
    point_set_clear(&model->cloud);
    g_free(model);
}

static void add_array(struct AVMurMur3 *sum, const void *items, size_t count, size_t size)
{
    uint64_t length = items ? count * size : 0;
    av_murmur3_update(sum, (const uint8_t *)&length, sizeof length);
    for (size_t done = 0; done < length; done += 1 << 30)
        av_murmur3_update(sum, (const uint8_t *)items + done, MIN(length - done, 1 << 30));
}

void model_digest(const struct model *model, char digest[PICTURE_DIGEST_SIZE])
{
    const struct mesh *mesh = &model->mesh;
    const struct point_set *cloud = &model->cloud;
    struct AVMurMur3 *sum = av_murmur3_alloc();
    av_murmur3_init(sum);
    add_array(sum, mesh->vertices, mesh->vertex_count, sizeof *mesh->vertices);
    add_array(sum, mesh->triangles, mesh->triangle_count, sizeof *mesh->triangles);
    add_array(sum, mesh->materials, mesh->material_count, sizeof *mesh->materials);
    for (int i = 0; i < mesh->texture_count; i++) {
        const struct image *texture = &mesh->textures[i];
        add_array(sum, &texture->width, 1, sizeof texture->width);
        add_array(sum, texture->pixels, (size_t)texture->width * texture->height, 4);
    }
    add_array(sum, cloud->positions, cloud->count, sizeof *cloud->positions);
    add_array(sum, cloud->colors, cloud->count, sizeof *cloud->colors);
    add_array(sum, cloud->normals, cloud->count, sizeof *cloud->normals);
    add_array(sum, cloud->sizes, cloud->count, sizeof *cloud->sizes);
    uint8_t bytes[16];
    av_murmur3_final(sum, bytes);
    av_free(sum);
    for (size_t i = 0; i < sizeof bytes; i++)
        snprintf(digest + 2 * i, 3, "%02x", bytes[i]);
}

// One at random from each of so many runs, since a scanner's order has rows.
static bool thin_cloud(const struct point_set *cloud, size_t count, struct point_set *set)
{
    *set = (struct point_set){count, malloc(count * sizeof *set->positions),
                              malloc(count * sizeof *set->colors),
                              .normals = calloc(count, sizeof *set->normals),
                              .sizes = malloc(count * sizeof *set->sizes)};
    if (!set->positions || !set->colors || !set->normals || !set->sizes)
        return false;
    float growth = (float)sqrt((double)cloud->count / (double)count);
    for (size_t i = 0; i < count; i++) {
        size_t first = i * cloud->count / count, end = (i + 1) * cloud->count / count;
        size_t own = first + maths_hash((uint32_t)i) % (end - first);
        memcpy(set->positions[i], cloud->positions[own], sizeof *set->positions);
        memcpy(set->colors[i], cloud->colors ? cloud->colors[own] : (uint8_t[]){203, 203, 203, 255},
               sizeof *set->colors);
        if (cloud->normals)
            vector_store(set->normals[i],
                         vector_unit(vector_of_floats(cloud->normals[own]), (struct vector){0}));
        set->sizes[i] = cloud->sizes ? MIN(cloud->sizes[own] * growth, 1) : 1;
    }
    return true;
}

// Stands the points up, sizes them, and leaves out those that are transparent.
static void finish_points(struct point_set *set, struct stance stance, float usual)
{
    size_t kept = 0;
    for (size_t i = 0; i < set->count; i++) {
        if (!set->colors[i][3])
            continue;
        stance_turn(stance, set->positions[i]);
        stance_turn(stance, set->normals[i]);
        for (int axis = 0; axis < 3; axis++) {
            set->positions[kept][axis] = (float)stance.scale * set->positions[i][axis];
            set->normals[kept][axis] = set->normals[i][axis];
        }
        memmove(set->colors[kept], set->colors[i], sizeof *set->colors);
        set->sizes[kept++] = (float)stance.scale * (usual * set->sizes[i]);
    }
    set->count = kept;
    point_set_measure(set);
}

static const float *mesh_place(const void *mesh, size_t corner)
{
    const struct mesh *own = mesh;
    return own->vertices[own->triangles[corner / 3].corners[corner % 3]].at;
}

static const float *cloud_place(const void *cloud, size_t point)
{
    return ((const struct point_set *)cloud)->positions[point];
}

static struct stance stance_of(const struct model *model, const struct modelling *how,
                               struct sampling_plan plan)
{
    enum up up = how->up == UP_AUTO ? model->up : how->up;
    if (how->bounds != BOUNDS_TURNTABLE)
        return (struct stance){up, .scale = how->bounds == BOUNDS_SPHERE ? 0.5 / model->radius : 1};
    return turntable_stance(
        model->cloud.count
            ? (struct places){&model->cloud, model->cloud.count, cloud_place}
            : (struct places){&model->mesh, 3 * model->mesh.triangle_count, mesh_place},
        up, plan);
}

static bool take_points(const struct model *model, size_t count, int threads, struct point_set *set,
                        struct error *error)
{
    if (model->cloud.count)
        return thin_cloud(&model->cloud, count, set) || error_out_of_memory(error);
    return mesh_sample(&model->mesh, model->area, count, threads, set, error);
}

bool model_sample(const struct model *model, const struct modelling *how, struct sampling_plan plan,
                  int threads, struct point_set *set, struct error *error)
{
    struct stance stance = stance_of(model, how, plan);
    size_t count = plan.count, own = model->cloud.count;
    if (own) {
        count = count ? MIN(count, own) : own;
    } else if (!count) {
        double spaced = model->area * stance.scale * stance.scale / (plan.spacing * plan.spacing);
        count = (size_t)CLAMP(spaced, FEWEST_POINTS, MOST_POINTS);
    }
    *set = (struct point_set){0};
    if (count > MODEL_MAX_POINTS)
        return error_set(error, STATUS_BAD_INPUT,
                         "it has %zu points, and a slide may have %d; give it fewer \"points\"",
                         count, MODEL_MAX_POINTS);
    if (take_points(model, count, threads, set, error)) {
        double size = model->cloud.sizes ? 1 : MODEL_OVERLAP * sqrt(model->area / (double)count);
        finish_points(set, stance, (float)size);
        if (set->count)
            return true;
        error_set(error, STATUS_BAD_INPUT, "the model is wholly transparent");
    }
    point_set_clear(set);
    return false;
}
