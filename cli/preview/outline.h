// A preset's layers, as the page lists and switches them.
#pragma once

#include "cli/preview/page_choices.h"
#include "gles/scene/scene.h"

#include <glib.h>

// For each layer its id, name, type and depth, and whether the preset hides it. An id is the name
// if there is one, so that a switch follows its layer when that is moved.
cJSON *outline_describe(const struct scene *scene);

// Adds what --set would need to hide and solo layers as chosen. Free each with g_free.
void outline_add_sets(const struct scene *scene, const cJSON *choices, GPtrArray *sets);
