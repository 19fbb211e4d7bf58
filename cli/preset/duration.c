// The clip's length, in exact arithmetic, and what has to fit inside it.
#include "cli/base/parse.h"
#include "cli/preset/formula/formulas.h"
#include "cli/preset/videos.h"

#include <math.h>

enum { MICROSECONDS = 1000000, PLAIN_DURATION = 5 };

static bool track_length(struct reader *reader, const struct node *node,
                         const struct soundtrack *track, struct rational *length)
{
    if (!track->path)
        return reader_fail(reader, node, "there is no track; give \"audio:\" or --audio");
    if (!listener_measure(reader->listener, length, reader->error))
        return reader_blame(reader, node);
    double whole = (double)length->numerator / (double)length->denominator;
    length->numerator -= llround(track->start * (double)length->denominator);
    return length->numerator > 0 ||
           reader_fail(reader, node, "the track ends at %g s, so nothing is left after its start",
                       whole);
}

// Whichever ends later, of the morphs and the numbered point files.
static struct rational own_length(const struct scene *scene, int64_t morph_end)
{
    struct rational files = cloud_longest(scene), morphs = {morph_end, MICROSECONDS};
    if (files.numerator > 0 && (__int128)files.numerator * morphs.denominator >
                                   (__int128)morphs.numerator * files.denominator)
        return files;
    return morph_end == INT64_MIN ? (struct rational){PLAIN_DURATION, 1} : morphs;
}

static bool read_duration(struct reader *reader, const struct node *root, struct scene_draft *draft,
                          struct rational *duration)
{
    const struct node *node = node_find(root, "duration");
    reader->key = "duration";
    if (node &&
        !(node = formula_spell_out(reader, section_find(&scene_section, "duration"), node, 9)))
        return false;
    int64_t end = latest_morph_end(&draft->scene);
    if (!node && end == INT64_MIN && listener_digest(reader->listener)) {
        if (!track_length(reader, root, &draft->audio, duration))
            return false;
    } else if (!node) {
        *duration = own_length(&draft->scene, end);
    } else if (node_is(node, "audio")) {
        if (!track_length(reader, node, &draft->audio, duration))
            return false;
    } else if (node_is(node, "video")) {
        if (!videos_measure(reader, node, duration))
            return false;
    } else if (!reader_expect_text(reader, node, "seconds, audio or video")) {
        return false;
    } else if (!parse_rational(node->text, duration, reader->error)) {
        return reader_blame(reader, node);
    }

    if (duration->numerator <= 0 || duration->numerator > duration->denominator * SCENE_MAX_SECONDS)
        return reader_fail(
            reader, node ? node : root,
            "%s%.10g s is out of range; it must be above 0 and at most %d",
            node                                         ? ""
            : cloud_longest(&draft->scene).numerator > 0 ? "none is given, and the layers' end at "
                                                         : "none is given, and the morph's end at ",
            (double)duration->numerator / (double)duration->denominator, SCENE_MAX_SECONDS);
    return !node_is(node, "audio") || stretch_to_track(reader, node, draft, *duration);
}

double clip_length(const struct scene *scene)
{
    return (double)(scene->frame_count * scene->fps.denominator) / (double)scene->fps.numerator;
}

bool check_fits_loop(struct reader *reader, const struct scene *scene, const struct node *layer,
                     const char *key, double seconds)
{
    double period = clip_length(scene);
    const struct node *node = node_find(layer, key);
    return !scene->loop || seconds <= period ||
           place_fail(
               (node ? node : layer)->place, reader->error,
               "%s: %.10g s is longer than the loop, %.10g s; shorten it or raise \"duration\"",
               key, seconds, period);
}

static bool check_loop(struct reader *reader, const struct scene *scene)
{
    const struct keyframe_mark *mark =
        reader->earliest.at < 0 ? &reader->earliest : &reader->latest;
    if (mark->at < 0 || mark->at > scene->duration)
        return place_fail(
            mark->place, reader->error,
            "the keyframe at %.10g s lies outside the loop, which runs from 0 to %.10g s", mark->at,
            scene->duration);
    return true;
}

bool duration_read(struct reader *reader, const struct node *root, struct scene_draft *draft)
{
    struct scene *scene = &draft->scene;
    struct rational duration = {0, 1};
    videos_settle(reader, scene);
    if (!read_duration(reader, root, draft, &duration))
        return false;
    __int128 above = (__int128)duration.numerator * scene->fps.numerator;
    __int128 below = (__int128)duration.denominator * scene->fps.denominator;
    scene->frame_count = (int64_t)((above + below - 1) / below);
    scene->duration = (double)duration.numerator / (double)duration.denominator;
    bool settled = !scene->loop || check_loop(reader, scene);
    for (int i = 0; settled && i < scene->layer_count; i++)
        settled =
            layer_kinds[scene->layers[i].type]->settle(reader, reader->origins[i].node, scene, i);
    return settled;
}
