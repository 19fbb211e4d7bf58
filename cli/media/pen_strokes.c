// A skeleton has a spur into every corner, and bends toward every fork. So spurs go, bones are cut
// back from forks, and those that run on into each other are joined as one stroke.
#include "cli/media/pen_strokes.h"

#include "cli/media/skeleton.h"
#include "gles/base/maths.h"

#include <math.h>

// In radii of the shape at a joint.
#define LONGEST_SPUR 0.75  // by which it sticks out
#define LONGEST_BRIDGE 1.5 // between two forks that are one crossing
#define BENT_REACH 1.3     // how far from a fork a bone is bent
#define HOOK_REACH 2.2     // ... and from a slanted end, where it turns into the sharper corner

#define LEAST_STRAIGHTNESS 0.6 // the cosine of the sharpest turn that a stroke takes at a fork

enum { NONE = -1, RING_PIECES = 24, MOST_AT_FORK = 8 };

// Bone b has the tips 2b and 2b + 1.
struct tip {
    int partner; // the tip that a stroke goes on into
    guint cut;   // how many spots it has lost
    double heading[2];
};

struct fork {
    guint same_as;
    int degree, tips[MOST_AT_FORK];
};

struct frame_of_bones {
    struct joint *joints;
    struct bone *bones;
    guint joint_count, bone_count;
    struct fork *forks; // for each joint
    struct tip *tips;
    bool *gone; // for each bone
};

static guint joint_of(const struct frame_of_bones *frame, int tip)
{
    guint joint = frame->bones[tip / 2].joints[tip % 2];
    while (frame->forks[joint].same_as != joint)
        joint = frame->forks[joint].same_as;
    return joint;
}

// Counted from a tip, and held within its bone.
static struct spot spot_from(const struct frame_of_bones *frame, int tip, guint index)
{
    const struct bone *bone = &frame->bones[tip / 2];
    guint last = bone->spots->len - 1;
    return SPOT(bone, tip % 2 ? last - MIN(index, last) : MIN(index, last));
}

static double bone_length(const struct frame_of_bones *frame, int bone)
{
    return contour_length(&(struct contour){.spots = frame->bones[bone].spots});
}

static void gather_tips(struct frame_of_bones *frame)
{
    for (guint i = 0; i < frame->joint_count; i++)
        frame->forks[i].degree = 0;
    for (int tip = 0; tip < 2 * (int)frame->bone_count; tip++) {
        struct fork *fork = &frame->forks[joint_of(frame, tip)];
        if (!frame->gone[tip / 2] && fork->degree < MOST_AT_FORK)
            fork->tips[fork->degree++] = tip;
    }
}

// A bone that is short for its shape's thickness shrinks to a joint.
static void shrink_bones(struct frame_of_bones *frame, bool spurs)
{
    gather_tips(frame);
    for (int bone = 0; bone < (int)frame->bone_count; bone++) {
        guint a = joint_of(frame, 2 * bone), b = joint_of(frame, 2 * bone + 1);
        bool a_stays = frame->forks[a].degree > 1;
        struct joint *kept = &frame->joints[a_stays ? a : b],
                     *lost = &frame->joints[a_stays ? b : a];
        bool is_spur = !a_stays || frame->forks[b].degree == 1;
        bool is_bridge = frame->forks[a].degree > 2 && frame->forks[b].degree > 2;
        if (frame->gone[bone] || !(spurs ? is_spur : is_bridge) ||
            bone_length(frame, bone) > 1 + (spurs ? (1 + LONGEST_SPUR) * kept->radius - lost->radius
                                                  : LONGEST_BRIDGE * kept->radius))
            continue;
        frame->gone[bone] = true;
        frame->forks[a_stays ? b : a].same_as = a_stays ? a : b;
        if (is_bridge || frame->forks[a].degree == frame->forks[b].degree) {
            kept->spot.x = (kept->spot.x + lost->spot.x) / 2;
            kept->spot.y = (kept->spot.y + lost->spot.y) / 2;
        }
    }
}

