/* What every test program has: one Check suite, which support/main.c runs. */
#ifndef DIP_TESTS_SUPPORT_SUITE_H
#define DIP_TESTS_SUPPORT_SUITE_H

#include <check.h>
#include <stdbool.h>
#include <stdlib.h>

/* Each test_*.c defines this, and adds its tests to the case that it is given. */
void add_tests(TCase *tests);

/* A program that has run on desktop GL runs again on ES, and may then skip what uses no GL. */
static inline bool is_rerun_for_es(void)
{
    return getenv("DIPTYCH_TEST_RERUN") != NULL;
}

#endif
