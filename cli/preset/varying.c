// Reads the values that vary: ranges, lists to draw from, keyframes and curves.
#include "cli/base/parse.h"
#include "cli/base/suggest.h"
#include "cli/preset/formula/formulas.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const struct key ease_key = {"ease", KEY_CHOICE,
                             CHOICES("linear", "in", "out", "in-out", "step", "smooth")};
const struct key bias_key = {"bias", KEY_NUMBER, .size = sizeof(double), WITHIN(0.01, 100)};

static bool allocate_entries(struct reader *reader, const struct node *node, int count,
                             struct value *value)
{
    if (count < 1 || count > VALUE_MAX_ENTRIES)
        return reader_fail(reader, node, "there must be from 1 to %d entries, not %d",
                           VALUE_MAX_ENTRIES, count);
    value->count = count;
    value->entries = arena_allocate(reader->arena, count * sizeof *value->entries);
    return true;
}

static bool read_one(struct reader *reader, const struct key *key, const struct node *node,
                     struct value_entry *entry)
{
    return entry_read(reader, key, key->form, key_is_drawn(key), node, entry);
}

static bool read_list(struct reader *reader, const struct key *key, const struct node *list,
                      struct value *value)
{
    if (list->kind != NODE_LIST)
        return reader_fail(reader, list, "expected a list, not %s",
                           node_describe(reader->arena, list));
    if (!allocate_entries(reader, list, list->count, value))
        return false;
    int i = 0;
    for (const struct node *item = list->first; item; item = item->next, i++) {
        if (!read_one(reader, key, item, &value->entries[i]))
            return false;
        if (value->kind == VALUE_KEYS && i > 0)
            value->entries[i].at = i / (list->count - 1.0);
    }
    return true;
}

static bool only_keys(struct reader *reader, const struct node *map, const char *const *allowed)
{
    for (const struct node *entry = map->first; entry; entry = entry->next) {
        if (g_strv_contains(allowed, entry->key))
            continue;
        place_fail(entry->key_place, reader->error, "%s: \"%.80s\" can't go with \"%s\"",
                   reader->key, entry->key, allowed[0]);
        return allowed[1] && suggest_in_error(reader->error, entry->key, allowed + 1);
    }
    return true;
}

static bool read_option(struct reader *reader, const struct key *option, const struct node *map,
                        void *field)
{
    const struct node *node = node_find(map, option->name);
    return !node || field_read(reader, option, node, field);
}

static bool read_ease(struct reader *reader, const struct key *key, const struct node *map,
                      struct value_entry *entry)
{
    static const struct key time_key = {"ease", KEY_NUMBER, .size = sizeof(double), ANY_SHARE};
    static const struct key way_key = {"ease", KEY_NUMBER, .size = sizeof(double),
                                       WITHIN(-100, 100)};
    const struct node *list = node_find(map, "ease");
    if (!list || list->kind != NODE_LIST)
        return read_option(reader, &ease_key, map, &entry->ease);
    if (list->count != 4)
        return reader_fail(reader, list, "a Bezier ease is four numbers, [x1, y1, x2, y2], not %d",
                           list->count);
    double numbers[4];
    int i = 0;
    for (const struct node *item = list->first; item; item = item->next, i++) {
        if (!field_read(reader, i % 2 ? &way_key : &time_key, item, &numbers[i]))
            return false;
    }
    bool color = key->form == FORM_COLOR;
    entry->ease = EASE_BEZIER;
    entry->bezier = (struct bezier){
        numbers[0],           numbers[1], numbers[2], numbers[3], color ? 0 : key->least,
        color ? 1 : key->most};
    return true;
}

static bool read_keyframe_time(struct reader *reader, const struct key *key,
                               const struct node *frame, double *at)
{
    static const char *const words[] = {"range", "each", "pick", "bias", "ease", NULL};
    bool curve = key_is_curve(key);
    int least = curve ? 0 : -SCENE_MAX_SECONDS, most = curve ? 1 : SCENE_MAX_SECONDS;
    if (g_ascii_isalpha(*frame->key)) {
        place_fail(frame->key_place, reader->error,
                   "%s: \"%.80s\" is neither a keyframe's time nor a known word", reader->key,
                   frame->key);
        return suggest_in_error(reader->error, frame->key, words);
    }
    if (!parse_number(frame->key, at, reader->error))
        return place_blame(frame->key_place, reader->error);
    if (*at < least || *at > most)
        return place_fail(frame->key_place, reader->error,
                          "%s: %.80s is out of range; a keyframe here lies from %d to %d",
                          reader->key, frame->key, least, most);
    *at = nearbyint(*at * 1e9) / 1e9 + 0.0;
    if (!curve && *at < reader->earliest.at)
        reader->earliest = (struct keyframe_mark){*at, frame->key_place};
    if (!curve && *at > reader->latest.at)
        reader->latest = (struct keyframe_mark){*at, frame->key_place};
    return true;
}

