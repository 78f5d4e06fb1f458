/* A pool of items with generational ids. */
#include "core/base/pool.h"

#include "core/base/error.h"

#include <string.h>

/* Each pool starts its generations somewhere else, so an id from another renderer is refused.
 * Nothing that is drawn depends on a generation. */
static uint32_t first_generation(const Pool *pool)
{
    return (uint32_t)((uint64_t)(uintptr_t)pool * 0x9e3779b97f4a7c15U >> 32) & ~1U;
}

static bool add_free_slot(dip_renderer *renderer, Pool *pool)
{
    size_t slot = pool->generations.count;
    if (slot == pool->limit + pool->built_in) {
        dip_fail(renderer, DIP_ERROR_LIMIT, "cannot create another %s: the limit is %u", pool->noun,
                 pool->limit);
        return false;
    }
    if (!ARRAY_RESERVE(renderer, pool->generations, slot + 1) ||
        !ARRAY_RESERVE(renderer, pool->pages, pool->pages.count + 1))
        return false;
    if (slot >> pool->page_shift == pool->pages.count) {
        char *page = dip_allocate(renderer, (size_t)1 << pool->page_shift, pool->item_size);
        if (!page)
            return false;
        pool->pages.items[pool->pages.count++] = page;
    }
    pool->generations.items[pool->generations.count++] = first_generation(pool);
    dip_pool_recycle(pool, (uint32_t)slot);
    return true;
}

void *dip_pool_add(dip_renderer *renderer, Pool *pool, uint64_t *id)
{
    if (pool->free_list == 0 && !add_free_slot(renderer, pool))
        return NULL;
    uint32_t slot = pool->free_list - 1;
    void *item = pool_at(pool, slot);
    memcpy(&pool->free_list, item, sizeof pool->free_list);
    pool->generations.items[slot]++;
    *id = pool_id(pool, slot);
    return memset(item, 0, pool->item_size);
}

void dip_pool_retire(Pool *pool, uint32_t slot)
{
    pool->generations.items[slot]++;
}

void dip_pool_recycle(Pool *pool, uint32_t slot)
{
    void *item = memset(pool_at(pool, slot), 0, pool->item_size);
    memcpy(item, &pool->free_list, sizeof pool->free_list);
    pool->free_list = slot + 1;
}

void dip_pool_free(const dip_renderer *renderer, Pool *pool)
{
    for (size_t i = 0; i < pool->pages.count; i++)
        dip_free(renderer, pool->pages.items[i]);
    dip_free(renderer, pool->pages.items);
    dip_free(renderer, pool->generations.items);
}

Pool *dip_pool_create(dip_renderer *renderer, Pool empty)
{
    Pool *pool = dip_allocate(renderer, 1, sizeof *pool);
    if (pool)
        *pool = empty;
    return pool;
}

void dip_pool_destroy(const dip_renderer *renderer, Pool *pool)
{
    if (pool)
        dip_pool_free(renderer, pool);
    dip_free(renderer, pool);
}

uint64_t dip_pool_id_of(const Pool *pool, const void *item)
{
    for (size_t page = 0; page < pool->pages.count; page++) {
        size_t offset = (uintptr_t)item - (uintptr_t)pool->pages.items[page];
        if (offset < pool->item_size << pool->page_shift)
            return pool_id(pool, (uint32_t)((page << pool->page_shift) + offset / pool->item_size));
    }
    return 0;
}

void dip_pool_refuse(dip_renderer *renderer, const Pool *pool, const char *caller, uint64_t id)
{
    dip_fail(renderer, DIP_ERROR_STALE_ID, "%s: the %s id is %s", caller, pool->noun,
             id == 0 ? "zero: it was never set, or creating it failed"
                     : "stale: it was destroyed, or belongs to another renderer");
}
