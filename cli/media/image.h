// Making, turning and scaling images, in integers.
#pragma once

#include "gles/scene/assets.h"

enum { IMAGE_MAX_PIXELS = 1 << 28 }; // as many as the largest frame has

// A picture at one size, and the part of it that is kept.
struct view {
    double full_width, full_height; // whole numbers, except in a zoom
    double left, top;               // likewise; below zero where the picture is padded
    int width, height;
};

// Contained, the view has the picture's shape and fits in the box. Otherwise it is the box.
struct view view_fit(double picture_width, double picture_height, int box_width, int box_height,
                     enum fit fit);

bool image_check_size(int64_t width, int64_t height, struct error *error);

// Transparent black.
bool image_allocate(struct image *image, int64_t width, int64_t height, struct error *error);

// Frees the pixels and forgets them.
void image_clear(struct image *image);

bool image_is_transparent(const struct image *image);

// From premultiplied to straight alpha, in place.
void image_unpremultiply(struct image *image);

// The same part of a picture that is stored with an EXIF orientation, from 1 to 8.
struct view view_as_stored(struct view view, int orientation);

// Makes upright an image stored with an EXIF orientation. Anything but 2 to 8 changes nothing.
bool image_orient(struct image *image, int orientation, int threads, struct error *error);

// Filters premultiplied colour. A view at the source's own size copies its pixels.
bool image_scale(const struct image *source, struct view view, int threads, struct image *scaled,
                 struct error *error);
