/* What every fuzz target has. */
#include "fuzz/fuzz.h"

#include <iconv.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Check's own versions of these two report to a runner, and here there is none. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */

void _mark_point(const char *file, int line)
{
    (void)file, (void)line;
}

void _ck_assert_failed(const char *file, int line, const char *expr, const char *msg, ...)
{
    fprintf(stderr, "%s:%d: ", file, line);
    va_list arguments;
    va_start(arguments, msg);
    if (msg)
        vfprintf(stderr, msg, arguments);
    va_end(arguments);
    fprintf(stderr, "%s\n", msg ? "" : expr);
    abort();
}

/* NOLINTEND(bugprone-reserved-identifier) */

static bool is_utf8(dip_error error)
{
    static iconv_t converter;
    converter = converter ? converter : iconv_open("UTF-32", "UTF-8");
    uint32_t codes[sizeof error.message + 1];
    size_t left = strlen(error.message);
    iconv(converter, &(char *){error.message}, &left, &(char *){(char *)codes},
          &(size_t){sizeof codes});
    return left == 0;
}

void assert_explained(const dip_error *error)
{
    ck_assert_msg(error->code > DIP_OK && error->code <= DIP_ERROR_BACKEND && error->message[0],
                  "a failure has the code %d and the message \"%s\"", error->code, error->message);
    ck_assert_msg(is_utf8(*error), "this is not UTF-8: %s", error->message);
}

void assert_same_picture(Picture dirty, Picture full)
{
    size_t bytes = (size_t)full.size.width * (size_t)full.size.height * sizeof(Pixel);
    if (dirty.size.width != full.size.width || dirty.size.height != full.size.height ||
        memcmp(dirty.pixels, full.pixels, bytes) != 0) {
        Difference difference = picture_difference(&dirty, &full);
        ck_abort_msg("%zu pixels differ from a full redraw, such as (%d, %d)", difference.pixels,
                     difference.x, difference.y);
    }
    picture_free(&dirty);
    picture_free(&full);
}