static void pair_tips(struct frame_of_bones *frame, const struct fork *fork, double radius)
{
    for (int i = 0; i < fork->degree && fork->degree != 2; i++) {
        struct tip *tip = &frame->tips[fork->tips[i]];
        const struct bone *bone = &frame->bones[fork->tips[i] / 2];
        bool is_hooked = fork->degree == 1 && radius < 0.8 * bone->radius;
        double bent =
            fork->degree > 1 ? BENT_REACH * radius : is_hooked * HOOK_REACH * bone->radius;
        tip->cut = (guint)fmin(bent, bone->spots->len / 3.0 - 0.5);
        struct spot near = spot_from(frame, fork->tips[i], tip->cut);
        struct spot far = spot_from(frame, fork->tips[i], tip->cut + 4 + (guint)(2 * bone->radius));
        double length = fmax(spot_distance(near, far), 1e-6);
        tip->heading[0] = (near.x - far.x) / length;
        tip->heading[1] = (near.y - far.y) / length;
    }
    for (int pairs = 0; pairs < fork->degree / 2; pairs++) {
        double best = fork->degree == 2 ? -1 : LEAST_STRAIGHTNESS;
        int chosen[2] = {NONE, NONE};
        for (int i = 0; i < fork->degree * fork->degree; i++) {
            int one = fork->tips[i / fork->degree], other = fork->tips[i % fork->degree];
            const struct tip *a = &frame->tips[one], *b = &frame->tips[other];
            double straightness = -a->heading[0] * b->heading[0] - a->heading[1] * b->heading[1];
            if (one < other && a->partner == NONE && b->partner == NONE && straightness > best) {
                best = straightness;
                chosen[0] = one;
                chosen[1] = other;
            }
        }
        for (int i = 0; i < 2 && chosen[0] != NONE; i++)
            frame->tips[chosen[i]].partner = chosen[!i];
    }
}

// In steps of at most a pixel, so that smoothing treats it as the rest.
static void draw_to(struct contour *stroke, struct spot to)
{
    struct spot from = stroke->spots->len ? SPOT(stroke, stroke->spots->len - 1) : to;
    int steps = (int)fmax(spot_distance(from, to) + 0.5, 1);
    for (int i = 1; i <= steps; i++)
        contour_extend(stroke, (struct spot){.x = from.x + (to.x - from.x) * i / steps,
                                             .y = from.y + (to.y - from.y) * i / steps});
}

// A stroke that ends at a fork runs straight on until it meets the one that passes there.
static struct spot loose_end(const struct frame_of_bones *frame, int number)
{
    const struct tip *tip = &frame->tips[number];
    const struct fork *fork = &frame->forks[joint_of(frame, number)];
    const struct joint *joint = &frame->joints[joint_of(frame, number)];
    struct spot end = spot_from(frame, number, tip->cut);
    double run =
        (joint->spot.x - end.x) * tip->heading[0] + (joint->spot.y - end.y) * tip->heading[1];
    for (int i = 0; i < fork->degree; i++) {
        int one = fork->tips[i], other = frame->tips[one].partner;
        if (other == NONE)
            continue;
        struct spot a = spot_from(frame, one, frame->tips[one].cut);
        struct spot b = spot_from(frame, other, frame->tips[other].cut);
        double across = tip->heading[0] * (b.y - a.y) - tip->heading[1] * (b.x - a.x);
        if (fabs(across) > 1e-6)
            run = ((a.x - end.x) * (b.y - a.y) - (a.y - end.y) * (b.x - a.x)) / across;
    }
    double radius = fmax(joint->radius, frame->bones[number / 2].radius);
    run = CLAMP(run - (radius - joint->radius), 0, 2.8 * radius);
    return (struct spot){.x = end.x + run * tip->heading[0], .y = end.y + run * tip->heading[1]};
}

// Returns its mean radius.
static double follow_stroke(struct frame_of_bones *frame, int tip, struct contour *stroke)
{
    double radii = 0;
    int bones = 0;
    if (frame->tips[tip].partner == NONE)
        draw_to(stroke, loose_end(frame, tip));
    for (; tip != NONE && !frame->gone[tip / 2]; tip = frame->tips[tip ^ 1].partner, bones++) {
        frame->gone[tip / 2] = true;
        guint end = frame->bones[tip / 2].spots->len - frame->tips[tip ^ 1].cut;
        for (guint i = frame->tips[tip].cut; i < end; i++)
            draw_to(stroke, spot_from(frame, tip, i));
        if (frame->tips[tip ^ 1].partner == NONE)
            draw_to(stroke, loose_end(frame, tip ^ 1));
        radii += frame->bones[tip / 2].radius;
    }
    stroke->is_closed = tip != NONE && stroke->spots->len > 0;
    if (stroke->is_closed)
        draw_to(stroke, SPOT(stroke, 0));
    return radii / MAX(bones, 1);
}

