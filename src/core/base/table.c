/* Grows and empties a hash table. */
#include "core/base/table.h"

#include <string.h>

static bool grow(dip_renderer *renderer, Table *table)
{
    Table grown = {.count = table->count, .capacity = table->capacity ? 2 * table->capacity : 64};
    grown.slots = dip_allocate(renderer, grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < table->capacity; i++) {
        if (table->slots[i].key)
            *table_slot(&grown, table->slots[i].key) = table->slots[i];
    }
    dip_free(renderer, table->slots);
    *table = grown;
    return true;
}

bool dip_table_put(dip_renderer *renderer, Table *table, uint64_t key, uint64_t value)
{
    if (2 * (table->count + 1) > table->capacity && !grow(renderer, table))
        return false;
    TableSlot *slot = table_slot(table, key);
    table->count += slot->key == 0;
    *slot = (TableSlot){table_key(key), value};
    return true;
}

void dip_table_clear(Table *table)
{
    if (table->count > 0)
        memset(table->slots, 0, table->capacity * sizeof *table->slots);
    table->count = 0;
}
