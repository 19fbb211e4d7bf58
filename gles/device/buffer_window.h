// Images through which llvmpipe reads storage blocks; see shaders/window.glsl.
#pragma once

#include "gles/device/context.h"
#include "shaders/layout.h"

// Gives the context its windows, if it is one that gains by them, and says whether it did.
bool windows_create(struct device *device);

// Binds a storage block, and shows it in a window if the device has those.
void window_bind(const struct device *device, int window, int binding, GLuint buffer);
