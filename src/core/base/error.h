/* Reporting failures, and the log. */
#ifndef DIP_CORE_BASE_ERROR_H
#define DIP_CORE_BASE_ERROR_H

#include "core/base/renderer.h"

#ifdef __GNUC__
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

/* Fills in an error, if there is one to fill, and returns `code`. */
PRINTF_LIKE(3) dip_result dip_error_set(dip_error *error, dip_result code, const char *format, ...);

/* Makes a failure the renderer's last error, logs it and returns `code`. Whoever finds the cause
 * calls this, once; callers further up only pass the code on. The renderer may be NULL. */
PRINTF_LIKE(3)
dip_result dip_fail(dip_renderer *renderer, dip_result code, const char *format, ...);

PRINTF_LIKE(3) void dip_log(dip_renderer *renderer, dip_log_level level, const char *format, ...);

/* The code to return after a helper has reported a failure as false or NULL. */
static inline dip_result dip_failure(const dip_renderer *renderer)
{
    return renderer ? renderer->error.code : DIP_ERROR_ARGUMENT;
}

#endif
