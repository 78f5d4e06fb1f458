/* A hash table from 64-bit keys to 64-bit values, with open addressing. Keys cannot be removed one
 * by one; the table can only be cleared. */
#ifndef DIP_CORE_BASE_TABLE_H
#define DIP_CORE_BASE_TABLE_H

#include "core/base/memory.h"

typedef struct TableSlot {
    uint64_t key; /* The key is zero while the slot is free. */
    uint64_t value;
} TableSlot;

/* A zeroed table is empty. */
typedef struct Table {
    TableSlot *slots;
    size_t count, capacity; /* The capacity is a power of two, and at least twice the count. */
} Table;

/* Adds a key, or replaces its value. */
bool dip_table_put(dip_renderer *renderer, Table *table, uint64_t key, uint64_t value);

/* Empties the table, but keeps its memory. */
void dip_table_clear(Table *table);

/* Keys that differ only in their top bit are the same key. */
static inline uint64_t table_key(uint64_t key)
{
    return key | UINT64_C(1) << 63;
}

/* Returns the slot that has a key, or else the free slot where it would go. */
static inline TableSlot *table_slot(const Table *table, uint64_t key)
{
    key = table_key(key);
    for (size_t i = (size_t)((key ^ key >> 32) * 0x9e3779b97f4a7c15U >> 32);; i++) {
        TableSlot *slot = &table->slots[i & (table->capacity - 1)];
        if (slot->key == key || slot->key == 0)
            return slot;
    }
}

/* Leaves `value` alone if the key is not there. */
static inline bool table_get(const Table *table, uint64_t key, uint64_t *value)
{
    const TableSlot *slot = table->count > 0 ? table_slot(table, key) : NULL;
    if (!slot || slot->key == 0)
        return false;
    *value = slot->value;
    return true;
}

#endif
