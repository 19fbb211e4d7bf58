#include "gles/film/slot.h"

#include <stdlib.h>
#include <unistd.h>

static size_t pixel_bytes(enum frame_form form)
{
    return form == FRAME_RGBA8 ? 4 : 8;
}

struct slot *slot_create(struct device *device, const struct scene *scene,
                         const struct renderer_options *options, struct error *error)
{
    struct slot *slot = calloc(1, sizeof *slot);
    if (!slot) {
        error_out_of_memory(error);
        return NULL;
    }
    slot->device = device;
    slot->forms = options->forms ? options->forms : 1U << FRAME_RGBA8;
    slot->frame = (struct frame){.width = scene->width, .height = scene->height};
    slot->timer.device = options->timed ? device : NULL;
    for (int form = 0; form < FRAME_FORM_COUNT; form++) {
        size_t size = form == FRAME_YUV420 ? (size_t)frame_yuv(scene->width, scene->height).size
                                           : pixel_bytes(form) * scene->width * scene->height;
        slot->offsets[form] = slot->size;
        slot->size += slot->forms >> form & 1 ? (size + 127) / 64 * 64 : 0;
    }

    glGenBuffers(1, &slot->buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, slot->buffer);
    if (device->buffer_storage) {
        GLbitfield access = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT_EXT | GL_MAP_COHERENT_BIT_EXT;
        device->buffer_storage(GL_COPY_WRITE_BUFFER, (GLsizeiptr)slot->size, NULL,
                               access | GL_CLIENT_STORAGE_BIT_EXT);
        slot->memory = glMapBufferRange(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)slot->size, access);
    } else {
        glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)slot->size, NULL, GL_STREAM_READ);
    }
    if (!device_is_well(device, error)) {
        slot_destroy(slot);
        return NULL;
    }
    return slot;
}

void slot_destroy(struct slot *slot)
{
    if (!slot)
        return;
    timer_release(&slot->timer);
    glDeleteSync(slot->fence);
    glDeleteBuffers(1, &slot->buffer);
    free(slot);
}

void slot_open(struct slot *slot)
{
    if (slot->memory && !slot->device->buffer_storage) {
        glBindBuffer(GL_COPY_WRITE_BUFFER, slot->buffer);
        glUnmapBuffer(GL_COPY_WRITE_BUFFER);
        slot->memory = NULL;
    }
    slot->timer.count = 0;
}

static void copy(struct slot *slot, GLuint buffer, size_t from, size_t to, size_t size)
{
    glBindBuffer(GL_COPY_READ_BUFFER, buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, slot->buffer);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)from, (GLintptr)to,
                        (GLsizeiptr)size);
}

void slot_receive(struct slot *slot, enum frame_form form, GLuint buffer, size_t offset,
                  struct band band, int band_rows)
{
    if (!(slot->forms >> form & 1))
        return;
    if (form != FRAME_YUV420) {
        size_t row = pixel_bytes(form) * band.width;
        copy(slot, buffer, offset, slot->offsets[form] + row * band.top, row * band.rows);
        return;
    }
    struct yuv_layout from = frame_yuv(band.width, band_rows);
    struct yuv_layout to = frame_yuv(band.width, slot->frame.height);
    for (int plane = 0; plane < 3; plane++) {
        size_t pair = (size_t)to.stride[plane] * (plane == 0 ? 2 : 1); // of the frame's rows
        copy(slot, buffer, offset + from.offset[plane],
             slot->offsets[form] + to.offset[plane] + pair * (band.top / 2),
             pair * ((band.rows + 1) / 2));
    }
}

void slot_copy(struct slot *slot, const struct slot *from)
{
    copy(slot, from->buffer, 0, 0, slot->size);
}

void slot_close(struct slot *slot)
{
    timer_mark(&slot->timer, PASS_COUNT);
    glDeleteSync(slot->fence);
    slot->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
}

const struct frame *slot_wait(struct slot *slot, struct error *error)
{
    // NVIDIA's own wait spins, on a core that an encoder could use.
    GLenum state = GL_TIMEOUT_EXPIRED;
    while (state == GL_TIMEOUT_EXPIRED) {
        state = glClientWaitSync(slot->fence, 0, 0);
        if (!device_is_well(slot->device, error))
            return NULL;
        if (state == GL_TIMEOUT_EXPIRED)
            usleep(100);
    }
    if (!slot->memory) {
        glBindBuffer(GL_COPY_READ_BUFFER, slot->buffer);
        slot->memory =
            glMapBufferRange(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)slot->size, GL_MAP_READ_BIT);
    }
    if (state == GL_WAIT_FAILED || !slot->memory) {
        error_set(error, STATUS_DEVICE, "the device failed to hand back frame %lld",
                  (long long)slot->frame.number);
        return NULL;
    }
    for (int form = 0; form < FRAME_FORM_COUNT; form++)
        slot->frame.forms[form] =
            slot->forms >> form & 1 ? slot->memory + slot->offsets[form] : NULL;
    return &slot->frame;
}
