// Memory that is all freed at once.
#pragma once

#include <stddef.h>

struct arena;

struct arena *arena_create(void);
void arena_destroy(struct arena *arena);

void *arena_allocate(struct arena *arena, size_t size); // zeroed
char *arena_copy(struct arena *arena, const char *text);

// Takes over a block from GLib's allocator, and returns it.
void *arena_adopt(struct arena *arena, void *block);
