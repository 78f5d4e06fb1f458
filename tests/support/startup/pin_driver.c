/* DIPTYCH_TEST_PIN names Mesa's driver, to keep it loaded from the start. The process of each test
 * is then spared loading it. Nor is it unloaded before LeakSanitizer looks, which would make what
 * it still points to look leaked. The same goes for Mesa's half of EGL, which never frees a
 * display. */
#include <dlfcn.h>
#include <stdlib.h>

__attribute__((constructor)) static void pin_gl_driver(void)
{
    const char *path = getenv("DIPTYCH_TEST_PIN");
    if (!path)
        return;
    dlopen(path, RTLD_NOW | RTLD_NODELETE);
    dlopen("libEGL_mesa.so.0", RTLD_NOW | RTLD_NODELETE);
}
