// Serves a points layer's files to the renderer, placed in the layer's space, and loads the next
// while it draws.
#pragma once

#include "cli/base/memo.h"
#include "cli/stage/projector.h"

struct cloud_shelf;

// The witness sees each file once it has been read, on any thread. A layer with one file keeps its
// points in the memo, unless that is NULL.
struct cloud_shelf *cloud_shelf_create(const struct scene *scene, const struct layer *layer,
                                       int threads, struct memo *memo, struct file_witness witness);
void cloud_shelf_destroy(struct cloud_shelf *shelf); // takes NULL

// Loads the file for the first of some frames. Without this, nothing is loaded ahead until a second
// file has been asked for.
bool cloud_shelf_preload(struct cloud_shelf *shelf, const struct scene *scene, int64_t first,
                         int64_t last, struct error *error);

// As load_cloud in struct assets.
bool cloud_shelf_take(struct cloud_shelf *shelf, int file, int next, struct cloud_points *points,
                      struct error *error);

// Looks at the start of each file that some frames show, or with `thorough` reads all of each.
bool clouds_check(const struct scene *scene, int64_t first, int64_t last, bool thorough,
                  int threads, struct error *error);
