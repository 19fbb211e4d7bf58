#include "gles/draw/records.h"

#include "gles/device/storage.h"
#include "gles/draw/view.h"

#include <stdlib.h>
#include <string.h>

enum { RECORDS_RUN = 1 << 18 };

// As dump.comp writes it.
struct raw_record {
    float position[3], size, color[4];
};

// Kept from chunk to chunk, since fresh memory costs more than the work.
struct tray {
    GLuint buffer;
    struct particle_record *records;
    uint room;
};

static void tray_release(struct tray *tray)
{
    glDeleteBuffers(1, &tray->buffer);
    free(tray->records);
}

static size_t keep_live(const struct raw_record *raw, struct chunk chunk,
                        struct particle_record *records)
{
    size_t count = 0;
    for (uint i = 0; i < chunk.count; i++) {
        if (raw[i].size < 0)
            continue;
        struct particle_record *record = &records[count++];
        record->id = chunk.first + i;
        record->size = raw[i].size;
        memcpy(record->position, raw[i].position, sizeof record->position);
        memcpy(record->color, raw[i].color, sizeof record->color);
    }
    return count;
}

static bool read_chunk(const struct swarm *swarm, struct chunk chunk, struct tray *tray,
                       particle_sink *sink, void *user, struct error *error)
{
    size_t size = chunk.count * sizeof(struct raw_record);
    if (chunk.count > tray->room) {
        tray_release(tray);
        *tray = (struct tray){buffer_create(size), malloc(chunk.count * sizeof *tray->records),
                              chunk.count};
    }
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, STORAGE_RECORDS, tray->buffer);
    dispatch_threads(chunk.count);
    const struct raw_record *raw =
        glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, (GLsizeiptr)size, GL_MAP_READ_BIT);
    if (!device_is_well(swarm->shop->device, error))
        return false;
    if (!raw || !tray->records)
        return error_out_of_memory(error);
    size_t count = keep_live(raw, chunk, tray->records);
    glUnmapBuffer(GL_SHADER_STORAGE_BUFFER);
    return sink(user, (int)(swarm->layer - swarm->shop->scene->layers), tray->records, count,
                error);
}

bool records_read(struct swarm *swarm, int64_t time, particle_sink *sink, void *user,
                  struct error *error)
{
    swarm->listing = true;
    bool read =
        swarm_advance(swarm, (struct shutter){time, time}, (struct shutter){time, time}, error) &&
        program_use(swarm->shop->device, "dump.comp", &swarm->heads.features, error);
    view_fill_world(swarm, time);
    swarm_send(swarm);

    struct tray tray = {0};
    for (struct chunk chunk = {0};
         read && swarm_next_chunk(swarm, &chunk, swarm->heads.count, RECORDS_RUN);)
        read = read_chunk(swarm, chunk, &tray, sink, user, error);
    tray_release(&tray);
    swarm->listing = false;
    return read;
}
