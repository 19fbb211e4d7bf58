// A digest of the resolved scene, taken by walking the same rows that filled it. A key at its row's
// default adds nothing, so that a new key leaves the digests in users' files as they are.
#include "cli/media/composition.h"
#include "cli/preset/document.h"
#include "cli/preset/formula/formulas.h"
#include "cli/preset/picture_keys.h"

#include <string.h>

static void add_bytes(GString *facts, const void *bytes, size_t size)
{
    g_string_append_len(facts, bytes, (gssize)size);
}

static void add_number(GString *facts, double number)
{
    add_bytes(facts, &number, sizeof number);
}

static void add_value(GString *facts, const struct value *value, bool was_number)
{
    const struct value_entry *first = value->entries;
    if (was_number && !value->formula && value->count == 1 && first->low[0] == first->high[0]) {
        add_number(facts, first->low[0]);
        return;
    }
    add_number(facts, value->kind);
    add_number(facts, value->count);
    add_number(facts, value->bias);
    if (value->forever)
        g_string_append(facts, "forever");
    if (value->formula) {
        formula_describe(facts, value->formula);
        return;
    }
    for (int i = 0; i < value->count; i++) {
        const struct value_entry *entry = &value->entries[i];
        add_bytes(facts, entry->low, sizeof entry->low);
        add_bytes(facts, entry->high, sizeof entry->high);
        add_number(facts, entry->at);
        add_number(facts, entry->ease);
        if (entry->ease == EASE_BEZIER)
            add_bytes(facts, &entry->bezier, offsetof(struct bezier, least));
    }
}

static void add_section(GString *facts, struct reader *reader, const struct section *section,
                        const void *fields, size_t size);

static void add_picture(GString *facts, struct reader *reader, const struct picture *picture)
{
    add_number(facts, picture != NULL);
    if (picture && picture->kind == PICTURE_MODEL) {
        const struct modelling *how = &picture->modelling;
        g_string_append_printf(facts, "model %d %d %d:", how->up, how->points, how->bounds);
        return;
    }
    if (picture && picture->kind == PICTURE_VIDEO)
        g_string_append(facts, "video:");
    else if (!picture || (picture->kind != PICTURE_TEXT && !picture_is_composed(picture) &&
                          !picture->key.present && !picture->alpha_from && !picture->trim))
        return;
    add_section(facts, reader, &picture_section, picture, sizeof *picture);
    for (int i = 0; i < picture->text.span_count; i++) {
        g_string_append(facts, "span:");
        add_section(facts, reader, &span_section, &picture->text.spans[i], sizeof picture->text);
    }
    for (int i = 0; i < picture->part_count; i++) {
        g_string_append(facts, "part:");
        add_picture(facts, reader, picture->parts[i]);
    }
}

static void add_paint(GString *facts, const struct paint *paint)
{
    add_number(facts, paint->kind);
    add_bytes(facts, paint->color, sizeof paint->color);
}

// Two that are equal count as the one number that such a key may once have been.
static void add_pair(GString *facts, const double pair[2])
{
    add_bytes(facts, pair, (pair[0] == pair[1] ? 1 : 2) * sizeof *pair);
}

static void add_staging(GString *facts, struct reader *reader, const struct staging *staging)
{
    g_string_append(facts, "staging:");
    add_paint(facts, &staging->fill);
    add_bytes(facts, staging->zoom, sizeof staging->zoom);
    add_number(facts, staging->caption.framing.anchor);
    add_pair(facts, staging->caption.framing.margin);
    add_picture(facts, reader, staging->caption.picture);
}

static void add_list(GString *facts, struct reader *reader, const struct key *key,
                     const struct list *list)
{
    for (int i = 0; i < list->count; i++) {
        g_string_append_c(facts, '-');
        add_section(facts, reader, key->section, (char *)list->items + i * key->item_size,
                    key->item_size);
    }
}

