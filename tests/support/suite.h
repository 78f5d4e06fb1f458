/* What every test program has: one Check suite, which support/main.c runs. */
#ifndef DIP_TESTS_SUPPORT_SUITE_H
#define DIP_TESTS_SUPPORT_SUITE_H

#include <check.h>

/* Each test_*.c defines this, and adds its tests to the case that it is given. */
void add_tests(TCase *tests);

#endif
