/* Short names, kept by value. */
#ifndef DIP_CORE_BASE_NAME_H
#define DIP_CORE_BASE_NAME_H

#include "core/base/error.h"

#include <diptych/material.h>

#include <string.h>

/* It is padded with zeros. */
typedef struct Name {
    char text[DIP_MAX_NAME_LENGTH + 1];
} Name;

/* `noun` says in an error what it names. */
static inline bool dip_name_copy(dip_renderer *renderer, const char *caller, const char *noun,
                                 const char *text, size_t length, Name *name)
{
    if (length > DIP_MAX_NAME_LENGTH) {
        dip_fail(renderer, DIP_ERROR_LIMIT, "%s: the %s \"%.20s...\" is longer than %d bytes",
                 caller, noun, text, DIP_MAX_NAME_LENGTH);
        return false;
    }
    *name = (Name){0};
    memcpy(name->text, text, length);
    return true;
}

#endif
