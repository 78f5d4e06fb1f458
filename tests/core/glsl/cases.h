/* Pieces of GLSL with the values that they must give, which a backend draws as pixels. */
#ifndef DIP_TESTS_CORE_GLSL_CASES_H
#define DIP_TESTS_CORE_GLSL_CASES_H

#include "support/rig.h"

/* Any part can use the float `F` and the int `I`, which are both one. */
typedef struct GlslCase {
    const char *result; /* A scalar or a vector, or a mat2. */
    double expected[4];
    const char *statements; /* These two may be NULL. */
    const char *globals;    /* Their names must differ from those of every other case. */
} GlslCase;

#define CASE(result, statements, globals, ...)                                                     \
    {                                                                                              \
        result, {__VA_ARGS__}, statements, globals                                                 \
    }
#define GIVES(result, ...) CASE(result, NULL, NULL, __VA_ARGS__)
#define AFTER(statements, result, ...) CASE(result, statements, NULL, __VA_ARGS__)
#define WITH(globals, result, ...) CASE(result, NULL, globals, __VA_ARGS__)

/* Fails unless each result is within `tolerance` times the larger of one and its size.
 *
 * The bitmap backend runs each case three times, with `F` and `I` as literals, as constants of the
 * material and as functions of the pixel, since a different part of it then works out the result.
 * GL runs the cases too, which shows that they are valid and that their values are right. */
void check_cases(dip_backend backend, const GlslCase *cases, size_t count, double tolerance);

#endif
