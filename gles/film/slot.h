// Memory that the device copies a finished frame into, and that outputs read in place.
#pragma once

#include "gles/base/frame.h"
#include "gles/device/program.h"
#include "gles/device/timer.h"

struct slot {
    struct device *device;
    GLuint buffer;
    size_t size, offsets[FRAME_FORM_COUNT];
    unsigned forms;
    const uint8_t *memory; // NULL while it isn't mapped
    GLsync fence;
    bool filled; // it holds frame.content, or will once the fence is passed
    struct frame frame;
    struct timer timer;
};

struct slot *slot_create(struct device *device, const struct scene *scene,
                         const struct renderer_options *options, struct error *error);
void slot_destroy(struct slot *slot);

// Takes the memory back from whoever read the last frame.
void slot_open(struct slot *slot);

// Copies one form of a band, if it is wanted, from a buffer laid out for bands of `band_rows`.
void slot_receive(struct slot *slot, enum frame_form form, GLuint buffer, size_t offset,
                  struct band band, int band_rows);
void slot_copy(struct slot *slot, const struct slot *from);

// Ends the frame's commands, and sends them on their way.
void slot_close(struct slot *slot);
const struct frame *slot_wait(struct slot *slot, struct error *error);
