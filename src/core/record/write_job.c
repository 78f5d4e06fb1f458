/* Shares the tasks of a write job among forks of the writer, and keeps blocks of quads. */
#include "core/record/write_job.h"

#include "core/base/hash.h"
#include "core/base/workers.h"
#include "core/record/tracing.h"

#include <string.h>

/* One task's stretch of the record's quads, and what its fork made of the open object. */
typedef struct Stretch {
    size_t first, count;
    RenderObject object;
    bool failed;
} Stretch;

typedef struct Sharing {
    const WriteJob *job;
    const WriteTask *tasks;
    Stretch stretches[TASKS_AT_ONCE];
} Sharing;

/* Whether the batch is plain quads, which masks, their tracing and shaders have no part in. */
static bool is_plain(const WriteJob *job)
{
    const Writer *writer = job->writer;
    const Material *material = writer->material ? writer->material : job->batch_state->material;
    return !writer->clip && !job->batch_state->is_masked && !material->smooth_edges &&
           !material->shader;
}

/* Copies the open object's quads from `first` on into the cache, if there is room. */
static void keep_block(Writer *writer, uint64_t key, size_t first)
{
    dip_renderer *renderer = writer->renderer;
    const Quad *quads = &writer->record->quads.items[first];
    size_t count = writer->record->quads.count - first;
    size_t size = sizeof(QuadBlock) + count * sizeof(Quad);
    bool is_minified = false;
    for (size_t i = 0; i < count && writer->object->is_minified && !is_minified; i++)
        is_minified = quads[i].minified;
    /* An object's inputs reach only as far as its last quad that has any. */
    bool has_inputs = writer->record->inputs.count - writer->object->first_inputs >
                      first - writer->object->first_quad;
    if (is_minified || has_inputs || renderer->tracing->frames_without_baking > 0 ||
        dip_cache_find(&renderer->cache, key) ||
        !dip_cache_make_room(renderer, size, renderer->cache.budget / 4 * 3, false))
        return;
    QuadBlock *block = dip_cache_add(
        renderer, (CacheEntry){.key = key, .is_findable = true, .is_optional = true}, size);
    if (!block)
        return;
    block->most_general = writer->object->most_general;
    block->is_untinted = writer->object->is_untinted;
    block->count = (uint32_t)count;
    memcpy(block->quads, quads, count * sizeof(Quad));
    dip_cache_release(renderer, &block->entry);
}

static void end_task(Writer *writer, const WriteTask *task, size_t first_quad)
{
    if (task->key && !writer->failed)
        keep_block(writer, task->key, first_quad);
}

static void write_alone(const WriteJob *job, const WriteTask *task)
{
    if (!dip_writer_open(job->writer, job->batch_state, task->most_quads))
        return;
    size_t first_quad = job->writer->record->quads.count;
    job->write(job->writer, job->context, task->first, task->end);
    end_task(job->writer, task, first_quad);
}

static void write_fork(void *context, int32_t index, int32_t thread)
{
    (void)thread;
    Sharing *sharing = context;
    const WriteJob *job = sharing->job;
    Stretch *stretch = &sharing->stretches[index];
    Writer fork = *job->writer;
    FrameRecord record = *fork.record;
    RenderObject object = *fork.object;
    fork.is_fork = true;
    fork.record = &record;
    fork.object = &object;
    record.quads.count = stretch->first;
    job->write(&fork, job->context, sharing->tasks[index].first, sharing->tasks[index].end);
    *stretch = (Stretch){stretch->first, record.quads.count - stretch->first, object, fork.failed};
}

static size_t minification_of(const RenderObject *object, size_t quad)
{
    return object->first_minification + quad - object->first_quad;
}

