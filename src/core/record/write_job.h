/* A write job adds many quads to one batch, on all of the renderer's threads.
 *
 * Its owner cuts the items into tasks. Each task is written by a *fork*: a copy of the writer that
 * has a stretch of the record's quads to itself, and changes nothing that is shared. The stretches
 * are then closed up. A fork that would have to allocate fails quietly, and its task is written
 * again by the writer itself. So the record is the same with any number of threads.
 *
 * On GL, a task whose quads come out the same in every frame is kept in the cache as a block. The
 * record then only refers to it, and the backend leaves it on the GPU. */
#ifndef DIP_CORE_RECORD_WRITE_JOB_H
#define DIP_CORE_RECORD_WRITE_JOB_H

#include "core/record/writer.h"

enum {
    TASKS_AT_ONCE = 32
};

/* Adds the items from `first` up to `end` to the open object, which has room for them. It may only
 * add stamps and quads, and should stop once the writer has failed. */
typedef void (*WriteItems)(Writer *writer, const void *context, size_t first, size_t end);

typedef struct WriteTask {
    size_t first, end;
    size_t most_quads;
    uint64_t key; /* Zero, or a hash of all that the quads depend on, bar the batch state. */
} WriteTask;

typedef struct WriteJob {
    Writer *writer;
    const BatchState *batch_state;
    WriteItems write;
    const void *context;
    uint64_t quad_cost; /* In the unit of dip_threads_for(). */
    bool has_written;
    int32_t count;
    WriteTask waiting[TASKS_AT_ONCE];
} WriteJob;

static inline void write_job_start(WriteJob *job, Writer *writer, const BatchState *batch_state,
                                   WriteItems write, const void *context, uint64_t quad_cost)
{
    job->writer = writer;
    job->batch_state = batch_state;
    job->write = write;
    job->context = context;
    job->quad_cost = quad_cost;
    job->has_written = false;
    job->count = 0;
}

/* Whether a task's key is of any use. */
static inline bool writer_keeps_blocks(const Writer *writer)
{
    return writer->backend == DIP_BACKEND_GPU && writer->purpose == PURPOSE_RENDER;
}

/* Tasks are written in the order in which they are added. A failure is left in the writer. */
void dip_write_job_add(WriteJob *job, WriteTask task);
/* Writes the tasks that are still waiting. */
void dip_write_job_flush(WriteJob *job);

#endif
