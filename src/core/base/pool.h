/* A pool holds everything of one kind that has an id, so that a stale id is an error and not a
 * crash. Items lie in pages and never move.
 *
 * An id has a slot in its low half and that slot's generation in its high half. A generation is odd
 * while the id is good, so no id is zero. */
#ifndef DIP_CORE_BASE_POOL_H
#define DIP_CORE_BASE_POOL_H

#include "core/base/memory.h"

typedef struct Pool {
    const char *noun; /* What errors call an item, such as "sprite". */
    size_t item_size;
    uint32_t limit;
    uint32_t built_in; /* Items that the library holds, beyond the limit. */
    int page_shift;    /* A page holds 1 << page_shift items. */

    ARRAY(char *) pages;
    ARRAY(uint32_t) pages_by_address; /* The pages' indices, in rising order of address. */
    ARRAY(uint32_t) generations;      /* A generation for each slot that was ever used. */
    uint32_t free_list; /* The first free slot plus one. Each free item begins with the next. */
} Pool;

/* Returns a zeroed item and gives its id, or returns NULL. */
void *dip_pool_add(dip_renderer *renderer, Pool *pool, uint64_t *id);

/* Makes the slot's id stale. The item stays where it is until dip_pool_recycle(). */
void dip_pool_retire(Pool *pool, uint32_t slot);
void dip_pool_recycle(Pool *pool, uint32_t slot);
/* Gives a new id to an item that was retired, and has not been recycled. */
void dip_pool_reissue(Pool *pool, uint32_t slot);

void dip_pool_free(const dip_renderer *renderer, Pool *pool);

/* These create and destroy a pool on the heap. Destroying NULL is fine. */
Pool *dip_pool_create(dip_renderer *renderer, Pool empty);
void dip_pool_destroy(const dip_renderer *renderer, Pool *pool);

/* Returns the id of an item, found by a binary search of the pages. */
uint64_t dip_pool_id_of(const Pool *pool, const void *item);

/* Reports why `id` is no good. */
void dip_pool_refuse(dip_renderer *renderer, const Pool *pool, const char *caller, uint64_t id);

static inline uint32_t id_slot(uint64_t id)
{
    return (uint32_t)id;
}

static inline void *pool_at(const Pool *pool, uint32_t slot)
{
    uint32_t page = slot >> pool->page_shift;
    return pool->pages.items[page] + (slot - (page << pool->page_shift)) * pool->item_size;
}

/* Returns the slot's id, or zero if the slot is free or retired. */
static inline uint64_t pool_id(const Pool *pool, uint32_t slot)
{
    uint32_t generation = pool->generations.items[slot];
    return generation % 2 ? (uint64_t)generation << 32 | slot : 0;
}

static inline bool pool_has(const Pool *pool, uint64_t id)
{
    uint32_t generation = (uint32_t)(id >> 32);
    return generation % 2 && id_slot(id) < pool->generations.count &&
           pool->generations.items[id_slot(id)] == generation;
}

/* Returns the item with an id that a public function was given, or NULL after reporting the id. */
static inline void *pool_find(dip_renderer *renderer, const Pool *pool, const char *caller,
                              uint64_t id)
{
    if (pool_has(pool, id))
        return pool_at(pool, id_slot(id));
    dip_pool_refuse(renderer, pool, caller, id);
    return NULL;
}

#endif
