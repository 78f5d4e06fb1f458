/* Looks up the properties of a character. */
#include "core/text/unicode.h"

#include "core/base/memory.h"

/* Each range is its first code point, shifted up by PROPERTY_BITS, and its properties. */
#include "core/text/unicode_table.inc"

enum {
    PROPERTY_BITS = 11
};

Properties dip_character_properties(uint32_t code)
{
    if (code < COUNT_OF(ascii_properties))
        return ascii_properties[code];
    size_t first = 0;
    for (size_t end = COUNT_OF(property_ranges); end - first > 1;) {
        size_t middle = first + (end - first) / 2;
        if (property_ranges[middle] >> PROPERTY_BITS <= code)
            first = middle;
        else
            end = middle;
    }
    return (Properties)(property_ranges[first] & ((1U << PROPERTY_BITS) - 1));
}
