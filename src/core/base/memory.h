/* Allocation through the renderer's allocator, and growable arrays. A function that runs out of
 * memory has emptied the cache, tried again and reported the failure when it returns NULL or false.
 */
#ifndef DIP_CORE_BASE_MEMORY_H
#define DIP_CORE_BASE_MEMORY_H

#include "core/base/renderer.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Calls the allocator itself, with realloc's contract. It reports nothing. */
void *dip_reallocate(const dip_renderer *renderer, void *memory, size_t size);

/* Returns zeroed memory for `count` items. */
void *dip_allocate(dip_renderer *renderer, size_t count, size_t item_size);
void dip_free(const dip_renderer *renderer, void *memory);

/* A zeroed array is empty. An array never shrinks, so a steady frame allocates nothing. */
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

/* Memory for structs of varying size, with the alignment of any. */
typedef ARRAY(uint64_t) Words;

bool dip_array_grow(dip_renderer *renderer, void *items_address, size_t *capacity, size_t needed,
                    size_t item_size);
bool dip_array_zero_fill(void *items, size_t *count, size_t needed, size_t item_size);

#endif
