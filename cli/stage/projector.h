// Decodes and scales a moving picture on threads of its own, a few shots ahead of the renderer.
#pragma once

#include "cli/media/picture.h"
#include "gles/scene/reel.h"

// Is told of each file that a shot was made from, once it has been read, on any thread.
struct file_witness {
    void (*see)(void *user, const char *path);
    void *user;
};

// NULL for a picture that doesn't move. Opens nothing until a shot is asked for.
struct reel *projector_create(struct picture_cache *cache, const struct scene *scene,
                              struct screen screen, struct file_witness witness);
