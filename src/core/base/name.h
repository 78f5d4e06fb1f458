/* Short names, such as those of tags and constants, are kept by value so that they need no
 * allocation. */
#ifndef DIP_CORE_BASE_NAME_H
#define DIP_CORE_BASE_NAME_H

#include "core/base/error.h"

#include <diptych/material.h>

#include <string.h>

/* The text is padded with zeros. */
typedef struct Name {
    char text[DIP_MAX_NAME_LENGTH + 1];
} Name;

/* Copies a name, or reports that it is too long. `noun` says in that error what it names. */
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
