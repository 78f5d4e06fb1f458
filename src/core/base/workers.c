/* Worker threads that share out numbered tasks. */
#include "core/base/workers.h"

#include "core/base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
    /* The last task usually ends sooner than a sleeping thread could be woken. */
    YIELDS_BEFORE_SLEEP = 400
};

typedef struct Worker {
    Workers *team;
    int32_t number;
    pthread_t thread;
} Worker;

struct Workers {
    pthread_mutex_t lock;
    pthread_cond_t posted, finished;

    /* Written under the lock, and not while anyone is busy. */
    Task task;
    void *context;
    int32_t count;
    uint64_t job; /* Counts the calls of dip_workers_run(). */
    bool open;    /* A worker that wakes after the job is closed stays out of it. */
    bool quitting;

    atomic_int busy; /* Changed under the lock. */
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

static void *work(void *argument)
{
    Worker *worker = argument;
    Workers *team = worker->team;
    uint64_t last_job = 0;
    pthread_mutex_lock(&team->lock);
    while (!team->quitting) {
        if (!team->open || team->job == last_job) {
            pthread_cond_wait(&team->posted, &team->lock);
            continue;
        }
        last_job = team->job;
        atomic_fetch_add(&team->busy, 1);
        pthread_mutex_unlock(&team->lock);
        take_tasks(team, worker->number);
        pthread_mutex_lock(&team->lock);
        if (atomic_fetch_sub(&team->busy, 1) == 1)
            pthread_cond_signal(&team->finished);
    }
    pthread_mutex_unlock(&team->lock);
    return NULL;
}

Workers *dip_workers_create(dip_renderer *renderer, int32_t threads)
{
    Workers *team = dip_allocate(renderer, 1, sizeof *team);
    if (!team)
        return NULL;
    pthread_mutex_init(&team->lock, NULL);
    pthread_cond_init(&team->posted, NULL);
    pthread_cond_init(&team->finished, NULL);
    for (int32_t number = 1; number < threads; number++) {
        Worker *worker = &team->workers[team->worker_count];
        *worker = (Worker){.team = team, .number = number};
        if (pthread_create(&worker->thread, NULL, work, worker) != 0)
            break;
        team->worker_count++;
    }
    return team;
}

void dip_workers_destroy(const dip_renderer *renderer, Workers *workers)
{
    if (!workers)
        return;
    pthread_mutex_lock(&workers->lock);
    workers->quitting = true;
    pthread_mutex_unlock(&workers->lock);
    pthread_cond_broadcast(&workers->posted);
    for (int32_t i = 0; i < workers->worker_count; i++)
        pthread_join(workers->workers[i].thread, NULL);
    pthread_cond_destroy(&workers->finished);
    pthread_cond_destroy(&workers->posted);
    pthread_mutex_destroy(&workers->lock);
    dip_free(renderer, workers);
}

static void post_job(Workers *team, int32_t count, Task task, void *context)
{
    pthread_mutex_lock(&team->lock);
    team->task = task;
    team->context = context;
    team->count = count;
    atomic_store(&team->next_task, 0);
    team->job++;
    team->open = true;
    pthread_mutex_unlock(&team->lock);
    pthread_cond_broadcast(&team->posted);
}

static void finish_job(Workers *team)
{
    for (int i = 0; i < YIELDS_BEFORE_SLEEP && atomic_load(&team->busy) > 0; i++)
        sched_yield();
    pthread_mutex_lock(&team->lock);
    team->open = false;
    while (atomic_load(&team->busy) > 0)
        pthread_cond_wait(&team->finished, &team->lock);
    pthread_mutex_unlock(&team->lock);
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

int32_t dip_processor_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (int32_t)count : 1;
}
