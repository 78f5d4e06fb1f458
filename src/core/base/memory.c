/* Allocates through the renderer's allocator, and grows arrays. */
#include "core/base/memory.h"

#include "core/base/error.h"

#include <stdlib.h>
#include <string.h>

void *dip_reallocate(const dip_renderer *renderer, void *memory, size_t size)
{
    if (renderer->allocator.reallocate)
        return renderer->allocator.reallocate(memory, size, renderer->allocator.user);
    if (size > 0)
        return realloc(memory, size);
    free(memory);
    return NULL;
}

static void *resize(dip_renderer *renderer, void *memory, size_t count, size_t item_size)
{
    void *resized = NULL;
    if (count <= SIZE_MAX / item_size) {
        do
            resized = dip_reallocate(renderer, memory, count > 0 ? count * item_size : 1);
        while (!resized && dip_cache_purge(renderer));
    }
    if (!resized)
        dip_fail(renderer, DIP_ERROR_MEMORY, "out of memory: could not allocate %.0f bytes",
                 (double)count * (double)item_size);
    return resized;
}

void *dip_allocate(dip_renderer *renderer, size_t count, size_t item_size)
{
    void *memory = resize(renderer, NULL, count, item_size);
    return memory ? memset(memory, 0, count * item_size) : NULL;
}

void dip_free(const dip_renderer *renderer, void *memory)
{
    if (memory)
        dip_reallocate(renderer, memory, 0);
}

bool dip_array_grow(dip_renderer *renderer, void *items_address, size_t *capacity, size_t needed,
                    size_t item_size)
{
    /* The headroom is on top of what is needed, so that a count that wavers settles at once. */
    size_t grown = needed < SIZE_MAX / 2 ? needed + needed / 2 + 4 : needed;
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    items = resize(renderer, items, grown, item_size);
    if (!items)
        return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return true;
}

bool dip_array_zero_fill(void *items, size_t *count, size_t needed, size_t item_size)
{
    if (*count < needed) {
        memset((char *)items + *count * item_size, 0, (needed - *count) * item_size);
        *count = needed;
    }
    return true;
}
