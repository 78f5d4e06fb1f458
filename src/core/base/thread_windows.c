/* Threads, locks and condition variables, on Windows. */
#include "core/base/thread.h"

#include <assert.h>
#include <math.h>
#include <process.h>
#include <windows.h>

static_assert(sizeof(Lock) == sizeof(SRWLOCK), "a Lock holds an SRWLOCK");
static_assert(sizeof(Condition) == sizeof(CONDITION_VARIABLE), "a Condition holds Windows's");

static unsigned __stdcall enter(void *argument)
{
    const Thread *thread = argument;
    thread->run(thread->context);
    return 0;
}

bool dip_thread_start(Thread *thread, void (*run)(void *context), void *context)
{
    *thread = (Thread){.run = run, .context = context};
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the C library returns a handle. */
    thread->handle = (HANDLE)_beginthreadex(NULL, THREAD_STACK_BYTES, enter, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle != NULL;
}

void dip_thread_join(Thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void dip_thread_yield(void)
{
    SwitchToThread();
}

int32_t dip_processor_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int32_t)system.dwNumberOfProcessors;
}

void dip_lock_init(Lock *lock)
{
    InitializeSRWLock((SRWLOCK *)lock);
}

void dip_lock_destroy(Lock *lock)
{
    (void)lock;
}

void dip_lock(Lock *lock)
{
    AcquireSRWLockExclusive((SRWLOCK *)lock);
}

void dip_unlock(Lock *lock)
{
    ReleaseSRWLockExclusive((SRWLOCK *)lock);
}

void dip_condition_init(Condition *condition)
{
    InitializeConditionVariable((CONDITION_VARIABLE *)condition);
}

void dip_condition_destroy(Condition *condition)
{
    (void)condition;
}

void dip_condition_wake_one(Condition *condition)
{
    WakeConditionVariable((CONDITION_VARIABLE *)condition);
}

void dip_condition_wake_all(Condition *condition)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

void dip_condition_wait(Condition *condition, Lock *lock)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)lock, INFINITE, 0);
}

void dip_condition_wait_for(Condition *condition, Lock *lock, double seconds)
{
    double milliseconds = ceil(seconds * 1e3);
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)lock, (DWORD)milliseconds,
                              0);
}
