/* A renderer that has 1 GiB of address space, and a second of processor time. */
#ifndef DIP_TESTS_CORE_ASSETS_CAPPED_H
#define DIP_TESTS_CORE_ASSETS_CAPPED_H

#include "support/rig.h"

#include <sys/resource.h>

/* The limit of one second is promised only of an optimised build. */
#ifdef __OPTIMIZE__
#define CAPPED_SECONDS 1.0
#else
#define CAPPED_SECONDS 10.0
#endif

typedef struct Capped {
    dip_renderer *renderer;
    double start; /* Set it again after filling the renderer up to a limit. */
} Capped;

/* Returns the processor time without the kernel's, which goes on fresh pages. The cap bounds their
 * number, and what one costs varies widely on a virtual machine. */
static inline double own_seconds(void)
{
    struct rusage usage;
    ck_assert_int_eq(getrusage(RUSAGE_SELF, &usage), 0);
    return (double)usage.ru_utime.tv_sec + (double)usage.ru_utime.tv_usec / 1e6;
}

static inline Capped capped_open(void)
{
    ck_assert_int_eq(setrlimit(RLIMIT_AS, &(struct rlimit){1 << 30, 1 << 30}), 0);
    dip_config config = {.backend = DIP_BACKEND_BITMAP, .threads = 1};
    return (Capped){rig_create((dip_renderer_desc){.config = config}), own_seconds()};
}

static inline void capped_close(Capped capped)
{
    ck_assert_double_lt(own_seconds() - capped.start, CAPPED_SECONDS);
    dip_renderer_destroy(capped.renderer);
}

#endif
