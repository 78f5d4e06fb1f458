/* Shorthands for tests that call the compiler itself. */
#ifndef DIP_TESTS_CORE_GLSL_SOURCES_H
#define DIP_TESTS_CORE_GLSL_SOURCES_H

#include "core/glsl/program.h"
#include "support/rig.h"

#define SHADE_HEAD "vec4 shade(vec4 color, vec2 position) {"
#define SHADE(statements) SHADE_HEAD statements "}"

/* A part of a long source. In its text, @ is the number of the repeat, and $ is the next number. */
typedef struct SourcePart {
    const char *text;
    int32_t repeats; /* Zero means once. */
} SourcePart;

#define ONCE(text)                                                                                 \
    {                                                                                              \
        text, 0                                                                                    \
    }
#define TAIL ONCE(" return color; }")

/* Joins the parts before the first that has no text. free() frees the result. */
char *join_source(const SourcePart *parts);

/* These compile with one constant, the vec4 `given`. free() frees a program. */
SpanProgram *try_source(const char *source, dip_error *error);
SpanProgram *compile_source(const char *source);

#endif
