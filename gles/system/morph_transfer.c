#include "gles/system/morph_transfer.h"

#include "gles/device/storage.h"

#include <stdlib.h>
#include <string.h>

// In uvec4s. It leaves the target bound to GL_SHADER_STORAGE_BUFFER.
static void transfer(GLuint source, uint from, GLuint target, uint to, uint count)
{
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, STORAGE_CELLS, source);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, STORAGE_RECORDS, target);
    glUniform3ui(UNIFORM_CHUNK, from, to, count);
    dispatch_threads(count);
}

void *morph_read_planes(const struct cell_chunk *cells, uint first, uint end, struct device *device,
                        struct error *error)
{
    if (!program_use(device, "transfer.comp", NULL, error))
        return NULL;
    uint count = (end - first) * cells->count;
    size_t size = count * sizeof(uvec4);
    GLuint copy = buffer_create(size);
    transfer(cells->buffer, first * cells->count, copy, 0, count);

    const void *mapped =
        glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, (GLsizeiptr)size, GL_MAP_READ_BIT);
    bool well = device_is_well(device, error);
    void *planes = well && mapped ? malloc(size) : NULL;
    if (planes)
        memcpy(planes, mapped, size);
    else if (well)
        error_out_of_memory(error);
    glDeleteBuffers(1, &copy);
    return planes;
}

bool morph_write_plane(const struct cell_chunk *cells, uint plane, const void *data,
                       struct device *device, struct error *error)
{
    if (!program_use(device, "transfer.comp", NULL, error))
        return false;
    size_t size = cells->count * sizeof(uvec4);
    GLuint copy = buffer_create(size);
    buffer_write(copy, 0, size, data);
    transfer(copy, 0, cells->buffer, plane * cells->count, cells->count);
    glDeleteBuffers(1, &copy);
    return device_is_well(device, error);
}
