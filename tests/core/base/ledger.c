/* An allocator that keeps accounts. */
#include "core/base/ledger.h"

#include <pthread.h>
#include <stdlib.h>

typedef union Header {
    size_t size;
    max_align_t alignment;
} Header;

/* All ledgers share one lock, so that a ledger of zeros is ready for use. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static bool grants(Ledger *ledger, size_t old_size, size_t size)
{
    pthread_mutex_lock(&lock);
    bool is_full = ledger->most_bytes > 0 && size > ledger->most_bytes - (ledger->bytes - old_size);
    bool refuses =
        (ledger->requests++ >= ledger->refuse_after && ledger->refusals < ledger->refuse_count) ||
        is_full;
    ledger->refusals += refuses;
    ledger->second_tries += !refuses && size > 0 && size == ledger->refused_size;
    ledger->refused_size = refuses ? size : 0;
    pthread_mutex_unlock(&lock);
    return !refuses;
}

bool ledger_grants(Ledger *ledger)
{
    return grants(ledger, 0, 0);
}

size_t ledger_ration(Ledger *ledger, size_t granted, size_t refused)
{
    pthread_mutex_lock(&lock);
    size_t refusals = ledger->refusals;
    ledger->refuse_after = ledger->requests + granted;
    ledger->refuse_count = refusals + refused;
    pthread_mutex_unlock(&lock);
    return refusals;
}

static void account(Ledger *ledger, size_t old_size, size_t size)
{
    pthread_mutex_lock(&lock);
    ledger->blocks = ledger->blocks - (old_size > 0) + (size > 0);
    ledger->bytes = ledger->bytes - old_size + size;
    pthread_mutex_unlock(&lock);
}

static void *reallocate(void *memory, size_t size, void *user)
{
    Header *header = memory ? (Header *)memory - 1 : NULL;
    size_t old_size = header ? header->size : 0;
    if (size > 0 && !grants(user, old_size, size))
        return NULL;
    account(user, old_size, size);
    if (size == 0) {
        free(header);
        return NULL;
    }
    header = realloc(header, sizeof *header + size);
    if (!header)
        abort();
    header->size = size;
    return header + 1;
}

dip_allocator ledger_allocator(Ledger *ledger)
{
    return (dip_allocator){reallocate, ledger};
}
