/* Starts the worker threads, and hands them jobs. */
#include "core/base/workers.h"

#include "core/base/memory.h"
#include "core/base/thread.h"

#include <stdatomic.h>

enum {
    /* The last task usually ends sooner than a sleeping thread could be woken. */
    YIELDS_BEFORE_SLEEP = 400
};

typedef struct Workers Workers;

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
    int32_t job_threads;
    uint64_t job; /* Counts the calls of dip_workers_run(). */
    bool open;    /* A worker that wakes after the job is closed stays out of it. */
    bool quitting;

    atomic_int busy; /* The workers that are in the job. Changed under the lock. */
    atomic_int next_task;

    int32_t threads; /* As many as were asked for. */
    bool has_started;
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
        if (!team->open || team->job == last_job || worker->number >= team->job_threads) {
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

bool dip_workers_create(dip_renderer *renderer)
{
    Workers *team = renderer->workers = dip_allocate(renderer, 1, sizeof *team);
    if (!team)
        return false;
    team->threads = 1;
    dip_lock_init(&team->lock);
    dip_condition_init(&team->posted);
    dip_condition_init(&team->finished);
    return true;
}

static void start(Workers *team)
{
    team->has_started = true;
    for (int32_t number = 1; number < team->threads; number++) {
        Worker *worker = &team->workers[team->worker_count];
        *worker = (Worker){.team = team, .number = number};
        if (!dip_thread_start(&worker->thread, work, worker))
            break;
        team->worker_count++;
    }
}

static void stop(Workers *team)
{
    dip_lock(&team->lock);
    team->quitting = true;
    dip_unlock(&team->lock);
    dip_condition_wake_all(&team->posted);
    while (team->worker_count > 0)
        dip_thread_join(&team->workers[--team->worker_count].thread);
    team->quitting = team->has_started = false;
}

void dip_workers_destroy(dip_renderer *renderer)
{
    Workers *team = renderer->workers;
    if (!team)
        return;
    stop(team);
    dip_condition_destroy(&team->finished);
    dip_condition_destroy(&team->posted);
    dip_lock_destroy(&team->lock);
    dip_free(renderer, team);
}

void dip_workers_set_threads(dip_renderer *renderer, int32_t threads)
{
    if (threads != renderer->workers->threads)
        stop(renderer->workers);
    renderer->workers->threads = threads;
}

int32_t dip_threads_for(const dip_renderer *renderer, uint64_t cost)
{
    return cost >= SMALLEST_SHARED_COST ? renderer->workers->threads : 1;
}

static void post_job(Workers *team, int32_t threads, int32_t count, Task task, void *context)
{
    dip_lock(&team->lock);
    team->task = task;
    team->context = context;
    team->count = count;
    team->job_threads = threads;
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

void dip_workers_run(const dip_renderer *renderer, int32_t threads, int32_t count, Task task,
                     void *context)
{
    if (threads < 2 || count < 2) {
        for (int32_t i = 0; i < count; i++)
            task(context, i, 0);
        return;
    }
    Workers *team = renderer->workers;
    if (!team->has_started)
        start(team);
    post_job(team, threads, count, task, context);
    take_tasks(team, 0);
    finish_job(team);
}
