/* Starts the worker threads, and hands them jobs. */
#include "core/base/workers.h"

#include "core/base/memory.h"
#include "core/base/thread.h"

#include <stdatomic.h>

enum {
    /* The last task usually ends sooner than a sleeping thread could be woken. */
    YIELDS_BEFORE_SLEEP = 400
};

typedef struct Worker {
    Workers *team;
    int32_t number;
    Thread thread;
} Worker;

struct Workers {
    Lock lock;
    Condition posted, finished;

    /* These are written under the lock, and never while a worker is busy. */
    Task task;
    void *context;
    int32_t count;
    uint64_t job; /* Counts the calls of dip_workers_run(). */
    bool open;    /* A worker that wakes after the job is closed stays out of it. */
    bool quitting;

    atomic_int busy; /* The workers that are in the job. Changed under the lock. */
    atomic_int next_task;

    int32_t worker_count;
    Worker workers[DIP_MAX_THREADS];
};

static void take_tasks(Workers *team, int32_t thread)
{
    for (int32_t task = atomic_fetch_add(&team->next_task, 1); task < team->count;
         task = atomic_fetch_add(&team->next_task, 1))
        team->task(team->context, task, thread);
}

static void work(void *argument)
{
    Worker *worker = argument;
    Workers *team = worker->team;
    uint64_t last_job = 0;
    dip_lock(&team->lock);
    while (!team->quitting) {
        if (!team->open || team->job == last_job) {
            dip_condition_wait(&team->posted, &team->lock);
            continue;
        }
        last_job = team->job;
        atomic_fetch_add(&team->busy, 1);
        dip_unlock(&team->lock);
        take_tasks(team, worker->number);
        dip_lock(&team->lock);
        if (atomic_fetch_sub(&team->busy, 1) == 1)
            dip_condition_wake_one(&team->finished);
    }
    dip_unlock(&team->lock);
}

Workers *dip_workers_create(dip_renderer *renderer, int32_t threads)
{
    Workers *team = dip_allocate(renderer, 1, sizeof *team);
    if (!team)
        return NULL;
    dip_lock_init(&team->lock);
    dip_condition_init(&team->posted);
    dip_condition_init(&team->finished);
    for (int32_t number = 1; number < threads; number++) {
        Worker *worker = &team->workers[team->worker_count];
        *worker = (Worker){.team = team, .number = number};
        if (!dip_thread_start(&worker->thread, work, worker))
            break;
        team->worker_count++;
    }
    return team;
}

void dip_workers_destroy(const dip_renderer *renderer, Workers *workers)
{
    if (!workers)
        return;
    dip_lock(&workers->lock);
    workers->quitting = true;
    dip_unlock(&workers->lock);
    dip_condition_wake_all(&workers->posted);
    for (int32_t i = 0; i < workers->worker_count; i++)
        dip_thread_join(&workers->workers[i].thread);
    dip_condition_destroy(&workers->finished);
    dip_condition_destroy(&workers->posted);
    dip_lock_destroy(&workers->lock);
    dip_free(renderer, workers);
}

static void post_job(Workers *team, int32_t count, Task task, void *context)
{
    dip_lock(&team->lock);
    team->task = task;
    team->context = context;
    team->count = count;
    atomic_store(&team->next_task, 0);
    team->job++;
    team->open = true;
    dip_unlock(&team->lock);
    dip_condition_wake_all(&team->posted);
}

static void finish_job(Workers *team)
{
    for (int i = 0; i < YIELDS_BEFORE_SLEEP && atomic_load(&team->busy) > 0; i++)
        dip_thread_yield();
    dip_lock(&team->lock);
    team->open = false;
    while (atomic_load(&team->busy) > 0)
        dip_condition_wait(&team->finished, &team->lock);
    dip_unlock(&team->lock);
}

void dip_workers_run(Workers *workers, int32_t count, Task task, void *context)
{
    if (!workers || workers->worker_count == 0 || count < 2) {
        for (int32_t i = 0; i < count; i++)
            task(context, i, 0);
        return;
    }
    post_job(workers, count, task, context);
    take_tasks(workers, 0);
    finish_job(workers);
}
