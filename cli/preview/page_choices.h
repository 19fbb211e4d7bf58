// What has been changed in the page. All of its tabs share it.
#pragma once

#include <cJSON.h>
#include <stdbool.h>

// The page is given this very object:
//   variables  from a name to its value
//   hidden     from a layer's id to whether it is, in place of what the preset says
//   solo       from a layer's id to whether it is among the only ones shown
//   frame      "shape" to "16:9", "9:16" or "1:1"
cJSON *choices_create(void);

// Takes over the value. NULL goes back to what the preset says.
void choices_set(cJSON *choices, const char *group, const char *name, cJSON *value);
const cJSON *choices_get(const cJSON *choices, const char *group, const char *name);

// Gives a size that shape, and keeps its shorter side. False if the shape is unknown.
bool shape_apply(const char *shape, int *width, int *height);

// Text from anywhere, made valid.
cJSON *json_of_text(const char *text);
