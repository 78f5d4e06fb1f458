/* The cache's memory, and its choice of what to evict. */
#include "core/base/cache.h"

#include "core/base/error.h"
#include "core/base/memory.h"

#include <string.h>

enum {
    SMALLEST_ENTRY = 256,
    FEWEST_BUCKETS = 256
};

/* There are two size classes to each doubling. */
static uint64_t class_bytes(int32_t size_class)
{
    return (uint64_t)(SMALLEST_ENTRY + size_class % 2 * SMALLEST_ENTRY / 2) << size_class / 2;
}

static int32_t class_of(size_t size)
{
    int32_t size_class = 0;
    while (size_class < CACHE_SIZE_CLASSES && class_bytes(size_class) < size)
        size_class++;
    return size_class;
}

static size_t entry_bytes(const CacheEntry *entry)
{
    return (size_t)class_bytes(entry->size_class);
}

static void list_append(const Cache *cache, CacheList *list, CacheEntry *entry)
{
    entry->frame = cache->frame;
    entry->older = list->newest;
    entry->newer = NULL;
    *(list->newest ? &list->newest->newer : &list->oldest) = entry;
    list->newest = entry;
}

static void list_remove(CacheList *list, const CacheEntry *entry)
{
    *(entry == list->oldest ? &list->oldest : &entry->older->newer) = entry->newer;
    *(entry == list->newest ? &list->newest : &entry->newer->older) = entry->older;
}

static bool has_older_than(const Cache *cache, const CacheList *list, uint64_t frames)
{
    return list->oldest && cache->frame - list->oldest->frame > frames;
}

static CacheEntry **bucket_of(const Cache *cache, uint64_t key)
{
    return &cache->buckets[(size_t)(key >> 32) & (cache->bucket_count - 1)];
}

static void add_to_bucket(const Cache *cache, CacheEntry *entry)
{
    CacheEntry **bucket = bucket_of(cache, entry->key);
    entry->next_in_bucket = *bucket;
    *bucket = entry;
}

static void rehash_bucket(const Cache *cache, CacheEntry *entry)
{
    for (CacheEntry *next = NULL; entry; entry = next) {
        next = entry->next_in_bucket;
        add_to_bucket(cache, entry);
    }
}

/* Without memory for the new buckets, finding is only slower. */
static void resize_buckets(const dip_renderer *renderer, Cache *cache, size_t count)
{
    CacheEntry **old = cache->buckets;
    size_t old_count = cache->bucket_count;
    CacheEntry **buckets = dip_reallocate(renderer, NULL, count * sizeof(CacheEntry *));
    if (!buckets)
        return;
    cache->buckets = memset(buckets, 0, count * sizeof(CacheEntry *));
    cache->bucket_count = count;
    for (size_t i = 0; i < old_count; i++)
        rehash_bucket(cache, old[i]);
    dip_free(renderer, old);
}

/* The entry is on no list. */
static void make_spare(Cache *cache, CacheEntry *entry)
{
    cache->spare_bytes += entry_bytes(entry);
    list_append(cache, &cache->spare[entry->size_class], entry);
}

static CacheEntry *take_spare(Cache *cache, CacheEntry *entry)
{
    list_remove(&cache->spare[entry->size_class], entry);
    cache->spare_bytes -= entry_bytes(entry);
    return entry;
}

static void evict(Cache *cache, CacheEntry *entry)
{
    CacheEntry **link = bucket_of(cache, entry->key);
    while (*link != entry)
        link = &(*link)->next_in_bucket;
    *link = entry->next_in_bucket;
    cache->findable_count--;
    list_remove(&cache->idle, entry);
    cache->idle_bytes -= entry_bytes(entry);
    make_spare(cache, entry);
}

/* Frees spare entries, the largest first, until the cache takes no more than `limit` bytes. */
static void free_spares(dip_renderer *renderer, size_t limit)
{
    Cache *cache = &renderer->cache;
    for (int32_t i = CACHE_SIZE_CLASSES; i-- > 0 && cache_bytes(cache) > limit;) {
        while (cache->spare[i].oldest && cache_bytes(cache) > limit)
            dip_free(renderer, take_spare(cache, cache->spare[i].oldest));
    }
}

/* An eighth of the limit is left for spare entries. */
static bool has_room(const Cache *cache, uint64_t bytes, size_t limit)
{
    return cache->optional_bytes + cache->idle_bytes + bytes <= limit - limit / 8;
}

/* When recent entries must go, the newest go first. Frames repeat their content in order, so
 * evicting the oldest would always evict the one that is needed next. */
