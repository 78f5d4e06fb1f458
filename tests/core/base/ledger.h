/* An allocator that keeps accounts, and refuses requests when told to. */
#ifndef DIP_TESTS_CORE_BASE_LEDGER_H
#define DIP_TESTS_CORE_BASE_LEDGER_H

#include <diptych/renderer.h>

typedef struct Ledger {
    size_t requests; /* Requests for new or resized memory, refused ones too. */
    size_t refusals;
    size_t second_tries;  /* Refused requests that were made again at once, and granted. */
    size_t refused_size;  /* That of the latest request, if it was refused. */
    size_t blocks, bytes; /* What is held now. */
    /* The ledger refuses `refuse_count` requests, after granting `refuse_after` in all. */
    size_t refuse_after, refuse_count;
    size_t most_bytes; /* Unless this is zero, it also refuses to hold more. */
} Ledger;

/* These may be used from several threads at once. */
dip_allocator ledger_allocator(Ledger *ledger);
/* Counts a request for memory that is kept elsewhere. */
bool ledger_grants(Ledger *ledger);
/* From now on, grants `granted` requests and then refuses `refused`. Returns earlier refusals. */
size_t ledger_ration(Ledger *ledger, size_t granted, size_t refused);

#endif
