/* A pool of worker threads shares out numbered tasks, such as the bands of a frame. The caller
 * works too. The workers sleep whenever there are no tasks. */
#ifndef DIP_CORE_BASE_WORKERS_H
#define DIP_CORE_BASE_WORKERS_H

#include "core/base/renderer.h"

typedef struct Workers Workers;

/* `thread` is below the number of threads, and no two tasks run with the same `thread` at once. */
typedef void (*Task)(void *context, int32_t task, int32_t thread);

/* `threads` counts the caller's. If the system will not start them all, fewer are used. */
Workers *dip_workers_create(dip_renderer *renderer, int32_t threads);
void dip_workers_destroy(const dip_renderer *renderer, Workers *workers);

/* Runs tasks 0 to count - 1 and returns when all are done. With NULL for `workers`, the calling
 * thread does them alone. */
void dip_workers_run(Workers *workers, int32_t count, Task task, void *context);

#endif
