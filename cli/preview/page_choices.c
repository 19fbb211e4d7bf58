#include "cli/preview/page_choices.h"

#include <glib.h>

cJSON *choices_create(void)
{
    cJSON *choices = cJSON_CreateObject();
    static const char *const groups[] = {"variables", "hidden", "solo", "frame"};
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++)
        cJSON_AddObjectToObject(choices, groups[i]);
    return choices;
}

void choices_set(cJSON *choices, const char *group, const char *name, cJSON *value)
{
    cJSON *members = cJSON_GetObjectItemCaseSensitive(choices, group);
    cJSON_DeleteItemFromObjectCaseSensitive(members, name);
    if (value)
        cJSON_AddItemToObject(members, name, value);
}

const cJSON *choices_get(const cJSON *choices, const char *group, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItemCaseSensitive(choices, group), name);
}

bool shape_apply(const char *shape, int *width, int *height)
{
    bool is_wide = g_strcmp0(shape, "16:9") == 0, is_tall = g_strcmp0(shape, "9:16") == 0;
    if (!is_wide && !is_tall && g_strcmp0(shape, "1:1") != 0)
        return false;
    int shorter = MIN(*width, *height);
    int longer = (shorter * 16 + 9) / 18 * 2; // even, so that every encoder takes it
    *width = is_wide ? longer : shorter;
    *height = is_tall ? longer : shorter;
    return true;
}

cJSON *json_of_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return cJSON_CreateString(valid);
}
