#include "cli/stage/cloud_shelf.h"

#include "cli/base/warning.h"
#include "cli/media/cloud_artwork.h"
#include "cli/media/cloud_survey.h"
#include "cli/media/point_memo.h"
#include "gles/base/parallel.h"
#include "gles/scene/clock.h"
#include "gles/scene/eye.h"

#include <glib.h>
#include <math.h>
#include <pthread.h>

static const double PLAIN_SIZE = 0.004; // as an emitter's
static const double FARTHEST = 1e9;

// From a file's coordinates to the layer's.
struct placing {
    double center[3], scale;
    enum up up;
};

struct cloud_shelf {
    const struct scene *scene;
    const struct layer *layer;
    int threads;
    struct memo *memo; // or NULL
    struct file_witness witness;

    bool surveyed;
    struct placing placing;
    double covering_size;
    size_t fullest;

    int file, last_file;
    bool looks_ahead, loading, loaded;
    pthread_t thread;
    struct point_set set;
    struct error error;
};

static bool read_file(const struct cloud *cloud, int file, int threads, struct memo *memo,
                      struct point_set *set, struct error *error)
{
    return cloud->is_artwork ? cloud_artwork_make(set, error)
                             : point_memo_read(memo, cloud->files[file], threads, set, error) ||
                                   error_prefix(error, "%s: ", cloud->place);
}

static bool read_seen(struct cloud_shelf *shelf, int file, struct point_set *set)
{
    const struct cloud *cloud = &shelf->layer->cloud;
    bool read = read_file(cloud, file, shelf->threads, shelf->memo, set, &shelf->error);
    if (!cloud->is_artwork)
        shelf->witness.see(shelf->witness.user, cloud->files[file]);
    return read;
}

static bool is_centred(const struct cloud *cloud)
{
    return cloud->fits || cloud->fill > 0;
}

static struct cloud_view first_view(const struct scene *scene, double share)
{
    struct eye eye = view_eye(scene, 0);
    double slope = 0.5 * share / eye.focal;
    return (struct cloud_view){
        eye.distance, -eye.place.axes[2].y, {slope * scene->width, slope * scene->height}};
}

static void conclude(struct cloud_shelf *shelf, const struct cloud_survey *survey)
{
    const struct cloud *cloud = &shelf->layer->cloud;
    struct placing *placing = &shelf->placing;
    struct cloud_box box = cloud_survey_box(survey);
    if (cloud->up == UP_AUTO)
        placing->up = cloud_survey_up(survey, &box);
    if (is_centred(cloud))
        memcpy(placing->center, box.center, sizeof box.center);
    if (cloud->fits) {
        placing->scale = cloud_survey_fit(survey, &box, placing->up, cloud->fit);
    } else if (cloud->fill > 0) {
        struct cloud_view view = first_view(shelf->scene, cloud->fill);
        placing->scale = cloud_survey_fill(survey, &box, placing->up, &view, placing->center);
    }
    bool is_sized = shelf->layer->has_size || cloud->density > 0;
    double size = is_sized ? 0 : cloud_survey_covering(survey, &box, shelf->threads);
    shelf->covering_size = size > 0 ? fmin(size * placing->scale, 1000) : PLAIN_SIZE;
    shelf->fullest = survey->fullest;
    shelf->surveyed = true;
}

// Always the same files, so that a frame doesn't depend on which came before it.
static bool survey_files(struct cloud_shelf *shelf)
{
    int last = shelf->layer->cloud.file_count - 1;
    const int files[] = {0, last / 2, last};
    struct cloud_survey survey = {0};
    bool read = true;
    for (size_t i = 0; read && i < G_N_ELEMENTS(files); i++) {
        struct point_set other = {0};
        if (i > 0 && files[i] == files[i - 1])
            continue;
        read = files[i] == shelf->file || read_seen(shelf, files[i], &other);
        cloud_survey_add(&survey, files[i] == shelf->file ? &shelf->set : &other);
        point_set_clear(&other);
    }
    if (read)
        conclude(shelf, &survey);
    cloud_survey_clear(&survey);
    return read;
}

static bool needs_survey(const struct cloud_shelf *shelf)
{
    const struct cloud *cloud = &shelf->layer->cloud;
    return !shelf->surveyed && (is_centred(cloud) || cloud->up == UP_AUTO || cloud->density > 0 ||
                                (!shelf->layer->has_size && !shelf->set.sizes));
}

static float held(double number)
{
    return (float)(number < -FARTHEST ? -FARTHEST : number > FARTHEST ? FARTHEST : number);
}

static void move(float v[3], const double shift[3], double scale, enum up up)
{
    for (int axis = 0; axis < 3; axis++)
        v[axis] = held((v[axis] + shift[axis]) * scale);
    up_turn(up, v);
}

static void place_points(void *context, size_t begin, size_t end)
{
    static const double zero[3];
    const struct cloud_shelf *shelf = context;
    const struct placing placing = shelf->placing;
    const struct point_set *set = &shelf->set;
    double shift[3];
    bool moves = placing.scale != 1 || placing.up != UP_Y;
    for (int axis = 0; axis < 3; axis++) {
        shift[axis] = set->origin[axis] - placing.center[axis];
        moves |= shift[axis] != 0;
    }
    for (size_t i = begin; moves && i < end; i++) {
        move(set->positions[i], shift, placing.scale, placing.up);
        if (set->normals)
            move(set->normals[i], zero, 1, placing.up);
        if (set->velocities)
            move(set->velocities[i], zero, placing.scale, placing.up);
        if (set->sizes)
            set->sizes[i] = held(set->sizes[i] * placing.scale);
    }
}

