#include "cli/preview/http.h"

#include "cli/preview/doorman.h"

#include <errno.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <sys/random.h>
#include <unistd.h>

enum {
    TOKEN_BYTES = 16,
    MOST_CONNECTIONS = 128,
    MOST_HEADER_BYTES = 64 << 10, // other servers on localhost leave their cookies
    MOST_BODY_BYTES = 16 << 10,
    IDLE_SECONDS = 30,
};

struct http {
    http_handler *handler;
    void *user;
    char prefix[2 * TOKEN_BYTES + 3]; // the token, between slashes
    char *url;
    struct doorman *doorman;
    struct MHD_Daemon *daemon;
};

const char *http_argument(const struct http_request *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
}

struct http_reply http_text(unsigned status, const char *text)
{
    return (struct http_reply){status, "text/plain; charset=utf-8",
                               g_bytes_new(text, strlen(text))};
}

static void release_body(void *body)
{
    g_bytes_unref(body);
}

static enum MHD_Result send_reply(struct MHD_Connection *connection, struct http_reply reply)
{
    static const char *const headers[][2] = {
        {"Cache-Control", "no-store"},
        {"Referrer-Policy", "no-referrer"},
        {"X-Content-Type-Options", "nosniff"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"Content-Security-Policy",
         "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    };
    size_t size = 0;
    const void *bytes = g_bytes_get_data(reply.body, &size);
    struct MHD_Response *response = MHD_create_response_from_buffer_with_free_callback_cls(
        size, (void *)bytes, release_body, reply.body);
    if (!response) {
        g_bytes_unref(reply.body);
        return MHD_NO;
    }
    MHD_add_response_header(response, "Content-Type", reply.type);
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++)
        MHD_add_response_header(response, headers[i][0], headers[i][1]);
    enum MHD_Result result = MHD_queue_response(connection, reply.status, response);
    MHD_destroy_response(response);
    return result;
}

// Another site's name can be made to lead here. The port may be a tunnel's.
static bool is_local(const char *host)
{
    return host && g_regex_match_simple("^(localhost|127\\.0\\.0\\.1|\\[::1\\])(:[0-9]{1,5})?\\z",
                                        host, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

// It takes as long however much of the token is right.
static bool has_token(const struct http *http, const char *path)
{
    size_t length = strlen(http->prefix);
    if (strlen(path) < length)
        return false;
    unsigned difference = 0;
    for (size_t i = 0; i < length; i++)
        difference |= (unsigned)(path[i] ^ http->prefix[i]);
    return difference == 0;
}

// Before any of the body is read. The status is 0 if the request may go on.
static struct http_reply vet(const struct http *http, struct MHD_Connection *connection,
                             const char *path, const char *method)
{
    const char *length = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Content-Length");
    if (!is_local(MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Host")))
        return http_text(MHD_HTTP_FORBIDDEN, "A preview answers only as localhost or 127.0.0.1. "
                                             "Reach it from elsewhere with ssh -L.\n");
    if (!has_token(http, path))
        return http_text(MHD_HTTP_FORBIDDEN,
                         "Open the whole address that motes preview printed, with its token and "
                         "its last slash. Each run has a new one.\n");
    if (strcmp(method, "GET") != 0 && strcmp(method, "POST") != 0)
        return http_text(MHD_HTTP_METHOD_NOT_ALLOWED, "Only GET and POST are answered.\n");
    if (length && g_ascii_strtoull(length, NULL, 10) > MOST_BODY_BYTES)
        return http_text(MHD_HTTP_CONTENT_TOO_LARGE, "A value may be at most 16 KiB long.\n");
    return (struct http_reply){0};
}

static struct guest *guest_of(struct MHD_Connection *connection)
{
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

// Called once for the headers, once for each part of the body, and once at its end.
static enum MHD_Result receive(void *user, struct MHD_Connection *connection, const char *path,
                               const char *method, const char *version, const char *part,
                               size_t *part_size, void **state)
{
    (void)version;
    struct http *http = user;
    GString *body = *state;
    if (!body) {
        struct http_reply refusal = vet(http, connection, path, method);
        if (refusal.status)
            return send_reply(connection, refusal);
        *state = g_string_new(NULL);
        return MHD_YES;
    }
    if (*part_size) {
        g_string_append_len(body, part, (gssize)*part_size);
        *part_size = 0;
        return body->len <= MOST_BODY_BYTES ? MHD_YES : MHD_NO;
    }
    if (!g_utf8_validate_len(body->str, body->len, NULL))
        return send_reply(connection, http_text(MHD_HTTP_BAD_REQUEST, "That is not UTF-8 text.\n"));
    doorman_serve(http->doorman, guest_of(connection));
    struct http_request request = {strcmp(method, "POST") == 0, path + strlen(http->prefix),
                                   body->str, connection};
    return send_reply(connection, http->handler(http->user, &request));
}

static void end_request(void *user, struct MHD_Connection *connection, void **state,
                        enum MHD_RequestTerminationCode reason)
{
    (void)reason;
    if (!*state)
        return;
    g_string_free(g_steal_pointer(state), true);
    doorman_await_next(((struct http *)user)->doorman, guest_of(connection));
}

static void note_connection(void *user, struct MHD_Connection *connection, void **guest,
                            enum MHD_ConnectionNotificationCode what)
{
    struct http *http = user;
    if (what == MHD_CONNECTION_NOTIFY_CLOSED)
        doorman_see_out(http->doorman, *guest);
    else
        *guest = doorman_admit(
            http->doorman,
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
}

static int listen_on(int *port, struct error *error)
{
    struct sockaddr_in address = {AF_INET, htons((uint16_t)*port),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int door = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (door >= 0 && setsockopt(door, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(door, (struct sockaddr *)&address, sizeof address) == 0 &&
        listen(door, SOMAXCONN) == 0 &&
        getsockname(door, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0) {
        *port = ntohs(address.sin_port);
        return door;
    }
    if (errno == EADDRINUSE)
        error_set(error, STATUS_BAD_INPUT,
                  "port %d is in use; give another --port, or none for any that is free", *port);
    else
        error_set(error, STATUS_BAD_INPUT, "can't listen on port %d: %s", *port, g_strerror(errno));
    if (door >= 0)
        close(door);
    return -1;
}

static bool draw_token(struct http *http, struct error *error)
{
    uint8_t secret[TOKEN_BYTES];
    if (getentropy(secret, sizeof secret) != 0)
        return error_set(error, STATUS_OUTPUT, "can't make a token: %s", g_strerror(errno));
    http->prefix[0] = '/';
    for (int i = 0; i < TOKEN_BYTES; i++)
        g_snprintf(http->prefix + 1 + 2 * i, 4, "%02x/", secret[i]);
    return true;
}

static bool open_door(struct http *http, int port, struct error *error)
{
    int door = listen_on(&port, error);
    if (door < 0)
        return false;
    http->url = g_strdup_printf("http://127.0.0.1:%d%s", port, http->prefix);
    // clang-format off
    http->daemon = MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL,
        receive, http,
        MHD_OPTION_LISTEN_SOCKET, door,
        MHD_OPTION_CONNECTION_LIMIT, 4U * MOST_CONNECTIONS, // some are on their way out
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)MOST_HEADER_BYTES,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
        MHD_OPTION_NOTIFY_CONNECTION, note_connection, http,
        MHD_OPTION_NOTIFY_COMPLETED, end_request, http,
        MHD_OPTION_END);
    // clang-format on
    return http->daemon || error_set(error, STATUS_OUTPUT, "can't start the preview's server");
}

struct http *http_start(int port, http_handler *handler, void *user, struct error *error)
{
    struct http *http = g_new(struct http, 1);
    *http = (struct http){handler, user, .doorman = doorman_create(MOST_CONNECTIONS)};
    if ((http->doorman || error_out_of_memory(error)) && draw_token(http, error) &&
        open_door(http, port, error))
        return http;
    http_stop(http);
    return NULL;
}

void http_stop(struct http *http)
{
    if (!http)
        return;
    if (http->daemon)
        MHD_stop_daemon(http->daemon);
    doorman_destroy(http->doorman);
    g_free(http->url);
    g_free(http);
}

const char *http_url(const struct http *http)
{
    return http->url;
}
