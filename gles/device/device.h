// Headless EGL devices, and an OpenGL ES 3.1 context on one of them.
#pragma once

#include "gles/base/error.h"

enum { DEVICE_MAX_COUNT = 64 };

struct device_info {
    int index;
    char uuid[48]; // as nvidia-smi prints it, "GPU-" included, on NVIDIA; empty where unknown
    bool software;
    bool hidden; // by CUDA_VISIBLE_DEVICES

    // Filled in by device_open.
    char name[128], driver[128];
};

struct device;

// Lists devices without opening any. Fails where there is no EGL driver.
bool device_list(struct device_info devices[DEVICE_MAX_COUNT], int *count, struct error *error);

// Makes a context current on this thread, which must make all later calls. One is open at a time.
struct device *device_open(struct device_info *info, struct error *error);
void device_close(struct device *device);

// Lets go of the compiled shaders once many formulas have come and gone. No renderer may be alive.
void device_tidy(struct device *device);

// Runs the arithmetic self-check. A device that fails it still renders, with pixels of its own.
bool device_is_exact(struct device *device);
