/* Threads, locks, signals and the clock, which each system provides in its own way. */
#include "core/base/clock.h"
#include "core/base/signal.h"
#include "support/suite.h"

#include <math.h>
#include <stddef.h>

enum {
    THREADS = 4,
    ADDITIONS = 200,
    RALLIES = 50
};

#define MOMENT_SECONDS 0.02

typedef struct Counter {
    Lock lock;
    int value;
} Counter;

static void count(void *context)
{
    Counter *counter = context;
    for (int i = 0; i < ADDITIONS; i++) {
        dip_lock(&counter->lock);
        int before = counter->value;
        if (i % 50 == 0)
            dip_sleep(0.001); /* Lets another thread in, if the lock does not keep it out. */
        counter->value = before + 1;
        dip_unlock(&counter->lock);
    }
}

START_TEST(a_lock_admits_one_thread_at_a_time)
{
    Counter counter = {.value = 0};
    dip_lock_init(&counter.lock);
    Thread threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        ck_assert(dip_thread_start(&threads[i], count, &counter));
    for (int i = 0; i < THREADS; i++)
        dip_thread_join(&threads[i]);
    dip_lock_destroy(&counter.lock);
    ck_assert_int_eq(counter.value, THREADS * ADDITIONS);
}
END_TEST

typedef struct Rally {
    Signal served, returned;
    int returns;
} Rally;

static void return_each_serve(void *context)
{
    Rally *rally = context;
    for (int i = 0; i < RALLIES; i++) {
        dip_signal_wait(&rally->served, INFINITY);
        rally->returns++;
        dip_signal_raise(&rally->returned);
    }
}

START_TEST(an_endless_wait_ends_when_the_signal_is_raised_and_no_sooner)
{
    Rally rally = {.returns = 0};
    dip_signal_init(&rally.served);
    dip_signal_init(&rally.returned);
    Thread thread;
    ck_assert(dip_thread_start(&thread, return_each_serve, &rally));
    for (int i = 1; i <= RALLIES; i++) {
        dip_signal_raise(&rally.served);
        dip_signal_wait(&rally.returned, INFINITY);
        ck_assert_int_eq(rally.returns, i);
    }
    dip_thread_join(&thread);
    dip_signal_destroy(&rally.returned);
    dip_signal_destroy(&rally.served);
}
END_TEST

/* A slow machine can only make the wait longer. */
START_TEST(a_wait_that_nothing_ends_lasts_its_time)
{
    Signal signal;
    dip_signal_init(&signal);
    double until = dip_clock_seconds() + MOMENT_SECONDS;
    dip_signal_wait(&signal, MOMENT_SECONDS);
    ck_assert(dip_clock_seconds() >= until);
    dip_signal_destroy(&signal);
}
END_TEST

static void fill_the_stack(void *context)
{
    volatile char locals[THREAD_STACK_BYTES / 2];
    for (size_t at = sizeof locals; at > 0; at -= 1024)
        locals[at - 1] = 1;
    *(bool *)context = locals[1023] == 1;
}

START_TEST(a_thread_has_room_for_megabytes_of_locals)
{
    bool filled = false;
    Thread thread;
    ck_assert(dip_thread_start(&thread, fill_the_stack, &filled));
    dip_thread_join(&thread);
    ck_assert(filled);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_lock_admits_one_thread_at_a_time);
    tcase_add_test(tests, an_endless_wait_ends_when_the_signal_is_raised_and_no_sooner);
    tcase_add_test(tests, a_wait_that_nothing_ends_lasts_its_time);
    tcase_add_test(tests, a_thread_has_room_for_megabytes_of_locals);
}
