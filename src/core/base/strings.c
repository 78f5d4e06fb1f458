/* Trims, compares and parses text without the locale. */
#include "core/base/strings.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum {
    EXACT_DIGITS = 15, /* A double holds any whole number of so many. */
    LONGEST_NUMBER = 64,
    LARGEST_EXPONENT = 9999,
    REPLACEMENT_CHARACTER = 0xfffd
};

/* A space can become U+00A0 when it is copied from a web page. */
static bool is_no_break_space(const char *bytes)
{
    return memcmp(bytes, "\xc2\xa0", 2) == 0;
}

Text dip_text_between(const char *start, const char *end)
{
    while (start < end) {
        if (strchr(BLANKS, *start))
            start++;
        else if (end - start >= 2 && is_no_break_space(start))
            start += 2;
        else if (strchr(BLANKS, end[-1]))
            end--;
        else if (end - start >= 2 && is_no_break_space(end - 2))
            end -= 2;
        else
            break;
    }
    return (Text){start, (size_t)(end - start)};
}

Text dip_text(const char *string)
{
    return dip_text_between(string, string + strlen(string));
}

static int fold(char character)
{
    if (character == '_')
        return '-';
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

bool dip_text_is(Text text, const char *word)
{
    if (strlen(word) != text.length)
        return false;
    for (size_t i = 0; i < text.length; i++)
        if (fold(text.start[i]) != fold(word[i]))
            return false;
    return true;
}

/* The decimal point is all that strtod() takes from the locale, so it is given none: 1.25 becomes
 * 125e-2. */
/* The digits and the power of ten are both exact, so their quotient is what strtod() would give. */
static double short_decimal(const char *digits, size_t whole, size_t decimals)
{
    double value = 0;
    double divisor = 1;
    for (size_t i = 0; i < whole + decimals; i++) {
        value = value * 10 + (digits[i + (i >= whole)] - '0');
        divisor *= i >= whole ? 10 : 1;
    }
    return value / divisor;
}

bool dip_text_to_number(Text text, double *number)
{
    if (text.length > LONGEST_NUMBER)
        return false;
    size_t sign = text.start[0] == '+' || text.start[0] == '-';
    size_t whole = strspn(text.start + sign, DIGITS);
    const char *point = text.start + sign + whole;
    const char *fraction = *point == '.' ? point + 1 : point;
    size_t decimals = strspn(fraction, DIGITS);
    const char *end = fraction + decimals;

    long exponent = 0;
    if (*end == 'e' || *end == 'E') {
        char *after = NULL;
        exponent = strtol(end + 1, &after, 10);
        end = after > end + 1 ? after : end;
    }
    if (whole + decimals == 0 || end != text.start + text.length || exponent > LARGEST_EXPONENT ||
        exponent < -LARGEST_EXPONENT)
        return false;

    if (whole + decimals <= EXACT_DIGITS && exponent == 0) {
        *number =
            short_decimal(text.start + sign, whole, decimals) * (text.start[0] == '-' ? -1 : 1);
        return true;
    }
    char plain[2 * LONGEST_NUMBER];
    snprintf(plain, sizeof plain, "%.*s%.*se%ld", (int)(sign + whole), text.start, (int)decimals,
             fraction, exponent - (long)decimals);
    *number = strtod(plain, NULL);
    return isfinite(*number);
}

uint32_t dip_text_decode(const uint8_t **next, const uint8_t *end)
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

void dip_text_mend(char *string)
{
    const uint8_t *end = (const uint8_t *)string + strlen(string);
    for (const uint8_t *next = (const uint8_t *)string; next < end;) {
        bool is_bad = dip_text_decode(&next, end) == REPLACEMENT_CHARACTER;
        size_t length = (size_t)((const char *)next - string);
        if (is_bad && strncmp(string, "\xef\xbf\xbd", 3) != 0)
            memset(string, '?', length);
        string += length;
    }
}

void dip_phrase_add(Phrase *phrase, const char *first, const char *second)
{
    size_t used = strlen(phrase->text);
    snprintf(phrase->text + used, sizeof phrase->text - used, "%s%s", first, second);
}
