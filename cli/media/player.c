#include "cli/media/player.h"

#include "cli/media/composition.h"
#include "cli/media/original.h"

struct player {
    const struct picture *picture;
    GPtrArray *videos;   // the pictures, in the order in which they are met
    GPtrArray *footages; // one for each
};

static void list_videos(const struct picture *picture, GPtrArray *videos)
{
    if (picture->kind == PICTURE_VIDEO && !picture->frame)
        g_ptr_array_add(videos, (void *)picture);
    if (picture->alpha_from)
        list_videos(picture->alpha_from, videos);
    for (int i = 0; i < picture->part_count; i++)
        list_videos(picture->parts[i], videos);
}

bool picture_moves(const struct picture *picture)
{
    g_autoptr(GPtrArray) videos = g_ptr_array_new();
    if (picture)
        list_videos(picture, videos);
    return videos->len;
}

static void blame(const struct player *player, guint index, struct error *error)
{
    const struct picture *video = player->videos->pdata[index];
    if (video->place)
        error_prefix(error, "%s: ", video->place);
}

struct player *player_create(const struct picture *picture, int threads, struct error *error)
{
    struct player *player = g_new(struct player, 1);
    *player = (struct player){picture, g_ptr_array_new(), g_ptr_array_new()};
    list_videos(picture, player->videos);
    for (guint i = 0; i < player->videos->len; i++) {
        struct footage *footage = footage_open(player->videos->pdata[i], threads, error);
        if (!footage) {
            blame(player, i, error);
            player_destroy(player);
            return NULL;
        }
        g_ptr_array_add(player->footages, footage);
    }
    return player;
}

void player_destroy(struct player *player)
{
    if (!player)
        return;
    for (guint i = 0; i < player->footages->len; i++)
        footage_close(player->footages->pdata[i]);
    g_ptr_array_unref(player->footages);
    g_ptr_array_unref(player->videos);
    g_free(player);
}

double player_pixels(const struct player *player)
{
    double pixels = 0;
    for (guint i = 0; i < player->footages->len; i++) {
        double width, height;
        footage_measure(player->footages->pdata[i], &width, &height);
        pixels += width * height;
    }
    return pixels;
}

struct take *player_find(struct player *player, int64_t time, struct error *error)
{
    int count = (int)player->footages->len;
    struct take *take = g_new(struct take, 1);
    *take = (struct take){INT64_MIN,
                          INT64_MAX,
                          count,
                          g_new0(struct footage_frame, count),
                          g_new0(struct original, count),
                          g_ptr_array_new_with_free_func(g_free)};
    for (int i = 0; i < count; i++) {
        if (!footage_find(player->footages->pdata[i], time, &take->frames[i], error)) {
            blame(player, i, error);
            take_destroy(take);
            return NULL;
        }
        take->from = MAX(take->from, take->frames[i].from);
        take->until = MIN(take->until, take->frames[i].until);
    }
    return take;
}

void take_destroy(struct take *take)
{
    if (!take)
        return;
    for (int i = 0; i < take->count; i++) {
        footage_frame_release(&take->frames[i]);
        original_close(&take->originals[i]);
    }
    g_ptr_array_unref(take->copies);
    g_free(take->originals);
    g_free(take->frames);
    g_free(take);
}

bool player_keeps_alpha(const struct player *player, const struct take *take)
{
    const struct picture *picture = player->picture;
    return picture->kind == PICTURE_VIDEO && take->count == 1 && !picture->key.present &&
           !picture_is_composed(picture) && footage_frame_is_opaque(&take->frames[0]);
}

static void *copy_into(struct take *take, const void *bytes, size_t size)
{
    void *copy = g_memdup2(bytes, size);
    g_ptr_array_add(take->copies, copy);
    return copy;
}

// Meets the videos in the order of list_videos.
static const struct picture *freeze(const struct picture *picture, struct take *take, int *met)
{
    struct picture *copy = copy_into(take, picture, sizeof *picture);
    if (picture->kind == PICTURE_VIDEO)
        copy->frame = &take->originals[(*met)++];
    if (picture->alpha_from)
        copy->alpha_from = freeze(picture->alpha_from, take, met);
    copy->parts =
        copy_into(take, picture->parts, picture->part_count * sizeof(const struct picture *));
    for (int i = 0; i < picture->part_count; i++)
        copy->parts[i] = freeze(picture->parts[i], take, met);
    return copy;
}

const struct picture *player_develop(const struct player *player, struct take *take, int threads,
                                     struct error *error)
{
    for (int i = 0; i < take->count; i++) {
        if (!original_develop(player->footages->pdata[i], &take->frames[i], threads,
                              &take->originals[i], error)) {
            blame(player, i, error);
            return NULL;
        }
    }
    int met = 0;
    return freeze(player->picture, take, &met);
}
