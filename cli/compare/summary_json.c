#include "cli/compare/summary_json.h"

#include "cli/compare/causes.h"
#include "cli/compare/explain.h"

enum { JSON_VERSION = 1 };

static const char *const verdict_names[VERDICT_COUNT] = {
    "identical", "tolerated", "different", "other_size", "missing_from_a", "missing_from_b"};

cJSON *json_of_name(const char *name)
{
    g_autofree char *valid = name ? g_utf8_make_valid(name, -1) : NULL;
    return valid ? cJSON_CreateString(valid) : cJSON_CreateNull();
}

static void add_if(cJSON *object, const char *key, bool known, double number)
{
    cJSON_AddItemToObject(object, key, known ? cJSON_CreateNumber(number) : cJSON_CreateNull());
}

static void add_text(cJSON *object, const char *key, char *owned)
{
    cJSON_AddStringToObject(object, key, owned);
    g_free(owned);
}

static void add_difference(cJSON *object, const struct frame_result *result)
{
    const struct difference *d = &result->difference;
    cJSON_AddNumberToObject(object, "pixels_changed", (double)d->changed);
    cJSON_AddNumberToObject(object, "percent_changed", result_changed_percent(result));
    cJSON_AddNumberToObject(object, "pixels_over_tolerance", (double)d->over_tolerance);
    cJSON_AddNumberToObject(object, "largest_error", d->largest);
    cJSON_AddNumberToObject(object, "psnr", d->psnr);
    cJSON_AddNumberToObject(object, "ssim", d->ssim);

    cJSON *bounds = cJSON_AddObjectToObject(object, "bounds");
    cJSON_AddNumberToObject(bounds, "left", d->left);
    cJSON_AddNumberToObject(bounds, "top", d->top);
    cJSON_AddNumberToObject(bounds, "right", d->right);
    cJSON_AddNumberToObject(bounds, "bottom", d->bottom);

    cJSON *pixel = cJSON_AddObjectToObject(object, "worst_pixel");
    cJSON_AddNumberToObject(pixel, "x", d->x);
    cJSON_AddNumberToObject(pixel, "y", d->y);
    cJSON_AddNumberToObject(pixel, "bits", d->depth);
    for (int side = 0; side < 2; side++) {
        const uint16_t *v = d->values[side];
        cJSON_AddItemToObject(pixel, side ? "b" : "a",
                              cJSON_CreateIntArray((int[]){v[0], v[1], v[2], v[3]}, 4));
    }
}

cJSON *json_of_result(const struct frame_result *result)
{
    if (result->verdict == VERDICT_IDENTICAL)
        return cJSON_CreateNull();
    cJSON *object = cJSON_CreateObject();
    cJSON_AddNumberToObject(object, "frame", (double)result->number);
    if (result->name)
        cJSON_AddItemToObject(object, "name", json_of_name(result->name));
    cJSON_AddStringToObject(object, "status", verdict_names[result->verdict]);
    for (int side = 0; side < 2; side++)
        if (result->width[side])
            cJSON_AddItemToObject(
                object, side ? "size_b" : "size_a",
                cJSON_CreateIntArray((int[]){result->width[side], result->height[side]}, 2));
    if (result->difference.changed)
        add_difference(object, result);
    return object;
}

static void add_side(cJSON *object, const struct summary *s, int side)
{
    cJSON_AddItemToObject(object, "name", json_of_name(s->sources[side]->name));
    cJSON_AddStringToObject(object, "kind", source_kind_names[s->sources[side]->kind]);
    add_if(object, "width", s->width[side], s->width[side]);
    add_if(object, "height", s->height[side], s->height[side]);
    add_if(object, "length", s->lengths[side], (double)s->lengths[side]);
    add_text(object, "description", explain_side(s, side));
}

static void add_thresholds(cJSON *object, const struct thresholds *t)
{
    const struct limit *pixels = &t->max_pixels;
    add_if(object, "tolerance", t->tolerance.given, t->tolerance.value);
    add_if(object, "max_pixels", pixels->given && !pixels->percent, pixels->value);
    add_if(object, "max_percent", pixels->percent, pixels->value);
    add_if(object, "min_psnr", t->min_psnr.given, t->min_psnr.value);
    add_if(object, "min_ssim", t->min_ssim.given, t->min_ssim.value);
}

static cJSON *json_of_causes(const struct summary *s)
{
    struct causes causes = causes_find(s);
    cJSON *object = causes.known ? cJSON_CreateObject() : cJSON_CreateNull();
    if (causes.known) {
        cJSON_AddBoolToObject(object, "preset", causes.preset);
        cJSON *inputs = cJSON_AddArrayToObject(object, "inputs");
        for (unsigned i = 0; i < causes.inputs->len; i++)
            cJSON_AddItemToArray(inputs, json_of_name(causes.inputs->pdata[i]));
        cJSON_AddBoolToObject(object, "renderer", causes.renderer);
    }
    g_ptr_array_unref(causes.inputs);
    return object;
}

cJSON *json_of_summary(const struct summary *s)
{
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "version", JSON_VERSION);
    cJSON_AddBoolToObject(root, "passed", summary_passes(s));
    add_text(root, "verdict", explain_verdict(s));
    g_auto(GStrv) findings = explain_findings(s);
    cJSON_AddItemToObject(
        root, "findings",
        cJSON_CreateStringArray((const char *const *)findings, (int)g_strv_length(findings)));
    add_side(cJSON_AddObjectToObject(root, "a"), s, 0);
    add_side(cJSON_AddObjectToObject(root, "b"), s, 1);
    add_thresholds(cJSON_AddObjectToObject(root, "thresholds"), &s->thresholds);
    cJSON_AddBoolToObject(root, "lengths_differ", summary_lengths_differ(s));
    cJSON_AddNumberToObject(root, "left_out", (double)s->left_out.count);
    cJSON_AddItemToObject(root, "changed", json_of_causes(s));

    cJSON *counts = cJSON_AddObjectToObject(root, "counts");
    cJSON_AddNumberToObject(counts, "compared", (double)s->total);
    cJSON_AddNumberToObject(counts, "failed", (double)s->failed);
    for (int verdict = 0; verdict < VERDICT_COUNT; verdict++)
        cJSON_AddNumberToObject(counts, verdict_names[verdict], (double)s->counts[verdict]);

    cJSON_AddItemToObject(root, "first", json_of_result(&s->first));
    cJSON_AddItemToObject(root, "worst", json_of_result(&s->worst));
    cJSON *frames = cJSON_AddArrayToObject(root, "frames");
    for (int i = 0; i < s->listed_count; i++)
        cJSON_AddItemToArray(frames, json_of_result(&s->listed[i]));
    cJSON_AddNumberToObject(root, "frames_not_listed",
                            (double)(s->total - s->counts[VERDICT_IDENTICAL] - s->listed_count));
    return root;
}
