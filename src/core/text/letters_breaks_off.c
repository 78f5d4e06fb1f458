/* Stands in for libunibreak and libthai in a build without them. The simple rule for lines stays.
 */
#include "core/text/letters.h"

bool dip_letters_find_lines(dip_renderer *renderer, Letters *letters, const char *language)
{
    (void)renderer, (void)letters, (void)language;
    return true;
}

void dip_letters_part_thai(Letters *letters, uint8_t place)
{
    (void)letters, (void)place;
}

void dip_thai_dictionary_free(struct ThaiDictionary *dictionary)
{
    (void)dictionary;
}
