#include "cli/media/picture.h"

#include "cli/base/file_stamp.h"
#include "cli/base/memo.h"
#include "cli/media/file.h"
#include "cli/media/model/model.h"
#include "cli/media/original.h"
#include "cli/media/picture_file.h"

#include <inttypes.h>
#include <math.h>
#include <pthread.h>

enum { MEMO_RESULTS = 128, MEMO_BYTES = 256 << 20 };

// What is known of one picture. The entry stays when its pixels go.
struct entry {
    pthread_mutex_t lock; // over the next three
    struct original original;
    bool checked;
    char digest[PICTURE_DIGEST_SIZE]; // or empty
    int users;                        // under the cache's lock

    // Only in a cache with a memo.
    GPtrArray *files; // that it is made from
    uint64_t stamp;   // of them all, before they were read
};

struct picture_cache {
    int threads;
    struct fonts *fonts;
    struct memo *memo;    // or NULL
    pthread_mutex_t lock; // over the rest
    GHashTable *entries;  // by key
    GQueue open;          // entries that may hold pixels, the longest unused first
    unsigned capacity;
};

static void entry_destroy(void *data)
{
    struct entry *entry = data;
    original_close(&entry->original);
    g_clear_pointer(&entry->files, g_ptr_array_unref);
    pthread_mutex_destroy(&entry->lock);
    g_free(entry);
}

struct picture_cache *picture_cache_create(int threads)
{
    struct picture_cache *cache = g_new(struct picture_cache, 1);
    *cache = (struct picture_cache){
        .threads = threads,
        .fonts = fonts_create(),
        .entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, entry_destroy),
        .capacity = 2,
    };
    pthread_mutex_init(&cache->lock, NULL);
    return cache;
}

void picture_cache_destroy(struct picture_cache *cache)
{
    if (!cache)
        return;
    g_queue_clear(&cache->open);
    g_hash_table_destroy(cache->entries);
    fonts_destroy(cache->fonts);
    memo_destroy(cache->memo);
    pthread_mutex_destroy(&cache->lock);
    g_free(cache);
}

int picture_cache_threads(const struct picture_cache *cache)
{
    return cache->threads;
}

struct fonts *picture_cache_fonts(const struct picture_cache *cache)
{
    return cache->fonts;
}

void picture_cache_reserve(struct picture_cache *cache, int count)
{
    pthread_mutex_lock(&cache->lock);
    cache->capacity = MAX(cache->capacity, (unsigned)count);
    pthread_mutex_unlock(&cache->lock);
}

void picture_cache_remember(struct picture_cache *cache)
{
    cache->memo = memo_create(MEMO_RESULTS, MEMO_BYTES);
}

struct memo *picture_cache_memo(const struct picture_cache *cache)
{
    return cache->memo;
}

static GPtrArray *list_files(const struct picture *picture)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    if (picture->kind == PICTURE_FILE || picture->kind == PICTURE_VIDEO ||
        picture->kind == PICTURE_MODEL)
        g_ptr_array_add(files, g_strdup(picture->path));
    for (int i = 0; i < picture->file_count; i++)
        g_ptr_array_add(files, g_strdup(picture->files[i]));
    for (int i = -1; i < picture->text.span_count; i++) {
        const struct text *text = i < 0 ? &picture->text : &picture->text.spans[i];
        if (text->font_file)
            g_ptr_array_add(files, g_strdup(text->font_file));
    }
    return files;
}

static uint64_t stamp_files(const GPtrArray *files)
{
    uint64_t stamp = 0;
    for (guint i = 0; i < files->len; i++)
        stamp = stamp * 31 + file_stamp(files->pdata[i]);
    return stamp;
}

// Words that have lost their drawing go too, or every wording ever tried would stay.
static gboolean is_outdated(void *key, void *value, void *user)
{
    struct picture_cache *cache = user;
    struct entry *entry = value;
    bool outdated = !entry->checked || entry->stamp != stamp_files(entry->files) ||
                    (g_str_has_prefix(key, "text ") && !original_is_open(&entry->original));
    if (outdated)
        g_queue_remove(&cache->open, entry);
    return outdated;
}

void picture_cache_refresh(struct picture_cache *cache)
{
    g_hash_table_foreach_remove(cache->entries, is_outdated, cache);
    fonts_refresh(cache->fonts);
}

static void describe_text(GString *key, const struct text *text)
{
    const char *font = text->font_file ? text->font_file : text->family;
    g_string_append_printf(key, "text %d %d %d %d %a %a %a %a %a %a %a %d %zu %zu %s%s",
                           text->weight, text->italic, text->align, text->keeps_indents,
                           text->letter_spacing, text->line_height, text->font_size, text->color[0],
                           text->color[1], text->color[2], text->color[3], !text->font_file,
                           strlen(font), strlen(text->string), font, text->string);
    for (int i = 0; i < text->span_count; i++)
        describe_text(key, &text->spans[i]);
}

