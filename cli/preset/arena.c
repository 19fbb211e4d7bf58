#include "cli/preset/arena.h"

#include <glib.h>

struct arena {
    GPtrArray *blocks;
};

struct arena *arena_create(void)
{
    struct arena *arena = g_new(struct arena, 1);
    arena->blocks = g_ptr_array_new_with_free_func(g_free);
    return arena;
}

void arena_destroy(struct arena *arena)
{
    if (arena)
        g_ptr_array_unref(arena->blocks);
    g_free(arena);
}

void *arena_adopt(struct arena *arena, void *block)
{
    g_ptr_array_add(arena->blocks, block);
    return block;
}

void *arena_allocate(struct arena *arena, size_t size)
{
    return arena_adopt(arena, g_malloc0(size));
}

char *arena_copy(struct arena *arena, const char *text)
{
    return arena_adopt(arena, g_strdup(text));
}
