// Polls files for changes, on a thread of its own. Unlike a watch by the kernel, that survives an
// editor that saves by renaming, and works on a network's file system.
#pragma once

struct lookout;

// `alarm` is called on that thread, once a file that has changed is left alone again. All files
// have then been forgotten. NULL if there is no thread to be had.
struct lookout *lookout_create(void (*alarm)(void *user), void *user);
void lookout_destroy(struct lookout *lookout);

// Forgets every file.
void lookout_clear(struct lookout *lookout);

// Call it before the file or folder is read. It needn't exist. The first is looked at most often.
void lookout_add(struct lookout *lookout, const char *path);

// Adds the folder of each, since what a failed preset lacks may be a file that nobody has named.
void lookout_widen(struct lookout *lookout);
