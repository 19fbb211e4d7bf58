// What the keys of pictures, slides and captions fill, and the rows that layers share.
#pragma once

#include "cli/preset/reader.h"

extern const struct section span_section, staging_section, caption_section;

// Whether it is a share of the frame's shorter side.
bool key_is_picture_length(const struct key *key);

struct slide_draft {
    struct picture picture;
    struct staging staging;
    struct slide timing;
};

struct caption_draft {
    struct picture picture;
    struct framing framing;
    const char *column;
};

// Reads a map by a section that includes picture_section, into a draft that begins with its
// picture, and then the picture's file, spans or stack. A glob is left to the caller. `optional`
// lets the picture be empty, as it is when a variable leaves its text or its path so; its kind is
// then a stack, of no parts.
bool picture_draft_read(struct reader *reader, const struct section *section,
                        const struct node *map, bool optional, struct picture *draft);
bool picture_is_empty(const struct picture *picture);

// Gives the preset a copy, as the file or artwork that a glob's node has matched if there is a
// name.
const struct picture *picture_keep(struct reader *reader, const struct picture *draft,
                                   const char *name, const struct node *glob);

// A copy of a map, with those of the named keys that only the parent has. The names are apart by
// spaces.
struct node *map_inherit(struct arena *arena, const struct node *map, const struct node *parent,
                         const char *names);

// A copy in which the lines and the stack, unless they say otherwise, line up on the anchor's side.
const struct node *map_align(struct arena *arena, const struct node *map, enum anchor anchor);

// A slide's caption, which may be looked up for each file that the slide stands for.
struct captioner {
    struct caption_draft draft;
    const struct picture *fixed; // for a slide that `from` has nothing for; or NULL
    const struct node *from;     // or NULL
    GHashTable *table;           // from a file's name in lower case to its caption; or NULL
};

// Either node may be NULL. Clear the captioner whether or not this succeeds.
bool captioner_read(struct reader *reader, const struct node *own, const struct node *common,
                    struct captioner *captioner);
void captioner_clear(struct captioner *captioner);
struct caption captioner_caption(struct reader *reader, const struct captioner *captioner,
                                 const struct picture *picture);

// Appends the slides that one item of a morph's list stands for. Returns the item as a map, or NULL
// on failure.
const struct node *slide_read(struct reader *reader, const struct node *node,
                              const struct node *layer, const struct layer_draft *morph,
                              GArray *slides);

#define ANCHORS                                                                                    \
    CHOICES("center", "top", "bottom", "left", "right", "top-left", "top-right", "bottom-left",    \
            "bottom-right")
#define ANY_MARGIN WITHIN(0, 0.45)

// Of a layer, whose struct framing has this name.
// NOLINTBEGIN(bugprone-macro-parentheses)
// clang-format off
#define FRAMING_ROWS(framing)                                                                      \
    {"fit", KEY_CHOICE, FIELD(struct layer, framing.fit), .initial = "contain", FITS,              \
     .help = "How a picture meets a frame of another shape"},                                      \
    {"scale", KEY_PAIR, FIELD(struct layer, framing.scale), .initial = "1", WITHIN(0.001, 16),     \
     .help = "The share of the frame, or of its width and height, that pictures are fitted into"}, \
    {"anchor", KEY_CHOICE, FIELD(struct layer, framing.anchor), .initial = "center", ANCHORS,      \
     .help = "The side or corner of the frame that pictures are set against"},                     \
    {"margin", KEY_PAIR, FIELD(struct layer, framing.margin), .initial = "0", ANY_MARGIN,          \
     .help = "Kept clear on every side, or [x, y], as a share of the frame's shorter side"}
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)
