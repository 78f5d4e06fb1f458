/* What the tests of settings share. */
#ifndef DIP_TESTS_PRESENT_CONFIG_SETTINGS_H
#define DIP_TESTS_PRESENT_CONFIG_SETTINGS_H

#include "core/base/memory.h"
#include "present/config/config.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

#define ASSERT_SAME(actual, expected, field)                                                       \
    ck_assert_msg((actual)->field == (expected)->field, #field " is %g, not %g",                   \
                  (double)(actual)->field, (double)(expected)->field)

static inline void assert_config(const dip_config *actual, const dip_config *expected)
{
    ASSERT_SAME(actual, expected, backend);
    ASSERT_SAME(actual, expected, gl_api);
    ASSERT_SAME(actual, expected, window.width);
    ASSERT_SAME(actual, expected, window.height);
    ASSERT_SAME(actual, expected, logical.width);
    ASSERT_SAME(actual, expected, logical.height);
    ASSERT_SAME(actual, expected, render_scale);
    ASSERT_SAME(actual, expected, filter);
    ASSERT_SAME(actual, expected, fit);
    ASSERT_SAME(actual, expected, fps);
    ASSERT_SAME(actual, expected, msaa);
    ASSERT_SAME(actual, expected, threads);
    ASSERT_SAME(actual, expected, simd);
    ASSERT_SAME(actual, expected, cache_kib);
    ASSERT_SAME(actual, expected, no_vsync);
    ASSERT_SAME(actual, expected, full_redraw);
    ASSERT_SAME(actual, expected, show_dirty);
    ASSERT_SAME(actual, expected, on_demand);
    ASSERT_SAME(actual, expected, loop);
    ASSERT_SAME(actual, expected, headless);
    ASSERT_SAME(actual, expected, stats);
    ASSERT_SAME(actual, expected, frames);
    ck_assert_str_eq(actual->screenshot, expected->screenshot);
}

/* Keeps the variables of whoever runs the tests out of them. */
static inline void unset_variables(void)
{
    extern char **environ;
    for (char **entry = environ; *entry;) {
        if (strncmp(*entry, "DIPTYCH_", strlen("DIPTYCH_")) != 0) {
            entry++;
            continue;
        }
        char *name = strndup(*entry, strcspn(*entry, "="));
        unsetenv(name);
        free(name);
        entry = environ;
    }
}

#endif
