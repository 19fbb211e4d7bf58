// A frame as a file for a browser.
#pragma once

#include "cli/preview/agenda.h"
#include "gles/base/error.h"
#include "gles/base/frame.h"

// The PNG that render would write, except that an opaque draft is a JPEG, which is a tenth of the
// size to keep and to send. NULL on failure.
GBytes *snapshot_encode(const struct frame *frame, enum quality quality, bool transparent,
                        struct error *error);

// The media type of such a file.
const char *snapshot_type(GBytes *file);
