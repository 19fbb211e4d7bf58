// Each key of a preset is declared once. Its row drives parsing, --set, range checks, suggestions,
// the digest, the reference and the JSON Schema.
#pragma once

#include "cli/media/audio.h"
#include "cli/media/picture.h"
#include "cli/preset/node.h"
#include "gles/scene/formula/formula.h"

// Each type names the field that it fills. A row without a field is read by its section's owner.
enum key_type {
    KEY_FLAG,       // bool
    KEY_INTEGER,    // 32 or 64 bits; the words in `choices` stand for 0, -1 and so on
    KEY_NUMBER,     // double
    KEY_SPAN,       // double[2], from a number or a..b
    KEY_START,      // the same; or bursts, which the emitter reads
    KEY_POINT,      // double[2] or double[3]
    KEY_COLOR,      // double[4]
    KEY_PAIR,       // double[2], from one number for both or from two
    KEY_PAINT,      // struct paint; `choices` are the words for its first two kinds
    KEY_CHOICE,     // an enum
    KEY_TEXT,       // const char *
    KEY_PATH,       // const char *, ready to open
    KEY_VALUE,      // struct value
    KEY_PICTURE,    // const struct picture *
    KEY_GROUP,      // the struct of `section`
    KEY_LIST,       // struct list, of those structs
    KEY_RESOLUTION, // two ints
    KEY_RATE,       // struct rational
    KEY_DURATION,
    KEY_VARIABLES,
    KEY_LETS,
    KEY_LAYERS,
    KEY_CHILDREN,
    KEY_SLIDE,
    KEY_SLIDES,
};

enum form { FORM_NUMBER, FORM_VECTOR, FORM_COLOR };

// The kinds that gles/scene/scene.h describes.
enum vary { VARY_TIMED, VARY_DRAWN, VARY_LOOK, VARY_BORN, VARY_STEP, VARY_CURVE, VARY_FLIGHT };

struct key {
    const char *name; // NULL ends a table. Of rows with one name, the first whose needs hold counts
    enum key_type type;
    bool required;   // wherever its section is given and its needs hold
    bool was_number; // in version 1 as it first came, so digests take a constant as one
    bool is_angle;   // so a loop may end whole turns from where it began
    bool is_cycle;   // ... or a whole number from it
    // For a key at the top that version 1 first came without: in --set, a layer of its name wins.
    bool added;

    size_t offset, size;
    size_t present; // one more than the offset of a bool that records the key's being given

    // Written as after --set. A group's holds defaults that replace those of its section.
    const char *initial;
    const char *initial_2; // replaces it from version 2 on; digests still measure from `initial`
    const char *absent;    // what the reference shows in place of `initial`

    const char *replaces; // keys of the same map, apart by spaces, that --set of this one removes

    double least, most;
    const char *const *choices; // ends with NULL
    const char *implied;        // choices, apart by |, that a key of the same name implies

    const struct section *section;
    size_t item_size; // of a list
    int most_items;

    int fills; // how many of a vector's components one number stands for; 0 refuses one
    enum form form;
    enum vary vary;
    double flat_z;   // the z of [x, y]
    int sees, blind; // bits of what a formula may depend on, beyond and short of its kind's

    // Without this the key has no effect, and is refused. Terms apart by spaces must all hold:
    // "a|b" is given, "!a" isn't, or "a=x|y" for a choice or a flag in an earlier row.
    const char *needs;
    const char *help;
};

struct section {
    const char *title; // its heading in the reference
    const char *noun;  // as in `unknown key "x" in an emitter`
    const char *help;
    const struct section *includes[2]; // whose keys come before its own
    const struct key *keys;
    const struct section *lent;  // whose keys it has too, after its own, for its owner to read
    const char *defaults;        // a map of those that differ from the included rows'
    const char *shorthand;       // the key that a bare value stands for
    const char *field_shorthand; // ... and that a bare formula or vector does
    bool only_included;
};

enum { SECTION_MAX_KEYS = 96, SECTION_MAX_COUNT = 64 };

extern const struct section scene_section, look_section, placement_section, child_section,
    spark_section, attractor_section, collider_section, curl_section, lamp_section, volume_section,
    picture_section, slide_section;

