/* An arena serves many small allocations that never move and are all freed together, such as the
 * parts of an atlas or of a parsed file. It hands them out from a chain of growing blocks. */
#ifndef DIP_CORE_BASE_ARENA_H
#define DIP_CORE_BASE_ARENA_H

#include "core/base/memory.h"

/* A zeroed arena is empty. */
typedef struct Arena {
    struct ArenaBlock *first, *current;
} Arena;

/* Returns zeroed memory for `count` items, or NULL after reporting that there is none. */
void *dip_arena_allocate(dip_renderer *renderer, Arena *arena, size_t count, size_t item_size);

/* Returns a copy of `length` bytes, with a NUL after them. */
char *dip_arena_text(dip_renderer *renderer, Arena *arena, const char *text, size_t length);

/* Ends every allocation, but keeps the memory for the next ones. */
void dip_arena_reset(Arena *arena);
void dip_arena_free(const dip_renderer *renderer, Arena *arena);

#endif
