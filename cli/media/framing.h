// Where in the frame a picture goes.
#pragma once

#include "cli/media/composition.h"

// The background as the clip starts, in the middle of the frame. Where it is an image or is
// transparent, this sets nothing.
void framing_find_ground(const struct scene *scene, uint8_t ground[4]);

// The box that the scale and the margin leave.
struct room framing_room(const struct scene *scene, const struct framing *framing);

// How far along an axis an anchor lies, from the left or the top: 0, a half or 1.
double anchor_share(enum anchor anchor, int axis);

// The left or top edge, in pixels, of something this long.
double framing_edge(const struct scene *scene, const struct framing *framing, int axis,
                    double length);

// The same on whole pixels, for both axes.
struct rectangle framing_place(const struct scene *scene, const struct framing *framing,
                               struct rectangle body);

// Draws a picture layer. The caller frees the pixels.
bool framing_load(struct picture_cache *cache, const struct scene *scene,
                  const struct overlay *overlay, struct patch *patch, double pivot[2],
                  struct error *error);
