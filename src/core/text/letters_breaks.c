/* Finds where lines may start with libunibreak, and the words of Thai with libthai. */
#include "core/text/letters.h"

#include <linebreak.h>
#include <thai/thbrk.h>

enum {
    FIRST_THAI = 0xe01,
    LAST_THAI = 0xe4e,
    FIRST_THAI_IN_TIS_620 = 0xa1,
    MOST_THAI = 512, /* The most letters that libthai is given at once, to bound its time. */
    IDEOGRAPH = 0x4e00,
    COMBINING_MARK = 0x301
};

/* libunibreak 1.1 knows nothing of emoji, and aborts on U+FFFF and on the halves of a flag. It is
 * given characters that break alike instead. */
static uint32_t stand_in(uint32_t code, Letter letter)
{
    if (!(letter.place & STARTS_GRAPHEME))
        return COMBINING_MARK;
    if (letter.properties & IS_EMOJI || code == OBJECT_REPLACEMENT)
        return IDEOGRAPH;
    return code == 0xffff ? 'a' : code;
}

bool dip_letters_find_lines(dip_renderer *renderer, Letters *letters, const char *language)
{
    size_t count = letters->codes.count;
    if (!ARRAY_RESERVE(renderer, letters->scratch, count + count / sizeof(uint32_t) + 1))
        return false;
    Letter *details = letters->details.items;
    uint32_t *stand_ins = letters->scratch.items;
    char *breaks = (char *)&stand_ins[count];
    for (size_t i = 0; i < count; i++)
        stand_ins[i] = stand_in(letters->codes.items[i], details[i]);
    set_linebreaks_utf32(stand_ins, count, language, breaks);
    for (size_t i = 1; i < count; i++) {
        bool is_allowed =
            breaks[i - 1] == LINEBREAK_ALLOWBREAK || breaks[i - 1] == LINEBREAK_MUSTBREAK;
        if (details[i].place & STARTS_GRAPHEME)
            details[i].place = STARTS_GRAPHEME | (is_allowed ? MAY_START_LINE : 0);
    }
    dip_letters_part_thai(letters, MAY_START_LINE);
    return true;
}

static bool is_thai(uint32_t code)
{
    return code >= FIRST_THAI && code <= LAST_THAI;
}

/* Parts the Thai letters from `first` on, and returns where to go on from. */
static size_t part_thai(Letters *letters, size_t first, uint8_t place)
{
    thchar_t encoded[MOST_THAI + 1];
    int breaks[MOST_THAI];
    size_t length = 0;
    const uint32_t *codes = &letters->codes.items[first];
    for (; length < MOST_THAI && first + length < letters->codes.count && is_thai(codes[length]);
         length++)
        encoded[length] = (thchar_t)(codes[length] - FIRST_THAI + FIRST_THAI_IN_TIS_620);
    encoded[length] = 0;
    int count = th_brk_find_breaks((ThBrk *)letters->thai, encoded, breaks, MOST_THAI);
    /* The last words before a cut may be wrong, so the next part starts before them. */
    bool is_cut = length == MOST_THAI && count > 2 && breaks[count - 3] > 0;
    count -= is_cut ? 2 : 0;
    for (int i = 0; i < count; i++) {
        Letter *letter = &letters->details.items[first + (size_t)breaks[i]];
        if ((size_t)breaks[i] < length && letter->place & STARTS_GRAPHEME)
            letter->place |= place;
    }
    return first + (is_cut ? (size_t)breaks[count - 1] : length);
}

void dip_letters_part_thai(Letters *letters, uint8_t place)
{
    for (size_t i = 0; i < letters->codes.count;) {
        if (!is_thai(letters->codes.items[i])) {
            i++;
            continue;
        }
        if (!letters->thai)
            letters->thai = (struct ThaiDictionary *)th_brk_new(NULL);
        if (!letters->thai)
            return;
        i = part_thai(letters, i, place);
    }
}

void dip_thai_dictionary_free(struct ThaiDictionary *dictionary)
{
    if (dictionary)
        th_brk_delete((ThBrk *)dictionary);
}
