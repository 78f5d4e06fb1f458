/* What the whole benchmark uses: giving up, memory and the clock. */
#ifndef DIP_BENCH_SUPPORT_H
#define DIP_BENCH_SUPPORT_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Prints "diptych-bench: WHO: WHY" and exits with status 1. */
_Noreturn void give_up(const char *who, const char *why);

/* Returns zeroed memory for free(), or gives up. It starts on a cache line, so that no peer's time
 * depends on where its buffers happened to land. */
void *allocate(size_t count, size_t size);

double now_ms(void);

#endif
