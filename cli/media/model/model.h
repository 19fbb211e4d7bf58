// A mesh or a cloud of points, held until points are asked of it.
#pragma once

#include "cli/media/picture.h"

struct model;

// Whether a file's ending is that of a model.
bool model_is_named(const char *path);

// Only an error of model_open names the file.
struct model *model_open(const struct picture *picture, int threads, struct error *error);
void model_close(struct model *model);

// A hash of all that was decoded.
void model_digest(const struct model *model, char digest[PICTURE_DIGEST_SIZE]);

// As `struct assets` describes for load_model.
bool model_sample(const struct model *model, const struct modelling *how, struct sampling_plan plan,
                  int threads, struct point_set *set, struct error *error);