static bool read_keyframe(struct reader *reader, const struct key *key, const struct node *frame,
                          struct value_entry *entry)
{
    if (!read_keyframe_time(reader, key, frame, &entry->at))
        return false;
    if (frame->kind != NODE_MAP)
        return read_one(reader, key, frame, entry);
    const struct node *inner = node_find(frame, "value");
    if (!inner)
        return reader_fail(reader, frame, "a keyframe is a value, or {value: ..., ease: ...}");
    return only_keys(reader, frame, (const char *const[]){"value", "ease", NULL}) &&
           read_ease(reader, key, frame, entry) && read_one(reader, key, inner, entry);
}

static int compare_times(const void *a, const void *b)
{
    const struct value_entry *first = a, *second = b;
    return (first->at > second->at) - (first->at < second->at);
}

static bool read_keyframes(struct reader *reader, const struct key *key, const struct node *map,
                           struct value *value)
{
    struct value_entry usual = {0};
    const struct node *eased = node_find(map, "ease"), *biased = node_find(map, "bias");
    if (biased && !key_is_drawn(key))
        return reader_fail(reader, biased, "\"bias\" has no effect, since this can't be a range");
    if (!allocate_entries(reader, map, map->count - !!eased - !!biased, value) ||
        !read_ease(reader, key, map, &usual) || !read_option(reader, &bias_key, map, &value->bias))
        return false;
    struct value_entry *entry = value->entries;
    for (const struct node *frame = map->first; frame; frame = frame->next) {
        if (frame == eased || frame == biased)
            continue;
        *entry = usual;
        if (!read_keyframe(reader, key, frame, entry++))
            return false;
    }
    if (key->vary == VARY_DRAWN)
        return reader_fail(reader, map,
                           "this can't have keyframes; it takes a value, a range, each or pick");

    qsort(value->entries, value->count, sizeof *value->entries, compare_times);
    for (int i = 1; i < value->count; i++) {
        if (value->entries[i].at - value->entries[i - 1].at < 0.9e-6)
            return reader_fail(reader, map,
                               "two keyframes lie at %g; for a jump, use \"ease: step\"",
                               value->entries[i].at);
    }
    if (!key_is_curve(key)) {
        value->timed = (int)reader->timed->len + 1;
        g_array_append_vals(reader->timed, &(struct timed_value){*value, reader->layer}, 1);
    }
    return true;
}

static bool read_draw(struct reader *reader, const struct key *key, const struct node *map,
                      const struct node *draw, struct value *value)
{
    if (!key_is_drawn(key))
        return reader_fail(
            reader, draw, "this is the same for all particles, so it can't have \"%s\"", draw->key);
    if (value->kind != VALUE_RANGE)
        return only_keys(reader, map, (const char *const[]){draw->key, NULL}) &&
               read_list(reader, key, draw, value);
    return only_keys(reader, map, (const char *const[]){"range", "bias", NULL}) &&
           read_option(reader, &bias_key, map, &value->bias) &&
           allocate_entries(reader, draw, 1, value) && read_one(reader, key, draw, value->entries);
}

bool value_read(struct reader *reader, const struct key *key, const struct node *node,
                struct value *value)
{
    static const char *const draws[] = {
        [VALUE_RANGE] = "range", [VALUE_EACH] = "each", [VALUE_PICK] = "pick"};
    if (key->vary != VARY_CURVE &&
        (key->form == FORM_VECTOR ? node_holds_formula(node) : node_is_formula(node)))
        return formula_read_value(reader, key, node, value);
    *value = (struct value){.kind = VALUE_KEYS, .bias = 1};
    if (key->choices && node_is(node, *key->choices)) {
        *value = (struct value){VALUE_RANGE, .bias = 1, .forever = true};
        return allocate_entries(reader, node, 1, value);
    }
    for (size_t kind = 0; kind < G_N_ELEMENTS(draws); kind++) {
        const struct node *draw = node_find(node, draws[kind]);
        if (draw) {
            value->kind = (enum value_kind)kind;
            return read_draw(reader, key, node, draw, value);
        }
    }
    if (node->kind == NODE_MAP)
        return read_keyframes(reader, key, node, value);
    if (node->kind == NODE_LIST && key_is_curve(key))
        return read_list(reader, key, node, value);
    if (node->kind == NODE_LIST && key->form != FORM_VECTOR && key_is_drawn(key) &&
        !node->maybe_decimal_commas)
        return reader_fail(reader, node,
                           "expected %s, not a list; a range is a..b, and a choice {pick: [a, b]}",
                           key->form == FORM_COLOR ? "a colour" : "a number");
    value->kind = VALUE_RANGE;
    return allocate_entries(reader, node, 1, value) && read_one(reader, key, node, value->entries);
}
