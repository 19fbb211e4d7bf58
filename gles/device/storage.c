#include "gles/device/storage.h"

#include "gles/device/program.h"

GLuint buffer_create(size_t size)
{
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)size, NULL, GL_DYNAMIC_COPY);
    return buffer;
}

void buffer_write(GLuint buffer, size_t offset, size_t size, const void *data)
{
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)size, data);
}

GLuint buffer_read_word(GLuint buffer, size_t offset)
{
    glBindBuffer(GL_COPY_READ_BUFFER, buffer);
    const GLuint *mapped =
        glMapBufferRange(GL_COPY_READ_BUFFER, (GLintptr)offset, sizeof *mapped, GL_MAP_READ_BIT);
    GLuint word = mapped ? *mapped : ~0U;
    glUnmapBuffer(GL_COPY_READ_BUFFER);
    return word;
}

bool buffer_clear(struct device *device, GLuint buffer, size_t offset, size_t size,
                  struct error *error)
{
    if (!program_use(device, "clear.comp", NULL, error))
        return false;
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, STORAGE_RECORDS, buffer);
    glUniform2ui(UNIFORM_CHUNK, (GLuint)(offset / 16), (GLuint)(size / 16));
    dispatch_threads(size / 16);
    return true;
}

GLuint texture_create(GLenum format, int levels, int width, int height)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, levels, format, width, height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

void texture_bind(int unit, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
}
