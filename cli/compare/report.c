#include "cli/compare/report.h"

#include "cli/base/staged.h"
#include "cli/compare/heat.h"
#include "cli/compare/summary_json.h"
#include "cli/output/png.h"
#include "gles/base/embedded.h"

#include <glib.h>

extern const struct embedded_file page_files[];

// Written straight to the page, so that only one picture is encoded in memory at a time.
static void write_picture(FILE *page, char kind, int index, const struct image *image)
{
    struct png_layout layout = {image->width, image->height, .depth = 8, .alpha = true};
    char *png = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&png, &size);
    png_encode(layout, image->pixels, memory);
    fclose(memory);
    g_autofree char *base64 = g_base64_encode((const guchar *)png, size);
    free(png);
    fprintf(page, "<img id=\"%c%d\" alt=\"\" src=\"data:image/png;base64,", kind, index);
    fputs(base64, page);
    fputs("\">\n", page);
}

static void write_pictures(FILE *page, const struct gallery *gallery)
{
    for (int i = 0; i < gallery->count; i++) {
        const struct exhibit *exhibit = &gallery->exhibits[i];
        struct image heat = heat_map(&exhibit->images[0], exhibit->errors);
        write_picture(page, 'a', i, &exhibit->images[0]);
        write_picture(page, 'b', i, &exhibit->images[1]);
        write_picture(page, 'h', i, &heat);
        g_free(heat.pixels);
    }
}

static cJSON *json_of_span(const struct span *span)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddNumberToObject(object, "first", (double)span->first);
    cJSON_AddNumberToObject(object, "last", (double)span->last);
    cJSON_AddItemToObject(object, "name", json_of_name(span->name));
    cJSON_AddNumberToObject(object, "failed", (double)span->failed);
    cJSON_AddNumberToObject(object, "largest_error", span->largest);
    cJSON_AddNumberToObject(object, "percent_changed", span->changed_percent);
    cJSON_AddNumberToObject(object, "psnr", span->psnr); // null if infinite
    cJSON_AddNumberToObject(object, "ssim", span->ssim);
    return object;
}

static void write_data(FILE *page, const struct summary *s)
{
    cJSON *data = json_of_summary(s);
    cJSON *timeline = cJSON_AddArrayToObject(data, "timeline");
    for (int i = 0; i < s->span_count; i++)
        cJSON_AddItemToArray(timeline, json_of_span(&s->timeline[i]));
    cJSON *gallery = cJSON_AddArrayToObject(data, "gallery");
    for (int i = 0; i < s->gallery.count; i++)
        cJSON_AddItemToArray(gallery, json_of_result(&s->gallery.exhibits[i].result));
    cJSON *scale = cJSON_AddArrayToObject(data, "heat_scale");
    for (const struct heat_stop *stop = heat_stops; stop < heat_stops + HEAT_STOP_COUNT; stop++) {
        int row[] = {stop->error, stop->color[0], stop->color[1], stop->color[2]};
        cJSON_AddItemToArray(scale, cJSON_CreateIntArray(row, 4));
    }

    // With no < in it, nothing that a name holds can end the script element.
    g_autofree char *json = cJSON_PrintUnformatted(data);
    g_autoptr(GString) text = g_string_new(json);
    g_string_replace(text, "<", "\\u003c", 0);
    fputs(text->str, page);
    cJSON_Delete(data);
}

// In the template, {{NAME}} stands for the data, the pictures or another of the page's files.
static void write_page(FILE *page, const struct summary *summary)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("{{(.*?)}}", embedded_find(page_files, "page.html"), 0, 0);
    for (int i = 0; parts[i]; i++) {
        if (i % 2 == 0)
            fputs(parts[i], page);
        else if (strcmp(parts[i], "data") == 0)
            write_data(page, summary);
        else if (strcmp(parts[i], "pictures") == 0)
            write_pictures(page, &summary->gallery);
        else
            fputs(embedded_find(page_files, parts[i]), page);
    }
}

bool report_save(const char *path, const struct summary *summary, struct error *error)
{
    struct staged *file = staged_create_with_folder(path, error);
    if (!file)
        return false;
    write_page(staged_stream(file), summary);
    bool saved = staged_commit(file, false, error);
    staged_destroy(file);
    return saved;
}
