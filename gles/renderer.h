// A scene in, frames out. Frames may be asked for in any order; rising order is fastest.
#pragma once

#include "gles/base/frame.h"
#include "gles/device/device.h"
#include "gles/scene/assets.h"
#include "gles/scene/request.h"

enum { RENDERER_MAX_SLOTS = 64, RENDERER_LEAST_BLOCK = 65536 };

struct renderer;

// Borrows the device, the scene and the assets' user. A device keeps its compiled shaders, so a
// second renderer is cheap, and several may be alive at once.
struct renderer *renderer_create(struct device *device, const struct scene *scene,
                                 const struct assets *assets,
                                 const struct renderer_options *options, struct error *error);
void renderer_destroy(struct renderer *renderer);

// Starts a frame, and returns before it is done. A slot, from 0 to RENDERER_MAX_SLOTS - 1, is the
// memory that the frame arrives in; it is allocated when first used.
bool renderer_start_frame(struct renderer *renderer, int64_t number, int slot, struct error *error);

// Waits for the slot's frame. Any thread may read it until the slot is started again or the
// renderer is destroyed. NULL if the device failed.
const struct frame *renderer_take_frame(struct renderer *renderer, int slot, struct error *error);

// The live particles at a time in seconds, layer by layer, without trails.
bool renderer_dump(struct renderer *renderer, struct rational time, particle_sink *sink, void *user,
                   struct error *error);

struct renderer_times renderer_times(const struct renderer *renderer);
