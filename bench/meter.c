/* The counting allocator. */
#include "meter.h"

#include <stdlib.h>

/* This header precedes each block. It is a whole cache line, so that blocks lie on the lines as
 * they would without it. */
typedef union Header {
    size_t size;
    char line[64];
} Header;

static void *reallocate(void *memory, size_t size, void *user)
{
    Meter *meter = user;
    Header *header = memory ? (Header *)memory - 1 : NULL;
    size_t old_size = header ? header->size : 0;
    if (size == 0) {
        meter->bytes -= old_size;
        free(header);
        return NULL;
    }
    header = realloc(header, sizeof *header + size);
    if (!header)
        return NULL;
    header->size = size;
    meter->bytes += size - old_size;
    meter->allocations++;
    return header + 1;
}

dip_allocator meter_allocator(Meter *meter)
{
    return (dip_allocator){reallocate, meter};
}