static char *make_key(const struct picture *picture)
{
    const struct playback *playback = &picture->playback;
    if (picture->kind == PICTURE_VIDEO)
        return g_strdup_printf("video %a %" PRId64 "/%" PRId64 " %s", playback->start,
                               playback->fps.numerator, playback->fps.denominator, picture->path);
    if (picture->kind != PICTURE_TEXT)
        return g_strdup_printf("%d %d %d %s", picture->kind, picture->trim, picture->file_count,
                               picture->path);
    GString *key = g_string_new(NULL);
    describe_text(key, &picture->text);
    return g_string_free(key, false);
}

// The picture's entry, for this thread alone until it is released.
static struct entry *acquire(struct picture_cache *cache, const struct picture *picture)
{
    g_autofree char *key = make_key(picture);
    pthread_mutex_lock(&cache->lock);
    struct entry *entry = g_hash_table_lookup(cache->entries, key);
    if (!entry) {
        entry = g_new0(struct entry, 1);
        pthread_mutex_init(&entry->lock, NULL);
        if (cache->memo) {
            entry->files = list_files(picture);
            entry->stamp = stamp_files(entry->files);
        }
        g_hash_table_insert(cache->entries, g_steal_pointer(&key), entry);
    }
    entry->users++;
    if (g_queue_remove(&cache->open, entry))
        g_queue_push_tail(&cache->open, entry);
    pthread_mutex_unlock(&cache->lock);
    pthread_mutex_lock(&entry->lock);
    return entry;
}

static bool blame_place(const struct picture *picture, struct error *error)
{
    return picture->place && error_prefix(error, "%s: ", picture->place);
}

// Passes `done` on, with the picture's place before any error.
static bool release(struct picture_cache *cache, struct entry *entry, const struct picture *picture,
                    bool done, struct error *error)
{
    pthread_mutex_unlock(&entry->lock);
    pthread_mutex_lock(&cache->lock);
    entry->users--;
    pthread_mutex_unlock(&cache->lock);
    return done || blame_place(picture, error);
}

// Room is made before decoding, so that the peak is the capacity and no more.
static bool open_entry(struct picture_cache *cache, struct entry *entry,
                       const struct picture *picture, struct error *error)
{
    if (original_is_open(&entry->original))
        return true;
    pthread_mutex_lock(&cache->lock);
    g_queue_remove(&cache->open, entry);
    GList *link = cache->open.head;
    while (link && cache->open.length >= cache->capacity) {
        GList *next = link->next;
        struct entry *oldest = link->data;
        if (oldest->users == 0) {
            original_close(&oldest->original);
            g_queue_delete_link(&cache->open, link);
        }
        link = next;
    }
    g_queue_push_tail(&cache->open, entry);
    pthread_mutex_unlock(&cache->lock);
    return original_open(picture, cache->fonts, cache->threads, &entry->original, error);
}

static bool blame_file(const struct picture *picture, struct error *error)
{
    return picture->path && error_prefix(error, "%s: ", picture->path);
}

bool picture_blame(const struct picture *picture, struct error *error)
{
    blame_file(picture, error);
    return blame_place(picture, error);
}

static bool digest_entry(struct picture_cache *cache, struct entry *entry,
                         const struct picture *picture, struct error *error)
{
    return entry->digest[0] || (open_entry(cache, entry, picture, error) &&
                                (picture->kind != PICTURE_VIDEO ||
                                 original_sum_files(picture, &entry->original, error)) &&
                                (original_digest(&entry->original, entry->digest, error) ||
                                 blame_file(picture, error)));
}

// Some faults in an SVG file only show when it is drawn, which taking its digest does.
static bool check_entry(struct picture_cache *cache, struct entry *entry,
                        const struct picture *picture, struct error *error)
{
    entry->checked = entry->checked || entry->digest[0] ||
                     (open_entry(cache, entry, picture, error) &&
                      (picture->kind != PICTURE_FILE || !entry->original.drawing ||
                       digest_entry(cache, entry, picture, error)));
    return entry->checked;
}

bool picture_probe(const struct picture *picture, struct error *error)
{
    bool is_video = picture->kind == PICTURE_VIDEO;
    bool is_model = picture->kind == PICTURE_MODEL && !picture->modelling.sculpture;
    if (is_video ? picture->file_count > 0 : picture->kind != PICTURE_FILE && !is_model)
        return true;
    g_autoptr(GBytes) bytes = file_map(picture->path, error);
    if (!bytes)
        return blame_place(picture, error);
    struct picture_file file;
    return is_video || is_model || picture_file_inspect(bytes, picture->path, &file, error) ||
           picture_blame(picture, error);
}

bool picture_check(struct picture_cache *cache, const struct picture *picture, struct error *error)
{
    double width = 0, height = 0;
    return picture_measure(cache, picture, &width, &height, error);
}

bool picture_measure(struct picture_cache *cache, const struct picture *picture, double *width,
                     double *height, struct error *error)
{
    if (picture->frame) {
        *width = picture->frame->width;
        *height = picture->frame->height;
        return true;
    }
    struct entry *entry = acquire(cache, picture);
    bool done = check_entry(cache, entry, picture, error);
    *width = entry->original.width;
    *height = entry->original.height;
    return release(cache, entry, picture, done, error);
}

