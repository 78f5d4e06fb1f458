/* Failures and the log. A failure is reported once, where its cause is known, as the renderer's
 * last error. The functions above that only pass on false, NULL or the code. */
#ifndef DIP_CORE_BASE_ERROR_H
#define DIP_CORE_BASE_ERROR_H

#include "core/base/renderer.h"

#include <stdio.h>

/* With MinGW, plain `printf` means Microsoft's formats, but the build asks for C99's. */
#ifdef __MINGW_PRINTF_FORMAT
#define PRINTF_DIALECT __MINGW_PRINTF_FORMAT
#else
#define PRINTF_DIALECT printf
#endif
#define PRINTF_LIKE(index) __attribute__((format(PRINTF_DIALECT, index, (index) + 1)))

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
