/* What every test program has: one Check suite, which support/main.c runs. */
#ifndef DIP_TESTS_SUPPORT_SUITE_H
#define DIP_TESTS_SUPPORT_SUITE_H

#include <check.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Adds a test that runs once for each element of an array: it gets the index as `_i`. */
#define ADD_FOR_EACH(tests, test, array)                                                           \
    tcase_add_loop_test(tests, test, 0, (int)(sizeof(array) / sizeof *(array)))

#define ASSERT_CONTAINS(text, part)                                                                \
    ck_assert_msg(strstr(text, part), "\"%s\" is not in: %s", part, text)

/* Each test_*.c defines this, and adds its tests to the case that it is given. */
void add_tests(TCase *tests);

/* A program that has run on desktop GL runs again on ES, and may then skip what uses no GL. */
static inline bool is_rerun_for_es(void)
{
    return getenv("DIPTYCH_TEST_RERUN") != NULL;
}

/* A program runs again under ThreadSanitizer, ten times slower, and may then skip what cannot
 * race. */
static inline bool is_rerun_for_races(void)
{
    return getenv("DIPTYCH_TEST_RACES") != NULL;
}

/* A quick run takes one in this many of a long test's rounds. A rerun on ES is always quick. */
static inline int test_thinning(void)
{
    return getenv("DIPTYCH_TEST_THOROUGH") && !is_rerun_for_es() ? 1 : 3;
}

/* Returns how many rounds of a seeded test to run. */
static inline int rounds_of(int all)
{
    return (all + test_thinning() - 1) / test_thinning();
}

#endif
