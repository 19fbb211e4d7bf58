// Notices that an input file was touched after it was first seen, even if it was then put back.
// Until it is, its fingerprint and all that was decoded from it are of the same bytes.
#pragma once

#include "cli/base/fingerprint.h"
#include "cli/preset/preset.h"

// Any thread may use it.
struct input_watch;

struct input_watch *input_watch_create(void);
void input_watch_destroy(struct input_watch *watch);

// Call it before any of the preset's pictures is read.
void input_watch_add(struct input_watch *watch, const struct preset *preset);

// As fingerprint_file, but each file is read once.
bool input_watch_fingerprint(struct input_watch *watch, const char *path,
                             char fingerprint[FINGERPRINT_SIZE]);

bool input_watch_has_changed(struct input_watch *watch, const char *path);

// A picture, video or font of the preset, or a file that one links to, that has changed, or NULL.
const char *input_watch_changed_picture(struct input_watch *watch, const struct preset *preset);