// Nobody moves a camera that far, and floats there would have lost the detail.
static void warn_if_far(const struct cloud_shelf *shelf)
{
    const struct cloud *cloud = &shelf->layer->cloud;
    const struct point_set *set = &shelf->set;
    for (int axis = 0; !is_centred(cloud) && set->count && axis < 3; axis++) {
        double low = set->origin[axis] + set->low[axis] - cloud->origin[axis];
        double side = (double)set->high[axis] - set->low[axis];
        if (fabs(low + 0.5 * side) > fmax(1e4, 10 * side)) {
            warn(
                "%s: these points lie far from the origin, as a survey's do; \"fit\" or \"origin\" "
                "would bring them into view",
                cloud->place);
            return;
        }
    }
}

static void *stock(void *user)
{
    struct cloud_shelf *shelf = user;
    shelf->loaded =
        read_seen(shelf, shelf->file, &shelf->set) && (!needs_survey(shelf) || survey_files(shelf));
    if (!shelf->loaded) {
        point_set_clear(&shelf->set);
        return NULL;
    }
    if (shelf->set.count == 0 && shelf->layer->cloud.file_count == 1)
        warn("%s has no points", shelf->layer->cloud.files[0]);
    warn_if_far(shelf);
    parallel_for(shelf->threads, shelf->set.count, 1 << 18, place_points, shelf);
    return NULL;
}

// Empties the shelf, unless it has that file.
static void keep_only(struct cloud_shelf *shelf, int file)
{
    if (shelf->loading)
        pthread_join(shelf->thread, NULL);
    shelf->loading = false;
    if (shelf->file != file) {
        point_set_clear(&shelf->set);
        shelf->loaded = false;
    }
    shelf->file = file;
}

static bool fetch(struct cloud_shelf *shelf, int file, struct error *error)
{
    keep_only(shelf, file);
    if (!shelf->loaded)
        stock(shelf);
    if (!shelf->loaded)
        *error = shelf->error;
    return shelf->loaded;
}

struct cloud_shelf *cloud_shelf_create(const struct scene *scene, const struct layer *layer,
                                       int threads, struct memo *memo, struct file_witness witness)
{
    const struct cloud *cloud = &layer->cloud;
    struct cloud_shelf *shelf = g_new(struct cloud_shelf, 1);
    *shelf = (struct cloud_shelf){scene,      layer,          threads, .witness = witness,
                                  .file = -1, .last_file = -1};
    shelf->memo = cloud->file_count == 1 ? memo : NULL;
    shelf->placing = (struct placing){.scale = 1, .up = (enum up)cloud->up};
    memcpy(shelf->placing.center, cloud->origin, sizeof cloud->origin);
    return shelf;
}

void cloud_shelf_destroy(struct cloud_shelf *shelf)
{
    if (shelf)
        keep_only(shelf, -1);
    g_free(shelf);
}

static int file_at(const struct scene *scene, const struct layer *layer, int64_t frame)
{
    return cloud_turn_at(scene, (int)(layer - scene->layers), clock_shutter(scene, frame).close)
        .file;
}

bool cloud_shelf_preload(struct cloud_shelf *shelf, const struct scene *scene, int64_t first,
                         int64_t last, struct error *error)
{
    shelf->looks_ahead = true;
    shelf->last_file = file_at(scene, shelf->layer, last);
    return fetch(shelf, file_at(scene, shelf->layer, first), error);
}

bool cloud_shelf_take(struct cloud_shelf *shelf, int file, int next, struct cloud_points *points,
                      struct error *error)
{
    if (!fetch(shelf, file, error))
        return false;
    *points = (struct cloud_points){shelf->set, shelf->covering_size, shelf->fullest};
    shelf->set = (struct point_set){0};
    shelf->loaded = false;
    shelf->file = next;
    if (shelf->looks_ahead && next != file && file != shelf->last_file)
        shelf->loading = pthread_create(&shelf->thread, NULL, stock, shelf) == 0;
    shelf->looks_ahead = true;
    return true;
}

static bool check_file(const struct cloud *cloud, int file, bool thorough, int threads,
                       struct error *error)
{
    struct point_set set = {0};
    bool well = thorough ? read_file(cloud, file, threads, NULL, &set, error)
                         : point_file_probe(cloud->files[file], error) ||
                               error_prefix(error, "%s: ", cloud->place);
    point_set_clear(&set);
    return well;
}

bool clouds_check(const struct scene *scene, int64_t first, int64_t last, bool thorough,
                  int threads, struct error *error)
{
    for (int i = 0; i < scene->layer_count; i++) {
        const struct cloud *cloud = &scene->layers[i].cloud;
        if (!cloud->file_count || cloud->is_artwork)
            continue;
        bool wraps = cloud->repeats || scene->loop;
        int from = wraps ? 0 : file_at(scene, &scene->layers[i], first);
        int to = wraps ? cloud->file_count - 1 : file_at(scene, &scene->layers[i], last);
        for (int file = from; file <= to; file++) {
            if (!check_file(cloud, file, thorough, threads, error))
                return false;
        }
    }
    return true;
}