// The options within a value.
extern const struct key ease_key, bias_key;

// The row's default in a version of the language, or NULL.
const char *key_initial(const struct key *key, int version);

// Whether a value may differ between particles.
bool key_is_drawn(const struct key *key);

// Whether its keyframes run from 0 to 1, not in time.
bool key_is_curve(const struct key *key);

// Lists every section in the order of the reference, and returns how many.
int section_list(const struct section *sections[SECTION_MAX_COUNT]);

// Lists every row, the included ones first, and returns how many.
int section_keys(const struct section *section, const struct key *keys[SECTION_MAX_KEYS]);

// The same without those that are lent.
int section_own_keys(const struct section *section, const struct key *keys[SECTION_MAX_KEYS]);

// The first row with the name, or NULL.
const struct key *section_find(const struct section *section, const char *name);

// The node itself if it is a map of the section's keys, or a new map if it is the shorthand's
// value.
struct node *section_expand(struct arena *arena, const struct section *section,
                            const struct node *node);

// A row's needs in words, with names between the quote marks. Free it with g_free.
char *key_describe_needs(const struct key *key, char quote);

// What the sections fill: the renderer's structs, then what goes to make their other fields.
struct scene_draft {
    struct scene scene;
    uint32_t seed;
    struct soundtrack audio;
    enum { STRETCH_LAST, STRETCH_ALL } stretch;
};

struct layer_draft {
    struct layer layer;
    uint32_t seed;
    struct slide timing;
    int up, bounds; // a morph's, which its models inherit
};

struct reader;

// How a type of layer is read.
struct layer_kind {
    const struct section *section;

    // Once its keys are read, and once the clip's length is known.
    bool (*finish)(struct reader *reader, const struct node *node, const struct scene *scene,
                   struct layer_draft *draft);
    bool (*settle)(struct reader *reader, const struct node *node, struct scene *scene, int layer);
};

#define DECLARE(NAME, name)                                                                        \
    extern const struct section name##_section;                                                    \
    extern const struct layer_kind name##_kind;
LAYER_TYPES(DECLARE)
#undef DECLARE
extern const struct layer_kind *const layer_kinds[LAYER_TYPE_COUNT];
extern const char *const layer_type_names[LAYER_TYPE_COUNT + 1];

// The enum layer_type that a layer's "type" names, or -1.
int layer_type_of(const struct node *layer);

// The section that a layer's "type" names, or NULL.
const struct section *section_of_layer(const struct node *layer);

// The section, of those for a type of layer, that first has this key, or NULL.
const struct section *section_of_layer_key(const char *name);

// For writing rows.
#define FIELD(owner, field)                                                                        \
    .offset = offsetof(owner, field), .size = sizeof(__typeof__(((owner *)0)->field))
#define PRESENT(owner, field) .present = (offsetof(owner, field) + 1)
#define WITHIN(from, to) .least = (from), .most = (to)
#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})
#define NUMBERS(kind) KEY_VALUE, .form = FORM_NUMBER, .vary = VARY_##kind
#define VECTORS(kind) KEY_VALUE, .form = FORM_VECTOR, .vary = VARY_##kind
#define COLORS(kind) KEY_VALUE, .form = FORM_COLOR, .vary = VARY_##kind
#define LIST_OF(name, most)                                                                        \
    KEY_LIST, .section = &name##_section, .item_size = sizeof(struct name), .most_items = (most)
#define GROUP(name) KEY_GROUP, .section = &name##_section

// The greatest acceleration, over the longest life and at the greatest scale, reaches 5e18, whose
// square is still a float.
#define ANY_LENGTH WITHIN(-1e6, 1e6)
#define ANY_ANGLE WITHIN(-1e6, 1e6), .is_angle = true
#define ANY_FORCE WITHIN(-1e4, 1e4)
#define ANY_SCALE WITHIN(-1e3, 1e3)
#define ANY_TIME WITHIN(-SCENE_MAX_SECONDS, SCENE_MAX_SECONDS)
#define ANY_SPAN WITHIN(0, SCENE_MAX_SECONDS)
#define LETS "let", KEY_LETS, .added = true
#define ANY_SHARE WITHIN(0, 1)
#define FITS CHOICES("contain", "cover", "stretch")
