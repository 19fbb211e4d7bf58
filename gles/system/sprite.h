// Makes the texture that shaders/draw/sprite.glsl reads.
#pragma once

#include "gles/device/context.h"
#include "gles/scene/assets.h"
#include "shaders/layout.h"

// Fills in the block's sprite fields too, and gives a frame's width over its height.
bool sprite_upload(const struct sprite *sprite, const struct assets *assets, layer_block *block,
                   GLuint *texture, double *aspect, struct error *error);
