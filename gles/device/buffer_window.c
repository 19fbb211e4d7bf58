#include "gles/device/buffer_window.h"

bool windows_create(struct device *device)
{
    if (!device->software || !device_has_extension("GL_EXT_texture_buffer"))
        return false;
    GLint texels = 0;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &texels);
    if ((size_t)texels < device->block_limit / sizeof(uvec4))
        return false;
    glGenTextures(WINDOW_PIXELS, &device->windows[1]);
    return true;
}

void window_bind(const struct device *device, int window, int binding, GLuint buffer)
{
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer);
    if (!device->has_windows)
        return;
    glBindTexture(GL_TEXTURE_BUFFER, device->windows[window]);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, buffer);
    glBindImageTexture(window, device->windows[window], 0, GL_FALSE, 0, GL_READ_ONLY, GL_RGBA32UI);
}
