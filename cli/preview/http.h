// An HTTP server on loopback that answers only those who have its token.
#pragma once

#include "gles/base/error.h"

#include <glib.h>

struct http_request {
    bool is_post;      // or else GET
    const char *route; // what follows the token and its slash
    const char *body;  // valid UTF-8
    struct MHD_Connection *connection;
};

// A value from the query, or NULL.
const char *http_argument(const struct http_request *request, const char *name);

struct http_reply {
    unsigned status;
    const char *type;
    GBytes *body; // the server takes it over
};

struct http_reply http_text(unsigned status, const char *text);

// Runs on the connection's own thread, so it may wait.
typedef struct http_reply http_handler(void *user, const struct http_request *request);

struct http;

// Port 0 is any that is free.
struct http *http_start(int port, http_handler *handler, void *user, struct error *error);
void http_stop(struct http *http);

// With the token, and a final slash.
const char *http_url(const struct http *http);
