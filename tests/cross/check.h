/* As much of Check as the suites of a cross build use, since the library is built for this machine.
 */
#ifndef DIP_TESTS_CROSS_CHECK_H
#define DIP_TESTS_CROSS_CHECK_H

#include "core/base/error.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

typedef struct TCase TCase;

void check_run(TCase *tests, void (*test)(int), const char *name, int first, int end);
void tcase_add_checked_fixture(TCase *tests, void (*set_up)(void), void (*tear_down)(void));
PRINTF_LIKE(3) _Noreturn void check_fail(const char *file, int line, const char *format, ...);

#define START_TEST(name) static void name(int _i __attribute__((unused)))
#define END_TEST
#define tcase_add_loop_test(tests, test, first, end) check_run(tests, test, #test, first, end)
#define tcase_add_test(tests, test) check_run(tests, test, #test, 0, 1)

#define ck_abort_msg(...) check_fail(__FILE__, __LINE__, __VA_ARGS__)
#define ck_assert_msg(holds, ...) ((holds) ? (void)0 : ck_abort_msg(__VA_ARGS__))
#define ck_assert(holds) ck_assert_msg(holds, "%s", #holds)
#define ck_assert_int_eq(a, b) ck_assert((intmax_t)(a) == (intmax_t)(b))
#define ck_assert_int_ne(a, b) ck_assert((intmax_t)(a) != (intmax_t)(b))
#define ck_assert_int_lt(a, b) ck_assert((intmax_t)(a) < (intmax_t)(b))
#define ck_assert_int_le(a, b) ck_assert((intmax_t)(a) <= (intmax_t)(b))
#define ck_assert_int_gt(a, b) ck_assert_int_lt(b, a)
#define ck_assert_int_ge(a, b) ck_assert_int_le(b, a)
#define ck_assert_uint_eq(a, b) ck_assert((uintmax_t)(a) == (uintmax_t)(b))
#define ck_assert_uint_lt(a, b) ck_assert((uintmax_t)(a) < (uintmax_t)(b))
#define ck_assert_uint_le(a, b) ck_assert((uintmax_t)(a) <= (uintmax_t)(b))
#define ck_assert_uint_gt(a, b) ck_assert_uint_lt(b, a)
#define ck_assert_float_eq(a, b) ck_assert((float)(a) == (float)(b))
#define ck_assert_float_lt(a, b) ck_assert((float)(a) < (float)(b))
#define ck_assert_double_eq(a, b) ck_assert((double)(a) == (double)(b))
#define ck_assert_double_lt(a, b) ck_assert((double)(a) < (double)(b))
#define ck_assert_double_eq_tol(a, b, tolerance) ck_assert(fabs((a) - (b)) < (tolerance))
#define ck_assert_ptr_eq(a, b) ck_assert((const void *)(a) == (const void *)(b))
#define ck_assert_ptr_null(pointer) ck_assert((pointer) == NULL)
#define ck_assert_ptr_nonnull(pointer) ck_assert((pointer) != NULL)
#define ck_assert_str_eq(a, b) ck_assert(strcmp(a, b) == 0)
#define ck_assert_mem_eq(a, b, size) ck_assert(memcmp(a, b, size) == 0)

#endif
