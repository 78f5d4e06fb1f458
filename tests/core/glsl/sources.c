/* Shorthands for tests that call the compiler itself. */
#include "core/glsl/sources.h"

#include <stdio.h>

char *join_source(const SourcePart *parts)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    ck_assert_ptr_nonnull(out);
    for (const SourcePart *part = parts; part->text; part++) {
        for (int32_t repeat = 0; repeat == 0 || repeat < part->repeats; repeat++) {
            for (const char *next = part->text; *next; next++) {
                if (*next == '@' || *next == '$')
                    fprintf(out, "%d", repeat + (*next == '$'));
                else
                    fputc(*next, out);
            }
        }
    }
    fclose(out);
    return text;
}

/* The default allocator is the C library's, so a program can outlast its renderer. */
SpanProgram *try_source(const char *source, dip_error *error)
{
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    SpanProgram *program =
        dip_glsl_compile(renderer, source, &(dip_constant){.name = "given"}, 1, error);
    dip_renderer_destroy(renderer);
    return program;
}

SpanProgram *compile_source(const char *source)
{
    dip_error error = {0};
    SpanProgram *program = try_source(source, &error);
    ck_assert_msg(program, "%s", error.message);
    return program;
}
