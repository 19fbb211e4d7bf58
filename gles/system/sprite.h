// Makes the texture that shaders/draw/sprite.glsl reads.
#pragma once

#include "gles/device/context.h"
#include "gles/scene/reel.h"
#include "shaders/layout.h"

// Fills in the block's sprite fields too, and gives a frame's width over its height.
bool sprite_upload(const struct sprite *sprite, const struct assets *assets, layer_block *block,
                   GLuint *texture, double *aspect, struct error *error);

// NULL unless the uploaded sprite moves.
struct reel *sprite_open_reel(const struct sprite *sprite, const struct assets *assets,
                              const layer_block *block);

// Brings the sprite's texture to a time on the layer's clock.
bool sprite_follow(struct reel *reel, GLuint texture, const struct scene *scene, int64_t time,
                   const layer_block *block, struct error *error);
