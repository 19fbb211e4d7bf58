// A file that gets its name only once it is complete. Errors are STATUS_OUTPUT and name the path.
#pragma once

#include "gles/base/error.h"

#include <stddef.h>
#include <stdio.h>

struct staged;

// Makes the folder if it is missing, checks that it takes files, and removes the temporaries that
// killed runs left in it. staged_create does none of this, so that it costs little for each frame.
bool staged_prepare_folder(const char *folder, struct error *error);

// Opens a temporary beside the path, or beside its target if it is a symbolic link.
struct staged *staged_create(const char *path, struct error *error);

// The same, after preparing that folder.
struct staged *staged_create_with_folder(const char *path, struct error *error);

// Drops the file unless it was committed. Takes NULL.
void staged_destroy(struct staged *file);

// Open for reading and writing, and seekable. A failed write is reported by staged_commit.
FILE *staged_stream(const struct staged *file);

bool staged_write(struct staged *file, const void *bytes, size_t size, struct error *error);

// Describes a failure with the errno `code`. Always false.
bool staged_fail(const struct staged *file, int code, struct error *error);

// Replaces whatever had the name, in one step. `durable` first waits for the disk.
bool staged_commit(struct staged *file, bool durable, struct error *error);

// All of the above, for a file that is already in memory.
bool staged_save(const char *path, const void *bytes, size_t size, struct error *error);

// For a file that is written only once the work is done: fails now as writing it would then. Makes
// its folder, and leaves any older file alone. NULL and "-" pass.
bool staged_check(const char *path, struct error *error);

// Whether writing the path would replace the other file, however the two are spelled.
bool staged_replaces(const char *path, const char *other);