static GString *describe_field(struct reader *reader, const struct key *key, const void *field)
{
    GString *facts = g_string_new(NULL);
    if (key->type == KEY_GROUP)
        add_section(facts, reader, key->section, field, key->size);
    else if (key->type == KEY_LIST)
        add_list(facts, reader, key, field);
    else if (key->type == KEY_VALUE)
        add_value(facts, field, key->was_number);
    else if (key->type == KEY_PICTURE)
        add_picture(facts, reader, *(const struct picture *const *)field);
    else if (key->type == KEY_PAINT)
        add_paint(facts, field);
    else if (key->type == KEY_PAIR)
        add_pair(facts, field);
    else if (key->type != KEY_TEXT)
        add_bytes(facts, field, key->size);
    else if (*(const char *const *)field)
        g_string_append(facts, *(const char *const *)field);
    return facts;
}

static bool is_default(struct reader *reader, const struct key *key, const GString *facts)
{
    if (key->type == KEY_GROUP)
        return facts->len == 0;
    void *field = arena_allocate(reader->arena, key->size);
    if (key->initial)
        field_read(reader, key,
                   document_parse_value(reader->arena, key->initial, "a default", reader->error),
                   field);
    g_autoptr(GString) usual = describe_field(reader, key, field);
    return g_string_equal(facts, usual);
}

// Rows beyond `size` belong to a draft; what they went to make is added by hand.
static void add_section(GString *facts, struct reader *reader, const struct section *section,
                        const void *fields, size_t size)
{
    const struct key *keys[SECTION_MAX_KEYS];
    int count = section_own_keys(section, keys);
    for (int i = 0; i < count; i++) {
        const struct key *key = keys[i];
        if (!key->size || key->offset >= size)
            continue;
        bool present = key->present && ((const bool *)fields)[key->present - 1];
        g_autoptr(GString) own = describe_field(reader, key, (const char *)fields + key->offset);
        if (present || !is_default(reader, key, own)) {
            g_string_append_printf(facts, "%s %d %zu:", key->name, present, own->len);
            add_bytes(facts, own->str, own->len);
        }
    }
}

// The times of beats and onsets are the track's, which is an input.
static void add_bursts(GString *facts, const struct bursts *bursts)
{
    if (bursts->source)
        g_string_append_printf(facts, "bursts %d:", bursts->source);
    for (int i = 0; bursts->source == BURSTS_LISTED && i < bursts->count; i++)
        add_number(facts, bursts->times[i]);
}

void digest_scene(struct reader *reader, const struct scene *scene, const struct soundtrack *track,
                  char digest[PRESET_DIGEST_LENGTH + 1])
{
    g_autoptr(GString) facts = g_string_new(NULL);
    add_section(facts, reader, &scene_section, scene, sizeof *scene);
    add_number(facts, scene->duration);
    add_number(facts, (double)scene->frame_count);
    for (int i = 0; i < scene->layer_count; i++) {
        const struct layer *layer = &scene->layers[i];
        add_number(facts, layer->type);
        add_number(facts, layer->seed);
        add_number(facts, layer->emitter.parent);
        add_section(facts, reader, reader->origins[i].section, layer, sizeof *layer);
        g_string_append(facts, layer->lit ? "lit" : "");
        if (layer->overlay.picture)
            add_picture(facts, reader, layer->overlay.picture);
        add_bursts(facts, &layer->emitter.bursts);
        add_number(facts, layer->morph.slide_count);
        for (int j = 0; j < layer->morph.slide_count; j++) {
            const struct slide *slide = &layer->morph.slides[j];
            add_picture(facts, reader, slide->picture);
            add_number(facts, slide->hold);
            add_number(facts, slide->scatter);
            add_number(facts, slide->gather);
            if (slide->staging)
                add_staging(facts, reader, slide->staging);
        }
    }
    if (listener_digest(reader->listener)) {
        add_number(facts, track->start);
        add_number(facts, track->bpm);
        add_number(facts, track->has_first_beat ? track->first_beat : -1);
    }
    g_autofree char *sum =
        g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)facts->str, facts->len);
    g_strlcpy(digest, sum, PRESET_DIGEST_LENGTH + 1);
}