bool picture_is_drawn(struct picture_cache *cache, const struct picture *picture)
{
    struct entry *entry = acquire(cache, picture);
    bool is_drawn = picture->kind == PICTURE_TEXT ||
                    (picture->kind != PICTURE_VIDEO && entry->original.source[0]);
    release(cache, entry, picture, true, NULL);
    return is_drawn;
}

bool picture_digest(struct picture_cache *cache, const struct picture *picture,
                    char digest[PICTURE_DIGEST_SIZE], struct error *error)
{
    struct entry *entry = acquire(cache, picture);
    bool done = digest_entry(cache, entry, picture, error);
    memcpy(digest, entry->digest, PICTURE_DIGEST_SIZE);
    return release(cache, entry, picture, done, error);
}

bool picture_sample(struct picture_cache *cache, const struct picture *model,
                    struct sampling_plan plan, struct point_set *points, struct error *error)
{
    struct entry *entry = acquire(cache, model);
    bool done = open_entry(cache, entry, model, error) &&
                (model_sample(entry->original.model, &model->modelling, plan, cache->threads,
                              points, error) ||
                 blame_file(model, error));
    return release(cache, entry, model, done, error);
}

// The box that a picture is to meet, or else the view of the picture whose matte it is.
struct sizing {
    int width, height;
    enum fit fit;
    const struct view *over;
};

// Text is contained in the whole of a view, where anything else would fill it.
static struct view pad_text(const struct original *original, struct view whole)
{
    struct view view = view_fit(original->width, original->height, (int)whole.full_width,
                                (int)whole.full_height, FIT_CONTAIN);
    view.left = whole.left - floor((whole.full_width - view.width) / 2);
    view.top = whole.top - floor((whole.full_height - view.height) / 2);
    view.width = whole.width;
    view.height = whole.height;
    return view;
}

static struct view choose_view(const struct picture *picture, const struct original *original,
                               struct sizing sizing)
{
    bool is_padded = picture->kind == PICTURE_TEXT && (sizing.over || sizing.fit == FIT_COVER);
    struct view view = sizing.over ? *sizing.over
                                   : view_fit(original->width, original->height, sizing.width,
                                              sizing.height, is_padded ? FIT_STRETCH : sizing.fit);
    return is_padded ? pad_text(original, view) : view;
}

static bool render_entry(struct picture_cache *cache, struct entry *entry,
                         const struct picture *picture, struct view view, struct image *image,
                         struct error *error)
{
    g_autofree char *name = make_key(picture);
    g_autofree char *key =
        g_strdup_printf("%" PRIx64 " %a %a %a %a %d %d %s", entry->stamp, view.full_width,
                        view.full_height, view.left, view.top, view.width, view.height, name);
    uint8_t *known = cache->memo ? memo_recall(cache->memo, key, NULL) : NULL;
    if (known) {
        *image = (struct image){view.width, view.height, known};
        return true;
    }
    if (!open_entry(cache, entry, picture, error))
        return false;
    if (!original_render(&entry->original, view, cache->threads, image, error))
        return blame_file(picture, error);
    if (cache->memo)
        memo_keep(cache->memo, key, image->pixels, (size_t)image->width * image->height * 4);
    return true;
}

static bool render(struct picture_cache *cache, const struct picture *picture, struct sizing sizing,
                   struct view *view, struct image *image, struct error *error)
{
    if (picture->frame) {
        *view = choose_view(picture, picture->frame, sizing);
        return original_render(picture->frame, *view, picture->frame->threads, image, error) ||
               picture_blame(picture, error);
    }
    struct entry *entry = acquire(cache, picture);
    bool done = entry->checked || open_entry(cache, entry, picture, error);
    if (done) {
        *view = choose_view(picture, &entry->original, sizing);
        done = render_entry(cache, entry, picture, *view, image, error);
    }
    return release(cache, entry, picture, done, error);
}

static bool cut_out(struct picture_cache *cache, const struct picture *picture,
                    struct sizing sizing, struct image *image, struct error *error)
{
    struct view view = {0};
    if (!render(cache, picture, sizing, &view, image, error))
        return false;
    int threads = picture->frame ? picture->frame->threads : cache->threads;
    if (picture->key.present && !keying_apply(&picture->key, threads, image, error)) {
        image_clear(image);
        return false;
    }
    if (!picture->alpha_from)
        return true;
    struct image matte;
    if (!cut_out(cache, picture->alpha_from, (struct sizing){.over = &view}, &matte, error)) {
        image_clear(image);
        return false;
    }
    keying_apply_matte(&matte, image);
    image_clear(&matte);
    return true;
}

bool picture_load(struct picture_cache *cache, const struct picture *picture, int width, int height,
                  enum fit fit, struct image *image, struct error *error)
{
    return cut_out(cache, picture, (struct sizing){width, height, fit, NULL}, image, error);
}
