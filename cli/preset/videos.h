// Videos among a preset's pictures.
#pragma once

#include "cli/preset/reader.h"

extern const struct section color_key_section;

// Whether a plain path plays, by its ending.
bool video_is_named(const char *path);

// Makes a picture the video that a "video" key names.
bool video_read(struct reader *reader, const struct node *node, struct picture *picture);

// For any picture from a file, once its map has been read.
bool video_finish(struct reader *reader, const struct node *map, struct picture *picture);

// Once all layers are read.
void videos_settle(struct reader *reader, struct scene *scene);

// Once an emitter's times are settled.
bool videos_check_birth(struct reader *reader, const struct node *node, const struct scene *scene,
                        int layer);

// The longest one's length, for the node of `duration: video`.
bool videos_measure(struct reader *reader, const struct node *node, struct rational *length);
