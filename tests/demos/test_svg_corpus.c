/* Cases of resvg's test suite, against their pictures. Each is svg/AREA/FEATURE/NAME.svg. */
#include "run.h"
#include "support/scratch.h"

#include <glob.h>
#include <stdio.h>
#include <unistd.h>

enum {
    EXIT_SKIPPED = 77,
    LEVELS = 48, /* A pixel that is further off than this, once premultiplied, is a miss. */
    PIXELS_TO_A_MISS = 500, /* A case with more misses fails. */
    PASSING_PERCENT = 97,
    STRIDE_ON_GL = 16 /* Starting a GL context is slow, so it gets one case in this many. */
};

static bool matches(const Run *first, const Run *second)
{
    if (!first->pixels || first->width != second->width || first->height != second->height)
        return false;
    ptrdiff_t pixels = (ptrdiff_t)first->width * first->height;
    ptrdiff_t misses = 0;
    for (ptrdiff_t i = 0; i < pixels; i++) {
        const uint8_t *a = &first->pixels[4 * i];
        const uint8_t *b = &second->pixels[4 * i];
        int missed = abs(a[3] - b[3]) > LEVELS;
        for (int channel = 0; channel < 3; channel++)
            missed |= abs(a[channel] * a[3] - b[channel] * b[3]) > LEVELS * 255;
        misses += missed;
    }
    return misses * PIXELS_TO_A_MISS <= pixels;
}

static bool passes(const char *backend, const char *path)
{
    char text[1024];
    snprintf(text, sizeof text, "%s --width 500", path);
    Run run = run_viewer(backend, text);
    snprintf(text, sizeof text, "%.*s.png", (int)(strlen(path) - strlen(".svg")), path);
    Run expected = run_of_picture(text);
    bool is_same = matches(&run, &expected);
    run_free(&run);
    run_free(&expected);
    return is_same;
}

START_TEST(nearly_every_case_matches_its_picture)
{
    glob_t found;
    ck_assert_int_eq(glob(CORPUS "svg/*/*/*.svg", 0, NULL, &found), 0);
    size_t passed = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        if (!passes("bitmap", path)) {
            printf("differs: %s\n", path);
            continue;
        }
        passed++;
        if (TESTS_HAVE_GL && i % STRIDE_ON_GL == 0)
            ck_assert_msg(passes("gpu", path), "%s differs only on GL", path);
    }
    printf("%zu of %zu match\n", passed, found.gl_pathc);
    ck_assert_uint_ge(100 * passed, PASSING_PERCENT * found.gl_pathc);
    globfree(&found);
}
END_TEST

void add_tests(TCase *tests)
{
    if (access(CORPUS "svg", F_OK) != 0) {
        puts("Skipped: there is no " CORPUS "svg (the CMake variable DIPTYCH_CORPUS moves it)");
        exit(EXIT_SKIPPED);
    }
    use_scratch_folder(tests);
    tcase_add_test(tests, nearly_every_case_matches_its_picture);
}
