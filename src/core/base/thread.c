/* Threads, locks and condition variables, on POSIX. */
#include "core/base/thread.h"

#include <sched.h>
#include <time.h>
#include <unistd.h>

/* Where a wait cannot go by the monotonic clock, setting the date can shorten or lengthen one. */
#ifdef __APPLE__
#define WAIT_CLOCK CLOCK_REALTIME
#else
#define WAIT_CLOCK CLOCK_MONOTONIC
#define CHOOSES_CLOCK
#endif

static void *enter(void *argument)
{
    const Thread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

bool dip_thread_start(Thread *thread, void (*run)(void *context), void *context)
{
    *thread = (Thread){.run = run, .context = context};
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    size_t stack_bytes = 0;
    pthread_attr_getstacksize(&attributes, &stack_bytes);
    if (stack_bytes < THREAD_STACK_BYTES)
        pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    bool started = pthread_create(&thread->handle, &attributes, enter, thread) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

void dip_thread_join(Thread *thread)
{
    pthread_join(thread->handle, NULL);
}

void dip_thread_yield(void)
{
    sched_yield();
}

int32_t dip_processor_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (int32_t)count : 1;
}

void dip_lock_init(Lock *lock)
{
    pthread_mutex_init(lock, NULL);
}

void dip_lock_destroy(Lock *lock)
{
    pthread_mutex_destroy(lock);
}

void dip_lock(Lock *lock)
{
    pthread_mutex_lock(lock);
}

void dip_unlock(Lock *lock)
{
    pthread_mutex_unlock(lock);
}

void dip_condition_init(Condition *condition)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
#ifdef CHOOSES_CLOCK
    pthread_condattr_setclock(&attributes, WAIT_CLOCK);
#endif
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

void dip_condition_destroy(Condition *condition)
{
    pthread_cond_destroy(condition);
}

void dip_condition_wake_one(Condition *condition)
{
    pthread_cond_signal(condition);
}

void dip_condition_wake_all(Condition *condition)
{
    pthread_cond_broadcast(condition);
}

void dip_condition_wait(Condition *condition, Lock *lock)
{
    pthread_cond_wait(condition, lock);
}

void dip_condition_wait_for(Condition *condition, Lock *lock, double seconds)
{
    struct timespec until;
    clock_gettime(WAIT_CLOCK, &until);
    seconds += (double)until.tv_nsec * 1e-9;
    until.tv_sec += (time_t)seconds;
    until.tv_nsec = (long)((seconds - (double)(time_t)seconds) * 1e9);
    pthread_cond_timedwait(condition, lock, &until);
}
