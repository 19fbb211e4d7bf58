// What the page may ask for. No route names a file.
#pragma once

#include "cli/preview/desk.h"
#include "cli/preview/http.h"

struct routes {
    struct desk *desk;
    struct sound_feed *feed;
};

// An http_handler, whose user is the struct.
struct http_reply routes_answer(void *user, const struct http_request *request);
