/* Allocation through the renderer's allocator, and growable arrays. A function that runs out of
 * memory has emptied the cache, tried again and reported the failure when it returns NULL or false.
 */
#ifndef DIP_CORE_BASE_MEMORY_H
#define DIP_CORE_BASE_MEMORY_H

#include "core/base/renderer.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* These call the allocator itself, with realloc's contract. They report nothing. */
void *dip_allocator_call(dip_allocator allocator, void *memory, size_t size);
void *dip_reallocate(const dip_renderer *renderer, void *memory, size_t size);

/* As dip_reallocate(), but it gives up the cache and tries again before it returns NULL. A size
 * of zero counts as one, so it never frees. */
void *dip_reallocate_or_purge(dip_renderer *renderer, void *memory, size_t size);

/* Returns zeroed memory for `count` items. */
void *dip_allocate(dip_renderer *renderer, size_t count, size_t item_size);
void dip_free(const dip_renderer *renderer, void *memory);

/* A zeroed array is empty. It shrinks only when trimmed, so a steady frame allocates nothing. */
#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* NOLINTNEXTLINE(bugprone-sizeof-expression): the items may be pointers. */
#define ITEM_SIZE(array) (sizeof *(array).items)

#define ARRAY_BYTES(array) ((array).capacity * ITEM_SIZE(array))

/* Makes room for `needed` items in all. New ones are not initialised. */
#define ARRAY_RESERVE(renderer, array, needed)                                                     \
    ((needed) <= (array).capacity ||                                                               \
     dip_array_grow(renderer, &(array).items, &(array).capacity, needed, ITEM_SIZE(array)))

/* Adds one uninitialised item and gives its address, or NULL. */
#define ARRAY_PUSH(renderer, array)                                                                \
    (ARRAY_RESERVE(renderer, array, (array).count + 1) ? &(array).items[(array).count++] : NULL)

/* Lengthens the array with zeroed items, if it has fewer than `needed`. */
#define ARRAY_EXTEND(renderer, array, needed)                                                      \
    (ARRAY_RESERVE(renderer, array, needed) &&                                                     \
     dip_array_zero_fill((array).items, &(array).count, needed, ITEM_SIZE(array)))

/* Gives back the room beyond the array's items. It may move them, and cannot fail. */
#define ARRAY_TRIM(renderer, array)                                                                \
    dip_array_trim(renderer, &(array).items, &(array).capacity, (array).count, ITEM_SIZE(array))

#define ARRAY_USED_BYTES(array) ((array).count * ITEM_SIZE(array))

/* How much of some working memory has lately been needed. Zeroed, it is ready for use. */
typedef struct Demand {
    size_t peak_bytes;
    int32_t frames;
} Demand;

static inline void demand_note(Demand *demand, size_t used_bytes)
{
    demand->peak_bytes = used_bytes > demand->peak_bytes ? used_bytes : demand->peak_bytes;
}

/* Counts a frame, and returns whether the memory should be trimmed: it is worth giving back, and
 * most of it has not been needed for CACHE_MEMORY_FRAMES. */
bool dip_demand_has_fallen(Demand *demand, size_t held_bytes);

/* Memory for structs of varying size, with the alignment of any. */
typedef ARRAY(uint64_t) Words;

bool dip_array_grow(dip_renderer *renderer, void *items_address, size_t *capacity, size_t needed,
                    size_t item_size);
void dip_array_trim(const dip_renderer *renderer, void *items_address, size_t *capacity,
                    size_t count, size_t item_size);
bool dip_array_zero_fill(void *items, size_t *count, size_t needed, size_t item_size);

#endif
