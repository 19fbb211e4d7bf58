// Reads the pictures that are videos, and what cuts a picture out.
#include "cli/preset/videos.h"

#include "cli/media/composition.h"
#include "cli/media/player.h"
#include "cli/preset/numbered.h"
#include "gles/scene/clock.h"
#include "gles/scene/reel.h"

static const struct key color_key_keys[] = {
    {"color", KEY_COLOR, FIELD(struct color_key, color), .initial = "#00b140",
     .help = "The screen's colour, best picked from the picture. Its shadows go too"},
    {"tolerance", KEY_NUMBER, FIELD(struct color_key, tolerance), .initial = "0.3", ANY_SHARE,
     .help = "How unlike the screen a colour may be, and still be clear. Grey is 1"},
    {"softness", KEY_NUMBER, FIELD(struct color_key, softness), .initial = "0.6", ANY_SHARE,
     .help = "How much more unlike it must be to be opaque"},
    {0},
};
const struct section color_key_section = {
    "Key", "a key", "Takes a green or blue screen out of a picture, and its spill off the rest.",
    .keys = color_key_keys, .shorthand = "color"};

bool video_is_named(const char *path)
{
    static const char *const endings[] = {".mp4", ".m4v", ".mov", ".mkv",  ".webm", ".avi",
                                          ".3gp", ".mts", ".ts",  ".m2ts", ".mpg",  ".mpeg",
                                          ".mxf", ".wmv", ".flv", ".ogv",  ".y4m",  NULL};
    g_autofree char *lower = g_ascii_strdown(path, -1);
    const char *dot = strrchr(lower, '.');
    return dot && g_strv_contains(endings, dot);
}

bool video_read(struct reader *reader, const struct node *node, struct picture *picture)
{
    reader->key = "video";
    if (!(picture->path = path_read(reader, node)))
        return false;
    picture->kind = PICTURE_VIDEO;
    picture->place = place_text(reader->arena, node->place);
    return numbered_read(reader, node, picture->path, "stills", &picture->files,
                         &picture->file_count);
}

static bool refuse_idle(struct reader *reader, const struct node *map, const char *name,
                        const char *unless)
{
    const struct node *node = node_find(map, name);
    return !node || place_fail(node->key_place, reader->error, "\"%s\" has no effect unless %s",
                               name, unless);
}

// A matte that was shot with the picture has to keep step with it.
static bool finish_matte(struct reader *reader, const struct node *node, struct picture *picture)
{
    struct picture *matte = (struct picture *)picture->alpha_from;
    reader->key = "alpha_from";
    if (picture_is_composed(matte))
        return reader_fail(reader, node,
                           "a matte is stretched over its picture, so it is a plain image, video "
                           "or text, with no size, stack, tint, corners, plate, outline or shadow");
    if (matte->kind != PICTURE_VIDEO)
        return true;
    if (!node_find(node, "start"))
        matte->playback.start = picture->playback.start;
    if (!node_find(node, "loop"))
        matte->playback.loop = picture->playback.loop;
    if (!node_find(node, "fps"))
        matte->playback.fps = picture->playback.fps;
    return true;
}

bool video_finish(struct reader *reader, const struct node *map, struct picture *picture)
{
    const char *plays = "the picture is a video";
    if (picture->kind != PICTURE_VIDEO && !node_find(map, "glob") &&
        (!refuse_idle(reader, map, "start", plays) || !refuse_idle(reader, map, "loop", plays)))
        return false;
    return (picture->file_count ||
            refuse_idle(reader, map, "fps", "the video is numbered stills, like \"%04d.png\"")) &&
           (!picture->alpha_from || finish_matte(reader, node_find(map, "alpha_from"), picture));
}

void videos_settle(struct reader *reader, struct scene *scene)
{
    for (guint i = 0; i < reader->pictures->len; i++) {
        struct picture *picture = reader->pictures->pdata[i];
        if (picture->kind != PICTURE_VIDEO)
            continue;
        scene->has_footage = true;
        if (!picture->playback.fps.numerator)
            picture->playback.fps = scene->fps;
    }
}

bool videos_check_birth(struct reader *reader, const struct node *node, const struct scene *scene,
                        int layer)
{
    const struct emitter *own = &scene->layers[layer].emitter, *root = own;
    if (own->parent >= 0 && picture_moves(own->birth.picture))
        return place_fail(node_find(node, "birth")->place, reader->error,
                          "birth: a child can't be born on a video; use a still, or let its parent "
                          "be born on the video");
    while (root->parent >= 0)
        root = &scene->layers[root->parent].emitter;
    // The slack is for what the reach adds to a life.
    return !picture_moves(root->birth.picture) ||
           reel_birth_memory(scene, layer) < REEL_MAX_BIRTH_MEMORY + 0.01 ||
           place_fail(node->place, reader->error,
                      "a frame decodes every frame that its particles were born on, so a life that "
                      "starts on a video may last at most %d s, with its trail and its children",
                      REEL_MAX_BIRTH_MEMORY);
}

bool videos_measure(struct reader *reader, const struct node *node, struct rational *length)
{
    *length = (struct rational){0, FLICKS};
    for (guint i = 0; i < reader->pictures->len; i++) {
        const struct picture *picture = reader->pictures->pdata[i];
        if (picture->kind != PICTURE_VIDEO)
            continue;
        struct footage *footage = footage_open(picture, 1, reader->error);
        if (!footage)
            return error_prefix(reader->error, "%s: ", picture->place);

        length->numerator = MAX(length->numerator, footage_length(footage));
        footage_close(footage);
    }
    return length->numerator > 0 || reader_fail(reader, node, "the preset has no video");
}
