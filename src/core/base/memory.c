/* Allocates through the renderer's allocator, and grows arrays. */
#include "core/base/memory.h"

#include "core/base/error.h"

#include <stdlib.h>
#include <string.h>

enum {
    SMALL_WORKING_BYTES = 64 << 10 /* No less is worth giving back. */
};

void *dip_allocator_call(dip_allocator allocator, void *memory, size_t size)
{
    if (allocator.reallocate)
        return allocator.reallocate(memory, size, allocator.user);
    if (size > 0)
        return realloc(memory, size);
    free(memory);
    return NULL;
}

void *dip_reallocate_or_purge(dip_renderer *renderer, void *memory, size_t size)
{
    size = size > 0 ? size : 1;
    void *resized = dip_reallocate(renderer, memory, size);
    return !resized && dip_cache_purge(renderer) ? dip_reallocate(renderer, memory, size) : resized;
}

void *dip_reallocate(const dip_renderer *renderer, void *memory, size_t size)
{
    return dip_allocator_call(renderer->allocator, memory, size);
}

static void *resize(dip_renderer *renderer, void *memory, size_t count, size_t item_size)
{
    void *resized = NULL;
    if (count <= SIZE_MAX / item_size)
        resized = dip_reallocate_or_purge(renderer, memory, count * item_size);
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

void dip_array_trim(const dip_renderer *renderer, void *items_address, size_t *capacity,
                    size_t count, size_t item_size)
{
    if (count == *capacity)
        return;
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    void *trimmed = count > 0 ? dip_reallocate(renderer, items, count * item_size) : NULL;
    if (count == 0)
        dip_free(renderer, items);
    else if (!trimmed)
        return;
    memcpy(items_address, &trimmed, sizeof trimmed);
    *capacity = count;
}

bool dip_demand_has_fallen(Demand *demand, size_t held_bytes)
{
    bool is_needed = held_bytes <= SMALL_WORKING_BYTES || demand->peak_bytes >= held_bytes / 4;
    bool has_fallen = !is_needed && demand->frames == CACHE_MEMORY_FRAMES;
    *demand = (Demand){.frames = is_needed || has_fallen ? 0 : demand->frames + 1};
    return has_fallen;
}

bool dip_array_zero_fill(void *items, size_t *count, size_t needed, size_t item_size)
{
    if (*count < needed) {
        memset((char *)items + *count * item_size, 0, (needed - *count) * item_size);
        *count = needed;
    }
    return true;
}
