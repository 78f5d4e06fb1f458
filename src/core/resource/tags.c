/* Turns tag names into bits. */
#include "core/resource/tags.h"

#include "core/base/compiler.h"
#include "core/base/error.h"
#include "core/base/strings.h"

#include <string.h>

static bool add_tag(dip_renderer *renderer, const char *caller, TagNames *names, const char *word,
                    size_t length, TagSet *tags)
{
    Name name;
    if (!dip_name_copy(renderer, caller, "tag", word, length, &name))
        return false;
    if (strchr(name.text, ',')) {
        dip_fail(renderer, DIP_ERROR_ARGUMENT,
                 "%s: the tag \"%s\" has a comma; put spaces between tags", caller, name.text);
        return false;
    }
    size_t index = 0;
    while (index < names->count && strcmp(names->items[index].text, name.text) != 0)
        index++;
    if (index == DIP_MAX_TAG_NAMES) {
        dip_fail(renderer, DIP_ERROR_LIMIT,
                 "%s: cannot add the tag \"%s\": the limit is %d different names", caller,
                 name.text, DIP_MAX_TAG_NAMES);
        return false;
    }
    if (index == names->count) {
        if (!ARRAY_RESERVE(renderer, *names, index + 1))
            return false;
        names->items[names->count++] = name;
    }
    tags->bits[index / 64] |= UINT64_C(1) << index % 64;
    return true;
}

static bool add_tags(dip_renderer *renderer, const char *caller, TagNames *names, const char *text,
                     TagSet *tags)
{
    for (text += strspn(text, BLANKS); *text; text += strspn(text, BLANKS)) {
        size_t length = strcspn(text, BLANKS);
        if (!add_tag(renderer, caller, names, text, length, tags))
            return false;
        text += length;
    }
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(tags->bits); i++)
        count += count_bits(tags->bits[i]);
    if (count > DIP_MAX_TAGS)
        dip_fail(renderer, DIP_ERROR_LIMIT, "%s: %d tags were given; the limit is %d", caller,
                 count, DIP_MAX_TAGS);
    return count <= DIP_MAX_TAGS;
}

bool dip_tags_parse(dip_renderer *renderer, const char *caller, TagNames *names, const char *text,
                    TagSet *tags)
{
    *tags = (TagSet){0};
    size_t known = names->count;
    if (!text || add_tags(renderer, caller, names, text, tags))
        return true;
    names->count = known;
    return false;
}
