// A picture as it was read, before it is given a size: pixels, or a drawing.
#pragma once

#include "cli/media/drawing.h"
#include "cli/media/footage.h"

struct original {
    char *name;  // for warnings; NULL for a video's frame, which may well be blank
    int threads; // that a video's frame has to itself
    double width, height;
    struct image image;            // or else
    struct drawing *drawing;       // this, or else
    const struct footage *footage; // this one's
    const struct footage_frame *frame;
    struct model *model; // in place of them all; it has a digest, and can't be rendered
    char source[PICTURE_DIGEST_SIZE]; // an MD5 of an SVG document and what it links to, or of a
                                      // video's files; else empty
};

// Only an error of original_open names the file.
bool original_open(const struct picture *picture, struct fonts *fonts, int threads,
                   struct original *original, struct error *error);

// Borrows the footage and its frame.
bool original_develop(const struct footage *footage, const struct footage_frame *frame, int threads,
                      struct original *original, struct error *error);

bool original_is_open(const struct original *original);

// Frees the pixels or the drawing. The size stays.
void original_close(struct original *original);

bool original_render(const struct original *original, struct view view, int threads,
                     struct image *image, struct error *error);

// Reads all of a video's files, for its digest.
bool original_sum_files(const struct picture *picture, struct original *original,
                        struct error *error);
bool original_digest(const struct original *original, char digest[PICTURE_DIGEST_SIZE],
                     struct error *error);
