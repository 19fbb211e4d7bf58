// A picture layer: drawn as it is, on the frame, where the camera doesn't move it.
#pragma once

#include "gles/scene/parts.h"

#define OVERLAY_WORD "picture"

struct overlay {
    const struct picture *picture; // NULL draws nothing
    struct framing framing;        // for whoever draws it; the renderer doesn't read it
};
