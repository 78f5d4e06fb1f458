/* Allocates from an arena's chain of blocks. */
#include "core/base/arena.h"

#include "core/base/error.h"

#include <string.h>

enum {
    ALIGNMENT = 8,
    FIRST_BLOCK_BYTES = 1024,
    /* Doubling stops here, so that a large arena wastes little. */
    LARGEST_DOUBLED_BYTES = 1 << 22
};

typedef struct ArenaBlock {
    struct ArenaBlock *next;
    size_t used, capacity;
    _Alignas(ALIGNMENT) char bytes[];
} ArenaBlock;

static ArenaBlock *add_block(dip_renderer *renderer, Arena *arena, size_t size)
{
    ArenaBlock *last = arena->current;
    size_t capacity = last ? 2 * last->capacity : FIRST_BLOCK_BYTES;
    capacity = capacity < LARGEST_DOUBLED_BYTES ? capacity : LARGEST_DOUBLED_BYTES;
    capacity = capacity > size ? capacity : size;
    ArenaBlock *block = dip_allocate(renderer, 1, sizeof *block + capacity);
    if (!block)
        return NULL;
    block->capacity = capacity;
    *(last ? &last->next : &arena->first) = block;
    arena->current = block;
    return block;
}

void *dip_arena_allocate(dip_renderer *renderer, Arena *arena, size_t count, size_t item_size)
{
    if (count > SIZE_MAX / 4 / item_size) {
        dip_fail(renderer, DIP_ERROR_MEMORY, "out of memory: could not allocate %zu items", count);
        return NULL;
    }
    size_t size = (count * item_size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    ArenaBlock *block = arena->current;
    while (block && block->capacity - block->used < size) {
        block = block->next;
        arena->current = block ? block : arena->current;
    }
    block = block ? block : add_block(renderer, arena, size);
    if (!block)
        return NULL;
    block->used += size;
    return memset(block->bytes + block->used - size, 0, size);
}

char *dip_arena_text(dip_renderer *renderer, Arena *arena, const char *text, size_t length)
{
    char *copy = dip_arena_allocate(renderer, arena, length + 1, 1);
    return copy && length > 0 ? memcpy(copy, text, length) : copy;
}

void dip_arena_reset(Arena *arena)
{
    for (ArenaBlock *block = arena->first; block; block = block->next)
        block->used = 0;
    arena->current = arena->first;
}

void dip_arena_free(const dip_renderer *renderer, Arena *arena)
{
    for (ArenaBlock *block = arena->first, *next = NULL; block; block = next) {
        next = block->next;
        dip_free(renderer, block);
    }
    *arena = (Arena){0};
}
