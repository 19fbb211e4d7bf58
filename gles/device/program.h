// Shader programs, compiled for just the features they use and kept with the device.
#pragma once

#include "gles/device/context.h"
#include "shaders/layout.h"

struct features {
#define FEATURE(name, most) int name;
#define FEATURES(name) int name[4];
#include "shaders/features.def"
#undef FEATURE
#undef FEATURES
};

// Makes the program current. A name that ends in .vert brings the .frag of the same name.
// The features may be NULL.
bool program_use(struct device *device, const char *name, const struct features *features,
                 struct error *error);

// Takes over the GLSL of a layer's formulas, and gives the `formulas` feature that stands for it,
// which is the same for the same text. 0 if memory ran out, or the text is NULL.
int program_keep_formulas(struct device *device, char *text);
void programs_destroy(struct device *device);

static inline GLuint program_current(void)
{
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    return program;
}

// Each runs the current program, and makes what it wrote visible to every later command.
void dispatch_threads(uint64_t count);
void dispatch_pixels(int width, int height);
void dispatch_barrier(void);

// Some rows of the frame, few enough for a storage block.
struct band {
    int index;
    int width, top, rows;
    uint stride; // pixels in the largest band, and so between planes
};

static inline void band_send(struct band band)
{
    glUniform4ui(UNIFORM_BAND, band.width, band.top, band.rows, band.stride);
}
