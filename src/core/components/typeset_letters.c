/* From UTF-8 to letters, with their levels and the places where a line may end. */
#include "core/components/typesetter.h"

enum {
    REPLACEMENT_CHARACTER = 0xfffd,
    ZERO_WIDTH_SPACE = 0x200b
};

/* As Unicode recommends, a bad sequence takes as many bytes as could have begun a good one. Bitmap
 * fonts need this in builds that have no text library to do it. */
static uint32_t decode(const uint8_t **next, const uint8_t *end)
{
    uint32_t lead = *(*next)++;
    if (lead < 0x80)
        return lead;
    if (lead < 0xc2 || lead > 0xf4)
        return REPLACEMENT_CHARACTER;
    int following = 1 + (lead >= 0xe0) + (lead >= 0xf0);
    uint32_t code = lead & 0x3fU >> following;
    for (; following > 0; following--, ++*next) {
        if (*next == end || **next >> 6 != 2)
            return REPLACEMENT_CHARACTER;
        code = code << 6 | (**next & 0x3fU);
        uint32_t least = code << 6 * (following - 1);
        bool is_overlong = lead >= 0xe0 && least < (lead >= 0xf0 ? 0x10000U : 0x800U);
        if (is_overlong || least > 0x10ffff || least >> 11 == 0xd800 >> 11)
            return REPLACEMENT_CHARACTER;
    }
    return code;
}

/* Kana and Han characters, which are written without spaces. */
static bool is_ideograph(uint32_t code)
{
    return (code >= 0x3041 && code <= 0x9fff) || (code >= 0xf900 && code <= 0xfaff) ||
           (code >= 0x20000 && code <= 0x3ffff);
}

/* A bitmap font's rule, which needs no library and so is the same in every build. */
static bool may_break_between(uint32_t before, uint32_t after)
{
    if (before == ' ' || before == '\t' || before == ZERO_WIDTH_SPACE)
        return true;
    if (before == '-')
        return after >= 'A';
    bool is_wide_stop = before == 0x3001 || before == 0x3002 || before == 0xff0c;
    return is_ideograph(after) && (is_ideograph(before) || is_wide_stop);
}

bool dip_typeset_letters(Typesetter *typesetter, const char *text, size_t length)
{
    dip_renderer *renderer = typesetter->renderer;
    Letters *letters = &typesetter->letters;
    if (!ARRAY_RESERVE(renderer, letters->codes, length) ||
        !ARRAY_RESERVE(renderer, letters->levels, length) ||
        !ARRAY_RESERVE(renderer, letters->breaks, length))
        return false;
    uint32_t *codes = letters->codes.items;
    size_t count = 0;
    for (const uint8_t *next = (const uint8_t *)text, *end = next + length; next < end;)
        codes[count++] = decode(&next, end);
    for (size_t i = 0; i < count; i++) {
        letters->levels.items[i] = 0;
        letters->breaks.items[i] =
            (char)(i + 1 < count && may_break_between(codes[i], codes[i + 1]));
    }
    letters->codes.count = count;
    letters->right_to_left = false;
    return count == 0 || !typesetter->font->face || dip_letters_analyse(renderer, letters);
}
