/* What is counted while a peer draws. Only Diptych has the counters. */
#ifndef DIP_BENCH_METER_H
#define DIP_BENCH_METER_H

#include <diptych/renderer.h>

enum {
    GL_RENDERER_BYTES = 256
};

typedef struct Meter {
    size_t bytes;         /* Asked for, and not yet freed. */
    uint64_t allocations; /* Reallocations too. */
    uint64_t draw_calls;
    char gl_renderer[GL_RENDERER_BYTES]; /* Empty unless it draws with GL. */
} Meter;

/* The C library's allocator, counted. The meter must outlive all that it allocates. */
dip_allocator meter_allocator(Meter *meter);

#endif
