/* Threads, locks and condition variables: the system's own, under one set of names. C11's are
 * missing from macOS and MinGW. */
#ifndef DIP_CORE_BASE_THREAD_H
#define DIP_CORE_BASE_THREAD_H

#include <stdbool.h>
#include <stdint.h>

#ifdef _WIN32
/* Windows's types are each one pointer. These spare other files the macros of <windows.h>. */
typedef struct Lock {
    void *state;
} Lock;
typedef struct Condition {
    void *state;
} Condition;
typedef void *ThreadHandle;
#else
#include <pthread.h>
typedef pthread_mutex_t Lock;
typedef pthread_cond_t Condition;
typedef pthread_t ThreadHandle;
#endif

/* A thread may run the program's callbacks, which expect a main thread's stack. By default macOS
 * gives it 512 KiB, and musl 128 KiB. */
#define THREAD_STACK_BYTES (8U << 20)

typedef struct Thread {
    ThreadHandle handle;
    void (*run)(void *context);
    void *context;
} Thread;

/* Returns false if the system will not start it. Otherwise `thread` must not move until joined. */
bool dip_thread_start(Thread *thread, void (*run)(void *context), void *context);
void dip_thread_join(Thread *thread);
void dip_thread_yield(void);

int32_t dip_processor_count(void);

/* A thread must not take a lock that it holds. */
void dip_lock_init(Lock *lock);
void dip_lock_destroy(Lock *lock);
void dip_lock(Lock *lock);
void dip_unlock(Lock *lock);

void dip_condition_init(Condition *condition);
void dip_condition_destroy(Condition *condition);
void dip_condition_wake_one(Condition *condition);
void dip_condition_wake_all(Condition *condition);

/* Either wait may return for no reason. `seconds` is from zero to a million. */
void dip_condition_wait(Condition *condition, Lock *lock);
void dip_condition_wait_for(Condition *condition, Lock *lock, double seconds);

#endif
