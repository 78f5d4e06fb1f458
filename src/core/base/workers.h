/* The renderer's worker threads share out numbered tasks, such as the bands of a frame. The caller
 * works too. The workers start when a job first needs them, and sleep whenever there are no tasks.
 */
#ifndef DIP_CORE_BASE_WORKERS_H
#define DIP_CORE_BASE_WORKERS_H

#include "core/base/renderer.h"

enum {
    /* In blended pixels. Below some 50 microseconds of work, a job is done before a sleeping thread
     * could have joined it. */
    SMALLEST_SHARED_COST = 250000
};

/* `thread` is below the job's number of threads, and no two tasks run with the same one at once. */
typedef void (*Task)(void *context, int32_t task, int32_t thread);

/* Sets renderer->workers. */
bool dip_workers_create(dip_renderer *renderer);
void dip_workers_destroy(dip_renderer *renderer);

/* `threads` counts the caller's. If the system will not start them all, fewer are used. */
void dip_workers_set_threads(dip_renderer *renderer, int32_t threads);

/* Returns the number of threads for a job that costs about as much as blending `cost` pixels. */
int32_t dip_threads_for(const dip_renderer *renderer, uint64_t cost);

/* Runs tasks 0 to count - 1 and returns when all are done. It uses at most `threads`.
 */
void dip_workers_run(const dip_renderer *renderer, int32_t threads, int32_t count, Task task,
                     void *context);

#endif
