#include "cli/preview/routes.h"

#include "cli/preview/page_choices.h"
#include "cli/preview/snapshot.h"
#include "gles/base/embedded.h"

#include <microhttpd.h>

extern const struct embedded_file preview_files[];

static bool read_number(const struct http_request *request, const char *name, int64_t least,
                        int64_t *number)
{
    const char *text = http_argument(request, name);
    return text && g_ascii_string_to_signed(text, 10, least, INT64_C(1) << 40, number, NULL);
}

static bool says(const struct http_request *request, const char *name, const char *value)
{
    return g_strcmp0(http_argument(request, name), value) == 0;
}

static struct http_reply refuse(void)
{
    return http_text(MHD_HTTP_BAD_REQUEST, "An argument is missing or wrong.\n");
}

// Also for a frame or a sound that has just been replaced, which is nobody's fault.
static struct http_reply nothing(void)
{
    return http_text(MHD_HTTP_NO_CONTENT, "");
}

static struct http_reply get_report(struct routes *routes, const struct http_request *request)
{
    int64_t tab = 0, after = 0;
    if (!read_number(request, "tab", 0, &tab) || !read_number(request, "after", 0, &after))
        return refuse();
    char *text = desk_report(routes->desk, tab, after);
    return (struct http_reply){MHD_HTTP_OK, "application/json",
                               g_bytes_new_take(text, strlen(text))};
}

static struct http_reply get_frame(struct routes *routes, const struct http_request *request)
{
    struct task task = {says(request, "quality", "full") ? QUALITY_FULL : QUALITY_DRAFT, 0};
    const char *look = http_argument(request, "look");
    if (!look || !read_number(request, "number", 0, &task.number))
        return refuse();
    GBytes *file = desk_frame(routes->desk, look, task);
    return file ? (struct http_reply){MHD_HTTP_OK, snapshot_type(file), file} : nothing();
}

static struct http_reply get_sound(struct routes *routes, const struct http_request *request)
{
    int64_t piece = 0;
    if (!read_number(request, "piece", 0, &piece))
        return refuse();
    struct tune tune = desk_tune(routes->desk);
    struct error error = {0};
    GBytes *samples = tune.track.path && says(request, "id", tune.id)
                          ? sound_feed_read(routes->feed, &tune, piece, &error)
                          : NULL;
    tune_release(&tune);
    if (*error.message)
        desk_warn(routes->desk, error.message);
    return samples ? (struct http_reply){MHD_HTTP_OK, "application/octet-stream", samples}
                   : nothing();
}

static struct http_reply post_playhead(struct routes *routes, const struct http_request *request)
{
    int64_t tab = 0, frame = 0;
    if (!read_number(request, "tab", 0, &tab) || !read_number(request, "frame", -1, &frame))
        return refuse();
    desk_move(routes->desk, tab, frame, says(request, "moving", "true"));
    return nothing();
}

// The body is the value, unless there is `reset`.
static struct http_reply post_choice(struct routes *routes, const struct http_request *request)
{
    const char *name = http_argument(request, "name"), *body = request->body;
    bool resets = says(request, "reset", "true");
    bool is_switch = says(request, "group", "hidden") || says(request, "group", "solo");
    bool is_valid =
        is_switch ? resets || strcmp(body, "true") == 0 || strcmp(body, "false") == 0
        : says(request, "group", "frame")
            ? says(request, "name", "shape") && (resets || shape_apply(body, &(int){1}, &(int){1}))
            : says(request, "group", "variables");
    if (!name || !is_valid)
        return refuse();
    cJSON *value = resets      ? NULL
                   : is_switch ? cJSON_CreateBool(*body == 't')
                               : cJSON_CreateString(body);
    return desk_choose(routes->desk, http_argument(request, "group"), name, value)
               ? nothing()
               : http_text(MHD_HTTP_NOT_FOUND, "The preset has nothing of that name.\n");
}

static struct http_reply get_page_file(const char *name)
{
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};
    const char *text = embedded_find(preview_files, name);
    for (size_t i = 0; text && i < G_N_ELEMENTS(types); i++)
        if (g_str_has_suffix(name, types[i][0]))
            return (struct http_reply){MHD_HTTP_OK, types[i][1],
                                       g_bytes_new_static(text, strlen(text))};
    return http_text(MHD_HTTP_NOT_FOUND, "There is no such thing.\n");
}

struct http_reply routes_answer(void *user, const struct http_request *request)
{
    static const struct {
        const char *name;
        bool is_post;
        struct http_reply (*answer)(struct routes *routes, const struct http_request *request);
    } table[] = {
        {"report", false, get_report}, {"frame", false, get_frame},
        {"sound", false, get_sound},   {"playhead", true, post_playhead},
        {"choice", true, post_choice},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++)
        if (strcmp(request->route, table[i].name) == 0 && request->is_post == table[i].is_post)
            return table[i].answer(user, request);
    return get_page_file(*request->route ? request->route : "index.html");
}