/* Moves a stretch down to the end of the record. */
static void join_stretch(Writer *writer, const Stretch *stretch)
{
    FrameRecord *record = writer->record;
    size_t end = record->quads.count;
    if (stretch->first != end)
        memmove(writer_next_quad(writer), &record->quads.items[stretch->first],
                stretch->count * sizeof(Quad));
    if (stretch->object.is_minified) {
        size_t place = minification_of(writer->object, end);
        dip_array_zero_fill(record->minifications.items, &record->minifications.count, place,
                            sizeof(Minification));
        if (stretch->first != end)
            memmove(&record->minifications.items[place],
                    &record->minifications.items[minification_of(writer->object, stretch->first)],
                    stretch->count * sizeof(Minification));
        record->minifications.count = place + stretch->count;
    }
    writer_keep_quads(writer, stretch->count, stretch->object.most_general,
                      stretch->object.is_untinted ? PIXEL_WHITE : 0);
}

static void write_shared(const WriteJob *job, const WriteTask *tasks, int32_t count, size_t quads,
                         int32_t threads)
{
    Writer *writer = job->writer;
    FrameRecord *record = writer->record;
    if (!dip_writer_open(writer, job->batch_state, quads))
        return;
    Sharing sharing;
    sharing.job = job;
    sharing.tasks = tasks;
    size_t end = record->quads.count;
    for (int32_t i = 0; i < count; end += tasks[i++].most_quads)
        sharing.stretches[i].first = end;
    size_t minifications = record->minifications.count;
    writer->failed =
        writer->object->is_minified && !ARRAY_EXTEND(writer->renderer, record->minifications,
                                                     minification_of(writer->object, end));
    if (writer->failed)
        return;
    dip_workers_run(writer->renderer, threads, count, write_fork, &sharing);
    record->minifications.count = minifications;
    for (int32_t i = 0; i < count && !writer->failed; i++) {
        size_t first_quad = record->quads.count;
        if (sharing.stretches[i].failed) {
            write_alone(job, &tasks[i]);
        } else {
            join_stretch(writer, &sharing.stretches[i]);
            end_task(writer, &tasks[i], first_quad);
        }
    }
}

void dip_write_job_flush(WriteJob *job)
{
    const WriteTask *task = job->waiting;
    const WriteTask *end = task + job->count;
    job->count = 0;
    /* The first task makes the mip levels that the others are likely to want. */
    if (task < end && !job->has_written)
        write_alone(job, task++);
    job->has_written |= end > job->waiting;
    size_t quads = 0;
    for (const WriteTask *one = task; one < end; one++)
        quads += one->most_quads;
    int32_t threads = end - task > 1 && is_plain(job)
                          ? dip_threads_for(job->writer->renderer, quads * job->quad_cost)
                          : 1;
    if (threads > 1)
        write_shared(job, task, (int32_t)(end - task), quads, threads);
    for (; threads == 1 && task < end; task++)
        write_alone(job, task);
}

/* Returns whether the task has a block, which the record then refers to. */
static bool add_block(WriteJob *job, uint64_t key)
{
    Writer *writer = job->writer;
    FrameRecord *record = writer->record;
    dip_renderer *renderer = writer->renderer;
    writer->failed =
        writer->failed || !ARRAY_RESERVE(renderer, record->blocks, record->blocks.count + 1);
    QuadBlock *block = writer->failed ? NULL : dip_cache_find(&renderer->cache, key);
    if (!block)
        return false;
    dip_cache_retain(&renderer->cache, &block->entry);
    record->blocks.items[record->blocks.count++] = block;
    dip_write_job_flush(job);
    dip_writer_close(writer);
    if (dip_writer_open(writer, job->batch_state, 0)) {
        writer->object->block = block;
        writer->object->most_general = block->most_general;
        writer->object->is_untinted = block->is_untinted;
    }
    dip_writer_close(writer);
    return true;
}

void dip_write_job_add(WriteJob *job, WriteTask task)
{
    Writer *writer = job->writer;
    if (task.key && (!is_plain(job) || is_target(&job->batch_state->texture->state)))
        task.key = 0;
    if (task.key) {
        const Material *material = writer->material ? writer->material : job->batch_state->material;
        task.key = hash_word(hash_word(task.key, material->sampler), writer->multisampled);
        if (add_block(job, task.key))
            return;
        /* What changes in every frame, as under a moving camera, is never seen twice. */
        task.key = dip_sight(writer, task.key) ? task.key : 0;
    }
    job->waiting[job->count++] = task;
    if (job->count == TASKS_AT_ONCE)
        dip_write_job_flush(job);
}
