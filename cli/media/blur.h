#pragma once

#include "gles/scene/assets.h"

// Blurs one channel in place, in integers. Three boxes make nearly a Gaussian, whose standard
// deviation is about the radius, and which reaches three times as far. Edge pixels repeat.
void blur_channel(struct image *image, int channel, int radius);
