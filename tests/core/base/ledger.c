/* An allocator that keeps accounts. */
#include "core/base/ledger.h"

#include <stdlib.h>

typedef union Header {
    size_t size;
    max_align_t alignment;
} Header;

static void *reallocate(void *memory, size_t size, void *user)
{
    Ledger *ledger = user;
    Header *header = memory ? (Header *)memory - 1 : NULL;
    size_t old_size = header ? header->size : 0;
    if (size == 0) {
        ledger->blocks -= header != NULL;
        ledger->bytes -= old_size;
        free(header);
        return NULL;
    }
    bool is_full = ledger->most_bytes > 0 && size > ledger->most_bytes - (ledger->bytes - old_size);
    if ((ledger->requests++ >= ledger->refuse_after && ledger->refusals < ledger->refuse_count) ||
        is_full) {
        ledger->refusals++;
        return NULL;
    }
    header = realloc(header, sizeof *header + size);
    if (!header)
        abort();
    header->size = size;
    ledger->blocks += memory == NULL;
    ledger->bytes = ledger->bytes - old_size + size;
    return header + 1;
}

dip_allocator ledger_allocator(Ledger *ledger)
{
    return (dip_allocator){reallocate, ledger};
}
