// Reads a model, as a morph's slide or an emitter's birth.
#pragma once

#include "cli/preset/reader.h"

#define MODEL_HELP                                                                                 \
    "A glTF, GLB, OBJ, STL or PLY mesh, a PLY, XYZ or CSV cloud, `builtin:knot` or `builtin:vase`"
#define UP_ROW(...)                                                                                \
    {                                                                                              \
        "up", KEY_CHOICE, __VA_ARGS__, .initial = "y", CHOICES(UP_WORDS),                          \
                                       .help = "Which of the model's axes is up. `auto` takes "    \
                                               "`z` for STL, `y` for other meshes, "               \
                                               "and for a cloud what a points layer would"         \
    }
#define BOUNDS_ROW(...)                                                                            \
    {                                                                                              \
        "bounds", KEY_CHOICE, __VA_ARGS__,                                                         \
            .initial = "box", CHOICES("box", "sphere", "turntable"),                               \
            .help =                                                                                \
                "What `scale` measures of a model: its box's longest side, the sphere in which "   \
                "it stays however it turns, or the width and height that it needs to turn about y" \
    }

// Makes a draft the model that a node names, or with a path, that which the node's glob matched.
bool model_read(struct reader *reader, const struct node *node, const char *path,
                struct picture *draft);

// A slide's map, in which an image that is named like a model has become its "model".
const struct node *model_spell_out(struct arena *arena, const struct node *map);

// Refuses the keys that only a picture has.
bool model_check_slide(struct reader *reader, const struct node *map);

// Gives a morph that has a model the defaults that suit one.
void model_finish_morph(const struct node *node, const struct scene *scene, struct layer *layer);

bool model_finish_birth(struct reader *reader, const struct node *node, struct birth *birth);
