// Fills the scene's structs from the tree. Shared by the files that each read one part of it.
#pragma once

#include "cli/preset/keys.h"
#include "cli/preset/preset.h"

#include <glib.h>

struct layer_origin {
    const struct node *node;
    const struct section *section;
};

struct reader {
    struct arena *arena;
    struct error *error;
    const char *key; // whose value is being read
    int layer;       // whose keys are being read, or -1
    int version;     // of the language; it changes only defaults and strictness

    struct listener *listener; // may be asked once "fps" and "audio", which come early, are read

    bool lenient;    // a key whose needs don't hold is idle, rather than an error
    GPtrArray *idle; // a message for each key without effect

    // For formulas.
    const struct scene_draft *draft;
    const struct let_scope *lets;
    const struct formula_site *formulas; // the latest
    size_t formula_bytes;
    bool in_morph, in_audio; // whose keys are being read
    char *excerpt;           // the trial's

    const struct preset_witness *witness; // or NULL
    GPtrArray *pictures, *inputs;
    GArray *timed; // of struct timed_value
    struct layer_origin origins[SCENE_MAX_LAYERS];
    int slide_count;
    long listed; // folder entries that globs have looked at

    // The extremes of all keyframes in time, which a loop must contain.
    struct keyframe_mark {
        double at;
        struct place place;
    } earliest, latest;
};

// Sets an error about a node in the current key's value. Always false.
bool reader_fail(struct reader *reader, const struct node *node, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Puts the node's place and the current key before the error that a parser has set. Always false.
bool reader_blame(struct reader *reader, const struct node *node);

// Fails, saying what was expected, unless the node is text that isn't empty.
bool reader_expect_text(struct reader *reader, const struct node *node, const char *expected);

// Fills a section's struct from a map, from its shorthand, or for NULL from the defaults alone.
// `defaults` is a map in YAML that comes before the rows' own, or NULL. Returns the map that was
// read, or NULL on failure.
const struct node *section_read(struct reader *reader, const struct section *section,
                                const struct node *node, const char *defaults, void *target);

// Fills one field, of any type but a group.
bool field_read(struct reader *reader, const struct key *key, const struct node *node, void *field);

// One number, range, vector or colour, within the row's bounds.
bool entry_read(struct reader *reader, const struct key *key, enum form form, bool ranges,
                const struct node *node, struct value_entry *entry);
bool value_read(struct reader *reader, const struct key *key, const struct node *node,
                struct value *value);

// A path from the folder in which its first character was written. NULL on failure.
const char *path_read(struct reader *reader, const struct node *node);

// Fails unless the node may name this file, which its own path has led to.
bool path_is_allowed(struct reader *reader, const struct node *node, const char *path);

// Adds the paths that a node's pattern matches, or for built-in artwork the prefixed names.
bool glob_read(struct reader *reader, const struct node *node, GPtrArray *paths);

bool picture_read(struct reader *reader, const struct node *node, const struct picture **picture);

bool layers_read(struct reader *reader, const struct node *list, struct scene_draft *draft);

// Settles the duration and the frame count, then fills in and checks what depends on them.
bool duration_read(struct reader *reader, const struct node *root, struct scene_draft *draft);

// In microseconds; INT64_MIN without a morph.
int64_t latest_morph_end(const struct scene *scene);

// Changes holds, and with `stretch: all` every layer's times, so that the morphs fill the duration.
bool stretch_to_track(struct reader *reader, const struct node *node, struct scene_draft *draft,
                      struct rational duration);

// Notes a key that has no effect: an error from version 2 on, and before that a warning.
void idle_note(struct reader *reader, const struct node *entry, const char *unless);
void idle_find(struct reader *reader, const struct node *root, const struct scene *scene);

// Bursts are read once an emitter's keys are, and put in order once the clip's length is known.
bool start_is_bursts(const struct node *start);
bool bursts_read(struct reader *reader, const struct node *layer, struct emitter *emitter);
void bursts_settle(const struct scene *scene, struct emitter *emitter);

// Lengthens a morph's holds as its "bar" asks.
bool bars_wait_for(struct reader *reader, const struct node *node, struct layer *layer);

// Of the whole frames, in seconds.
double clip_length(const struct scene *scene);

// In a loop, fails if a layer's key is longer than it.
bool check_fits_loop(struct reader *reader, const struct scene *scene, const struct node *layer,
                     const char *key, double seconds);

void digest_scene(struct reader *reader, const struct scene *scene, const struct soundtrack *track,
                  char digest[PRESET_DIGEST_LENGTH + 1]);
