// Files of particles.
#pragma once

#include "gles/renderer.h"

#include <stdio.h>

enum particle_format { PARTICLES_CSV, PARTICLES_PLY };

// Writes those alive at a time. PLY needs a stream that can seek. `name` is for errors.
bool particle_file_write(struct renderer *renderer, const struct scene *scene, struct rational time,
                         enum particle_format format, FILE *stream, const char *name,
                         struct error *error);
