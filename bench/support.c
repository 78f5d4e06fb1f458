/* Giving up, memory and the clock. */
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    CACHE_LINE = 64
};

void give_up(const char *who, const char *why)
{
    fprintf(stderr, "diptych-bench: %s: %s\n", who, why);
    exit(EXIT_FAILURE);
}

void *allocate(size_t count, size_t size)
{
    size_t bytes = (count * size / CACHE_LINE + 1) * CACHE_LINE;
    void *memory = aligned_alloc(CACHE_LINE, bytes);
    if (!memory)
        give_up("allocating", "out of memory");
    return memset(memory, 0, bytes);
}

double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}
