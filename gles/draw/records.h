// Reads a layer's live particles back from the device.
#pragma once

#include "gles/scene/request.h"
#include "gles/system/swarm.h"

bool records_read(struct swarm *swarm, int64_t time, particle_sink *sink, void *user,
                  struct error *error);