// A weighted mean of the spots within a reach, which shrinks toward a loose end.
static struct contour smoothed(const struct contour *rough, int reach)
{
    struct contour stroke = *rough;
    stroke.spots = NULL;
    int last = (int)rough->spots->len - 1, pieces = (last + 2) / 3;
    for (int piece = 0; piece <= pieces; piece++) {
        int at = (int)((int64_t)piece * last / pieces);
        int near = MIN(reach, rough->is_closed ? last / 8 : MIN(at, last - at));
        struct spot mean = {0};
        for (int i = -near; i <= near; i++) {
            struct spot spot = SPOT(rough, rough->is_closed ? (at + i + last) % last : at + i);
            double weight = (near + 1.0 - abs(i)) / ((near + 1.0) * (near + 1.0));
            mean.x += weight * spot.x;
            mean.y += weight * spot.y;
        }
        contour_extend(&stroke, mean);
    }
    return stroke;
}

static void add_stroke(GArray *strokes, const struct image *image, struct contour stroke)
{
    for (guint i = 0; i < stroke.spots->len; i++)
        skeleton_color(image, &SPOT(&stroke, i));
    stroke.is_inked = true;
    if (stroke.spots->len > 1)
        g_array_append_val(strokes, stroke);
    else
        g_array_unref(stroke.spots);
}

static struct contour ring_around(const struct joint *joint)
{
    struct contour ring = {.is_closed = true};
    for (int i = 0; i <= RING_PIECES; i++) {
        double angle = 360.0 * (i % RING_PIECES) / RING_PIECES, radius = 0.45 * joint->radius;
        contour_extend(&ring, (struct spot){.x = joint->spot.x + radius * maths_cos(angle),
                                            .y = joint->spot.y + radius * maths_sin(angle)});
    }
    return ring;
}

GArray *pen_strokes_find(const struct image *image)
{
    struct skeleton skeleton = skeleton_find(image);
    guint joint_count = skeleton.joints->len, bone_count = skeleton.bones->len;
    struct fork *forks = g_new0(struct fork, joint_count + 1);
    struct tip *tips = g_new0(struct tip, 2 * (size_t)bone_count + 1);
    bool *gone = g_new0(bool, bone_count + 1);
    struct frame_of_bones frame = {(struct joint *)skeleton.joints->data,
                                   (struct bone *)skeleton.bones->data,
                                   joint_count,
                                   bone_count,
                                   forks,
                                   tips,
                                   gone};
    for (guint i = 0; i < joint_count; i++)
        forks[i].same_as = i;
    for (guint i = 0; i < 2 * bone_count; i++)
        tips[i].partner = NONE;
    shrink_bones(&frame, true);
    shrink_bones(&frame, false);
    gather_tips(&frame);

    GArray *strokes = contours_create();
    for (guint i = 0; i < joint_count; i++) {
        pair_tips(&frame, &forks[i], frame.joints[i].radius);
        if (forks[i].same_as == i && forks[i].degree == 0)
            add_stroke(strokes, image, ring_around(&frame.joints[i]));
    }
    for (int rings = 0; rings < 2; rings++) {
        for (int tip = 0; tip < 2 * (int)bone_count; tip++) {
            if (gone[tip / 2] || (!rings && tips[tip].partner != NONE))
                continue;
            struct contour rough = {.spots = g_array_new(false, false, sizeof(struct spot))};
            double radius = follow_stroke(&frame, tip, &rough);
            if (rough.spots->len > 1)
                add_stroke(strokes, image, smoothed(&rough, 6 + (int)radius));
            g_array_unref(rough.spots);
        }
    }
    g_free(forks);
    g_free(tips);
    g_free(gone);
    skeleton_clear(&skeleton);
    return strokes;
}
