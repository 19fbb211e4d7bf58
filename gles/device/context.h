// An open device, as the rest of the renderer sees it.
#pragma once

#include "gles/device/device.h"
#include "shaders/window_layout.h"

#include <EGL/egl.h>
#include <GLES3/gl32.h>
// The extensions need the core's types first.
#include <GLES2/gl2ext.h>

#include <stddef.h>

struct program;

struct device {
    EGLDisplay display;
    EGLContext context;
    bool software;
    bool has_windows;    // shaders are shaped for llvmpipe, and read through images
    bool merges_atomics; // atomics are faster when neighbouring threads add to one pixel
    GLuint windows[WINDOW_PIXELS + 1]; // their textures, by image unit
    size_t block_limit;
    int texture_limit;

    // NULL where the driver lacks them.
    const char *precise_extension;
    PFNGLBUFFERSTORAGEEXTPROC buffer_storage;
    PFNGLQUERYCOUNTEREXTPROC query_counter;
    PFNGLGETQUERYOBJECTUI64VEXTPROC query_result;
    PFNGLGETGRAPHICSRESETSTATUSEXTPROC reset_status;

    struct program *programs;
    char **formulas; // the texts that programs' features name
    int formula_count;
    double compiling; // seconds so far
};

bool device_has_extension(const char *name);

// How many bytes a cache may take, leaving room for everything else.
size_t device_spare_memory(const struct device *device);

// Fails if any call since the last check did, or the context was lost.
bool device_is_well(struct device *device, struct error *error);
