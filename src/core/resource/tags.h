/* Tags are the names by which a draw selects materials. Each name is turned into a bit once, so
 * that testing a predicate takes a few instructions. */
#ifndef DIP_CORE_RESOURCE_TAGS_H
#define DIP_CORE_RESOURCE_TAGS_H

#include "core/base/memory.h"
#include "core/base/name.h"

#include <diptych/material.h>

typedef struct TagSet {
    uint64_t bits[DIP_MAX_TAG_NAMES / 64];
} TagSet;

/* A name's index is its bit. */
typedef ARRAY(Name) TagNames;

/* Reads names with white space between them; NULL is none. On failure no name is added. */
bool dip_tags_parse(dip_renderer *renderer, const char *caller, TagNames *names, const char *text,
                    TagSet *tags);

static inline bool tags_include(const TagSet *tags, const TagSet *wanted)
{
    uint64_t missing = 0;
    for (size_t i = 0; i < COUNT_OF(tags->bits); i++)
        missing |= wanted->bits[i] & ~tags->bits[i];
    return missing == 0;
}

static inline bool tags_equal(const TagSet *a, const TagSet *b)
{
    return tags_include(a, b) && tags_include(b, a);
}

static inline bool tags_are_empty(const TagSet *tags)
{
    return tags_include(&(TagSet){0}, tags);
}

#endif
