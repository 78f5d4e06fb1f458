/* The meter counts memory and draw calls while a peer draws. Only Diptych has these counters. */
#ifndef DIP_BENCH_METER_H
#define DIP_BENCH_METER_H

#include <diptych/renderer.h>

enum {
    GL_RENDERER_BYTES = 256
};

typedef struct Meter {
    size_t bytes;         /* Bytes asked for, and not yet freed. */
    uint64_t allocations; /* Reallocations count too. */
    uint64_t draw_calls;
    char gl_renderer[GL_RENDERER_BYTES]; /* Empty unless the peer draws with GL. */
} Meter;

/* The C library's allocator, counted. The meter must outlive all that it allocates. */
dip_allocator meter_allocator(Meter *meter);

#endif
