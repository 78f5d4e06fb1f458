/* The entry point of every test program. */
#include "support/suite.h"

#include <dlfcn.h>
#include <stdlib.h>

enum {
    TIMEOUT_SECONDS = 300
};

/* Mesa's driver is unloaded before LeakSanitizer looks, which makes what it still points to look
 * leaked. DIPTYCH_TEST_PIN names the driver, to keep it loaded instead. The same goes for Mesa's
 * half of EGL, which never frees a display. */
static void pin_gl_driver(void)
{
    const char *path = getenv("DIPTYCH_TEST_PIN");
    if (!path)
        return;
    dlopen(path, RTLD_NOW | RTLD_NODELETE);
    dlopen("libEGL_mesa.so.0", RTLD_NOW | RTLD_NODELETE);
}

int main(int argc, char **argv)
{
    pin_gl_driver();
    TCase *tests = tcase_create("tests");
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    add_tests(tests);
    Suite *suite = suite_create(argc > 0 ? argv[0] : "diptych");
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
