// A digest of the resolved scene, taken by walking the same rows that filled it.
#include "cli/preset/reader.h"

#include <string.h>

static void add_bytes(GChecksum *sum, const void *bytes, size_t size)
{
    g_checksum_update(sum, bytes, (gssize)size);
}

static void add_number(GChecksum *sum, double number)
{
    add_bytes(sum, &number, sizeof number);
}

static void add_value(GChecksum *sum, const struct value *value)
{
    add_number(sum, value->kind);
    add_number(sum, value->count);
    add_number(sum, value->bias);
    for (const struct value_entry *e = value->entries; e < value->entries + value->count; e++) {
        add_bytes(sum, e->low, sizeof e->low);
        add_bytes(sum, e->high, sizeof e->high);
        add_number(sum, e->at);
        add_number(sum, e->ease);
    }
}

static void add_section(GChecksum *sum, const struct section *section, const void *fields,
                        size_t size);

static void add_picture(GChecksum *sum, const struct picture *picture)
{
    add_number(sum, picture != NULL);
    if (picture && picture->kind == PICTURE_TEXT)
        add_section(sum, &picture_section, &picture->text, sizeof picture->text);
}

// Rows beyond `size` belong to a draft; what they went to make is added by hand.
static void add_section(GChecksum *sum, const struct section *section, const void *fields,
                        size_t size)
{
    const struct key *keys[SECTION_MAX_KEYS];
    int count = section_keys(section, keys);
    for (int i = 0; i < count; i++) {
        const struct key *key = keys[i];
        if (!key->size || key->offset >= size)
            continue;
        const void *field = (const char *)fields + key->offset;
        if (key->present)
            add_number(sum, ((const bool *)fields)[key->present - 1]);
        if (key->type == KEY_GROUP) {
            add_section(sum, key->section, field, key->size);
        } else if (key->type == KEY_VALUE) {
            add_value(sum, field);
        } else if (key->type == KEY_PICTURE) {
            add_picture(sum, *(const struct picture *const *)field);
        } else if (key->type == KEY_TEXT) {
            const char *text = *(const char *const *)field;
            add_bytes(sum, text ? text : "", text ? strlen(text) + 1 : 1);
        } else {
            add_bytes(sum, field, key->size);
        }
    }
}

void digest_scene(const struct reader *reader, const struct scene *scene,
                  char digest[PRESET_DIGEST_LENGTH + 1])
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    add_section(sum, &scene_section, scene, sizeof *scene);
    add_number(sum, scene->duration);
    add_number(sum, (double)scene->frame_count);
    for (int i = 0; i < scene->layer_count; i++) {
        const struct layer *layer = &scene->layers[i];
        add_number(sum, layer->type);
        add_number(sum, layer->seed);
        add_number(sum, layer->emitter.parent);
        add_section(sum, reader->origins[i].section, layer, sizeof *layer);
        add_number(sum, layer->morph.slide_count);
        for (int j = 0; j < layer->morph.slide_count; j++) {
            const struct slide *slide = &layer->morph.slides[j];
            add_picture(sum, slide->picture);
            add_number(sum, slide->hold);
            add_number(sum, slide->scatter);
            add_number(sum, slide->gather);
        }
    }
    g_strlcpy(digest, g_checksum_get_string(sum), PRESET_DIGEST_LENGTH + 1);
}
