/* Adds, retires and recycles a pool's items. */
#include "core/base/pool.h"

#include "core/base/compiler.h"
#include "core/base/error.h"

#include <string.h>

/* Each pool starts its generations somewhere else, so an id from another renderer is refused.
 * Nothing that is drawn depends on a generation. */
static uint32_t first_generation(const Pool *pool)
{
    return (uint32_t)((uint64_t)(uintptr_t)pool * 0x9e3779b97f4a7c15U >> 32) & ~1U;
}

/* Counts the pages that begin at or before an address. */
static size_t count_pages_up_to(const Pool *pool, const void *address)
{
    size_t low = 0;
    size_t high = pool->pages_by_address.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if ((uintptr_t)pool->pages.items[pool->pages_by_address.items[middle]] <=
            (uintptr_t)address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool add_page(dip_renderer *renderer, Pool *pool)
{
    size_t count = pool->pages.count;
    if (!ARRAY_RESERVE(renderer, pool->pages, count + 1) ||
        !ARRAY_RESERVE(renderer, pool->pages_by_address, count + 1))
        return false;
    char *memory = dip_allocate(renderer, 1, (pool->item_size << pool->page_shift) + LINE_BYTES);
    if (!memory)
        return false;
    /* A page starts on a cache line, and the byte before it says how far into its memory that is.
     */
    char *page = memory + LINE_BYTES - (uintptr_t)memory % LINE_BYTES;
    page[-1] = (char)(page - memory);
    size_t place = count_pages_up_to(pool, page);
    uint32_t *order = pool->pages_by_address.items;
    memmove(&order[place + 1], &order[place], (count - place) * sizeof *order);
    order[place] = (uint32_t)count;
    pool->pages_by_address.count++;
    pool->pages.items[pool->pages.count++] = page;
    return true;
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
        (slot >> pool->page_shift == pool->pages.count && !add_page(renderer, pool)))
        return false;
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

void dip_pool_reissue(Pool *pool, uint32_t slot)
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
        dip_free(renderer, pool->pages.items[i] - pool->pages.items[i][-1]);
    dip_free(renderer, pool->pages.items);
    dip_free(renderer, pool->pages_by_address.items);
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
    size_t page = pool->pages_by_address.items[count_pages_up_to(pool, item) - 1];
    size_t offset = (size_t)((const char *)item - pool->pages.items[page]);
    return pool_id(pool, (uint32_t)((page << pool->page_shift) + offset / pool->item_size));
}

void dip_pool_refuse(dip_renderer *renderer, const Pool *pool, const char *caller, uint64_t id)
{
    dip_fail(renderer, DIP_ERROR_STALE_ID, "%s: the %s id is %s", caller, pool->noun,
             id == 0 ? "zero: it was never set, or creating it failed"
                     : "stale: it was destroyed, or belongs to another renderer");
}
