/* The renderer's cache: blocks of memory that can be made again, found by a hash of what they were
 * made from. Laid-out text and the masks of glyphs and paths share it, and so share one budget.
 *
 * An entry is in one of three states, and each state has lists that are ordered by age:
 *
 * - In use: a label, a display list or a frame record holds it. It is never evicted.
 * - Idle: it has no user, but can still be found.
 * - Spare: it is only memory, for the next entry of its size. So changing content allocates
 * nothing.
 *
 * An entry that stays idle, and then spare, for CACHE_MEMORY_FRAMES moves on, so a cache that is
 * not used shrinks to nothing. When an allocation fails, all that is not in use is freed at once.
 */
#ifndef DIP_CORE_BASE_CACHE_H
#define DIP_CORE_BASE_CACHE_H

#include <diptych/renderer.h>

enum {
    CACHE_MEMORY_FRAMES = 120,
    CACHE_SIZE_CLASSES = 48,
    SMALLEST_CACHE_BUDGET = 256 << 10 /* The default budget is never below this many bytes. */
};

/* The first field of whatever is cached. */
typedef struct CacheEntry {
    struct CacheEntry *older, *newer;
    struct CacheEntry *next_in_bucket;
    uint64_t key;
    uint64_t users;
    uint64_t frame; /* The frame in which the entry came into its state. */
    uint8_t size_class;
    bool is_findable;
    bool is_transient; /* It is findable only while it is in use. */
    /* Its user could do without it, so it counts against the budget even while it is in use. */
    bool is_optional;
} CacheEntry;

typedef struct CacheList {
    CacheEntry *oldest, *newest;
} CacheList;

/* A zeroed cache is empty. */
typedef struct Cache {
    size_t budget; /* In bytes. */
    uint64_t frame;
    CacheList in_use, idle, spare[CACHE_SIZE_CLASSES];
    size_t optional_bytes, idle_bytes, spare_bytes; /* The first counts only entries in use. */
    CacheEntry **buckets;
    size_t bucket_count, findable_count; /* The first is zero or a power of two. */
} Cache;

/* Makes room for `size` more bytes within `limit`, and returns whether it could. Entries that the
 * last frame used are kept, unless the new one `is_urgent`. */
bool dip_cache_make_room(dip_renderer *renderer, size_t size, size_t limit, bool is_urgent);

/* Returns an entry of `size` bytes with one user, whose header is `like` and whose rest is not
 * initialised; or NULL. It does not look at the budget. The failure of an optional entry is not
 * reported. */
void *dip_cache_add(dip_renderer *renderer, CacheEntry like, size_t size);

/* Returns the entry with this key, or NULL. It may be evicted by any allocation until it is
 * retained. */
void *dip_cache_find(const Cache *cache, uint64_t key);
void dip_cache_retain(Cache *cache, CacheEntry *entry);
void dip_cache_release(dip_renderer *renderer, CacheEntry *entry);

/* Counts a frame, and lets go of what is old or over the budget. */
void dip_cache_age(dip_renderer *renderer);
/* Frees all that is not in use, and returns whether there was any. */
bool dip_cache_purge(dip_renderer *renderer);
/* Frees every entry, even those in use. */
void dip_cache_free(dip_renderer *renderer);

static inline size_t cache_bytes(const Cache *cache)
{
    return cache->optional_bytes + cache->idle_bytes + cache->spare_bytes;
}

#endif