bool dip_cache_make_room(dip_renderer *renderer, size_t size, size_t limit, bool is_urgent)
{
    Cache *cache = &renderer->cache;
    uint64_t bytes = class_bytes(class_of(size));
    if (cache->optional_bytes + bytes > limit - limit / 8)
        return false;
    while (!has_room(cache, bytes, limit) && has_older_than(cache, &cache->idle, 1))
        evict(cache, cache->idle.oldest);
    size_t before = cache->idle_bytes;
    while (is_urgent && !has_room(cache, bytes, limit) && before - cache->idle_bytes < bytes)
        evict(cache, cache->idle.newest);
    return is_urgent || has_room(cache, bytes, limit);
}

static CacheEntry *take_memory(dip_renderer *renderer, int32_t size_class, bool is_optional)
{
    Cache *cache = &renderer->cache;
    if (cache->spare[size_class].newest)
        return take_spare(cache, cache->spare[size_class].newest);
    size_t bytes = (size_t)class_bytes(size_class);
    free_spares(renderer, cache->budget > bytes ? cache->budget - bytes : 0);
    return is_optional ? dip_reallocate(renderer, NULL, bytes) : dip_allocate(renderer, 1, bytes);
}

void *dip_cache_add(dip_renderer *renderer, CacheEntry like, size_t size)
{
    Cache *cache = &renderer->cache;
    int32_t size_class = class_of(size);
    if (size_class == CACHE_SIZE_CLASSES) {
        dip_fail(renderer, DIP_ERROR_LIMIT, "one text or path takes more than 3 GiB");
        return NULL;
    }
    CacheEntry *entry = take_memory(renderer, size_class, like.is_optional);
    if (!entry)
        return NULL;
    if (like.is_findable && cache->findable_count >= cache->bucket_count)
        resize_buckets(renderer, cache, cache->buckets ? 2 * cache->bucket_count : FEWEST_BUCKETS);
    *entry = like;
    entry->users = 1;
    entry->size_class = (uint8_t)size_class;
    entry->is_findable &= cache->buckets != NULL;
    list_append(cache, &cache->in_use, entry);
    cache->optional_bytes += entry->is_optional ? entry_bytes(entry) : 0;
    if (entry->is_findable) {
        add_to_bucket(cache, entry);
        cache->findable_count++;
    }
    return entry;
}

void *dip_cache_find(const Cache *cache, uint64_t key)
{
    CacheEntry *entry = cache->findable_count > 0 ? *bucket_of(cache, key) : NULL;
    while (entry && entry->key != key)
        entry = entry->next_in_bucket;
    return entry;
}

void dip_cache_retain(Cache *cache, CacheEntry *entry)
{
    if (entry->users++ > 0)
        return;
    list_remove(&cache->idle, entry);
    cache->idle_bytes -= entry_bytes(entry);
    cache->optional_bytes += entry->is_optional ? entry_bytes(entry) : 0;
    list_append(cache, &cache->in_use, entry);
}

void dip_cache_release(dip_renderer *renderer, CacheEntry *entry)
{
    Cache *cache = &renderer->cache;
    if (--entry->users > 0)
        return;
    list_remove(&cache->in_use, entry);
    cache->optional_bytes -= entry->is_optional ? entry_bytes(entry) : 0;
    if (entry->is_findable) {
        cache->idle_bytes += entry_bytes(entry);
        list_append(cache, &cache->idle, entry);
        if (!entry->is_transient)
            return;
        evict(cache, entry);
    } else {
        make_spare(cache, entry);
    }
    free_spares(renderer, cache->budget);
}

void dip_cache_age(dip_renderer *renderer)
{
    Cache *cache = &renderer->cache;
    cache->frame++;
    for (int32_t i = 0; i < CACHE_SIZE_CLASSES && cache->spare_bytes > 0; i++) {
        while (has_older_than(cache, &cache->spare[i], CACHE_MEMORY_FRAMES))
            dip_free(renderer, take_spare(cache, cache->spare[i].oldest));
    }
    while (has_older_than(cache, &cache->idle, CACHE_MEMORY_FRAMES) ||
           (cache->idle.oldest && !has_room(cache, 0, cache->budget)))
        evict(cache, cache->idle.oldest);
    free_spares(renderer, cache->budget);
    if (cache->bucket_count > FEWEST_BUCKETS && cache->findable_count < cache->bucket_count / 8)
        resize_buckets(renderer, cache, cache->bucket_count / 2);
}

bool dip_cache_purge(dip_renderer *renderer)
{
    Cache *cache = &renderer->cache;
    bool has_any = cache->idle_bytes + cache->spare_bytes > 0;
    while (cache->idle.oldest)
        evict(cache, cache->idle.oldest);
    free_spares(renderer, 0);
    return has_any;
}

void dip_cache_free(dip_renderer *renderer)
{
    dip_cache_purge(renderer);
    for (CacheEntry *entry = renderer->cache.in_use.oldest, *next = NULL; entry; entry = next) {
        next = entry->newer;
        dip_free(renderer, entry);
    }
    dip_free(renderer, renderer->cache.buckets);
}
