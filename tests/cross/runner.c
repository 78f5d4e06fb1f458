/* Runs one suite, and prints a line for each test: PROGRAM SUITE [TEST TO LEAVE OUT]
 * The build defines SUITES as X(name) for each. */
#include "check.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#define X(name) void add_##name(TCase *tests);
SUITES
#undef X

struct TCase {
    const char *left_out;
    void (*set_up)(void);
    void (*tear_down)(void);
};

static jmp_buf escape;

void check_fail(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    printf("failed: %s:%d: ", file, line);
    vprintf(format, arguments);
    putchar('\n');
    va_end(arguments);
    longjmp(escape, 1);
}

void tcase_add_checked_fixture(TCase *tests, void (*set_up)(void), void (*tear_down)(void))
{
    tests->set_up = set_up;
    tests->tear_down = tear_down;
}

static void run_one(const TCase *tests, void (*test)(int), const char *name, int index)
{
    if (setjmp(escape) != 0)
        return;
    if (tests->set_up)
        tests->set_up();
    test(index);
    if (tests->tear_down)
        tests->tear_down();
    printf("passed: %s %d\n", name, index);
}

void check_run(TCase *tests, void (*test)(int), const char *name, int first, int end)
{
    for (int i = first; i < end && strcmp(name, tests->left_out) != 0; i++)
        run_one(tests, test, name, i);
}

int main(int argc, char **argv)
{
#define X(name) {#name, add_##name},
    static const struct {
        const char *name;
        void (*add)(TCase *tests);
    } suites[] = {SUITES};
    for (size_t i = 0; argc > 1 && i < sizeof suites / sizeof *suites; i++) {
        if (strcmp(argv[1], suites[i].name) == 0)
            suites[i].add(&(TCase){.left_out = argc > 2 ? argv[2] : ""});
    }
    puts("finished");
    return 0;
}
