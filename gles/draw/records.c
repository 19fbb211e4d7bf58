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

static bool read_chunk(const struct swarm *swarm, struct chunk chunk, particle_sink *sink,
                       void *user, struct error *error)
{
    size_t size = chunk.count * sizeof(struct raw_record);
    GLuint buffer = buffer_create(size);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, STORAGE_RECORDS, buffer);
    dispatch_threads(chunk.count);
    const struct raw_record *raw =
        glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, (GLsizeiptr)size, GL_MAP_READ_BIT);
    struct particle_record *records = malloc(chunk.count * sizeof *records);
    bool read = device_is_well(swarm->shop->device, error);
    if (read && raw && records) {
        size_t count = 0;
        for (uint i = 0; i < chunk.count; i++) {
            if (raw[i].size < 0)
                continue;
            struct particle_record *record = &records[count++];
            *record = (struct particle_record){.id = chunk.first + i, .size = raw[i].size};
            memcpy(record->position, raw[i].position, sizeof record->position);
            memcpy(record->color, raw[i].color, sizeof record->color);
        }
        read = sink(user, (int)(swarm->layer - swarm->shop->scene->layers), records, count, error);
    } else if (read) {
        read = error_out_of_memory(error);
    }
    free(records);
    glDeleteBuffers(1, &buffer);
    return read;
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

    for (struct chunk chunk = {0};
         read && swarm_next_chunk(swarm, &chunk, swarm->heads.count, RECORDS_RUN);)
        read = read_chunk(swarm, chunk, sink, user, error);
    swarm->listing = false;
    return read;
}
