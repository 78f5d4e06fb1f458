/* Formats errors and log messages, and hands them to the logger. */
#include "core/base/error.h"

#include "core/base/strings.h"

#include <stdarg.h>
#include <stdio.h>

const dip_error *dip_last_error(const dip_renderer *renderer)
{
    static const dip_error no_renderer = {DIP_ERROR_ARGUMENT, "the renderer is NULL"};
    return renderer ? &renderer->error : &no_renderer;
}

static void write_log(const dip_renderer *renderer, dip_log_level level, const char *message)
{
    static const char *const prefixes[] = {"", "warning: ", "error: "};
    if (renderer->logger.write)
        renderer->logger.write(level, message, renderer->logger.user);
    else
        fprintf(stderr, "diptych: %s%s\n", prefixes[level], message);
}

/* The error is returned by value, so that the arguments may quote the error that it replaces. */
static dip_error format_error(dip_result code, const char *format, va_list arguments)
{
    dip_error error = {.code = code};
    vsnprintf(error.message, sizeof error.message, format, arguments);
    dip_text_mend(error.message); /* The message may quote any bytes, or cut a character in two. */
    return error;
}

dip_result dip_error_set(dip_error *error, dip_result code, const char *format, ...)
{
    if (!error)
        return code;
    va_list arguments;
    va_start(arguments, format);
    *error = format_error(code, format, arguments);
    va_end(arguments);
    return code;
}

dip_result dip_fail(dip_renderer *renderer, dip_result code, const char *format, ...)
{
    if (!renderer)
        return DIP_ERROR_ARGUMENT;
    va_list arguments;
    va_start(arguments, format);
    renderer->error = format_error(code, format, arguments);
    va_end(arguments);
    if (!renderer->holds_back_errors)
        write_log(renderer, DIP_LOG_ERROR, renderer->error.message);
    return code;
}

void dip_log(dip_renderer *renderer, dip_log_level level, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    dip_error note = format_error(DIP_OK, format, arguments);
    va_end(arguments);
    write_log(renderer, level, note.message);
}
