// Buffers and textures. Running out of memory shows at the next device_is_well.
#pragma once

#include "gles/device/context.h"

// Its contents are undefined, and it is left bound to GL_SHADER_STORAGE_BUFFER.
GLuint buffer_create(size_t size);
void buffer_write(GLuint buffer, size_t offset, size_t size, const void *data);
// Waits for the device. All ones, if that fails.
GLuint buffer_read_word(GLuint buffer, size_t offset);
// The offset and size are multiples of 16.
bool buffer_clear(struct device *device, GLuint buffer, size_t offset, size_t size,
                  struct error *error);

// For texelFetch. It is left bound to GL_TEXTURE_2D.
GLuint texture_create(GLenum format, int levels, int width, int height);
void texture_bind(int unit, GLuint texture);
