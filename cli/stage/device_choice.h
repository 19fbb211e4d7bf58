// Choosing a device and opening it.
#pragma once

#include "cli/base/flag.h"
#include "gles/device/device.h"

struct device_options {
    const char *device; // an index, a UUID or "cpu"; NULL chooses
    bool require_gpu;
};

extern const struct flag device_flags[]; // --device and --require-gpu
extern const char container_advice[];    // what to do when a GPU is there but not listed

// The indices of the devices worth trying, best first.
bool device_candidates(const struct device_info *devices, int count,
                       const struct device_options *options, int order[DEVICE_MAX_COUNT],
                       int *order_count, struct error *error);

struct chosen_device {
    struct device *device; // for device_close
    struct device_info info;
    bool exact;
};

// Opens the first candidate that works, and names it on standard error.
// `check`, unless NULL, runs meanwhile on another thread. Bad input comes before a bad device: if
// the check fails, nothing is printed, no device is left open, and the error is the check's.
bool device_choose(bool (*check)(void *user, struct error *error), void *user,
                   const struct device_options *options, struct chosen_device *chosen,
                   struct error *error);
