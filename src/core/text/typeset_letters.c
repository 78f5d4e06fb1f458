/* Decodes UTF-8 into letters, with their bidi levels and the places where a line may end. */
#include "core/base/strings.h"
#include "core/text/typesetter.h"

enum {
    ZERO_WIDTH_SPACE = 0x200b
};

/* Kana and Han characters, which are written without spaces. */
static bool is_ideograph(uint32_t code)
{
    return (code >= 0x3041 && code <= 0x9fff) || (code >= 0xf900 && code <= 0xfaff) ||
           (code >= 0x20000 && code <= 0x3ffff);
}

/* The line-break rule for bitmap fonts. It needs no library, and so is the same in every build. */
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
        codes[count++] = dip_text_decode(&next, end);
    for (size_t i = 0; i < count; i++) {
        letters->levels.items[i] = 0;
        letters->breaks.items[i] =
            (char)(i + 1 < count && may_break_between(codes[i], codes[i + 1]));
    }
    letters->codes.count = count;
    letters->right_to_left = false;
    return count == 0 || !typesetter->font->face || dip_letters_analyse(renderer, letters);
}
