// The linear picture that layers are laid on, and its development into a frame's pixels.
#pragma once

#include "gles/draw/canvas.h"
#include "gles/film/bloom.h"
#include "gles/film/slot.h"
#include "gles/scene/reel.h"

struct film {
    struct device *device;
    const struct scene *scene;
    unsigned forms;
    bool raster;
    bool surface, light; // what it may hold
    bool blooms;
    film_block block;
    GLuint uniforms, table, picture;
    struct reel *reel; // where that picture moves

    int band_count, band_rows;
    GLuint *exposures; // for each band where bloom needs them all at once; else they share one
    GLuint pixels;     // a band's, in every form
    struct pyramid pyramid;
    int64_t time;
    int exposed_band; // that a layer was last laid on in this frame

    // Outside these, a film of one band is bare, and its pixels are the background's.
    struct area inked; // by this frame
    struct area stale; // by it or by the last
};

// The film starts zeroed, and is released whether or not this succeeds.
bool film_prepare(struct film *film, struct device *device, const struct scene *scene,
                  const struct assets *assets, const struct renderer_options *options,
                  struct error *error);
void film_release(struct film *film);

struct band film_band(const struct film *film, int index);
bool film_start_frame(struct film *film, int64_t time, struct error *error);

// Lays the layer that was just drawn on the band.
bool film_expose(struct film *film, struct band band, int layer, struct drawn drawn,
                 struct error *error);

// After a band's last layer, and after the last band. One of the two sends its pixels to the slot.
bool film_finish_band(struct film *film, struct band band, struct slot *slot, struct error *error);
bool film_finish_frame(struct film *film, struct slot *slot, struct error *error);
