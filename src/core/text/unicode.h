/* The properties of characters that text needs in every build, whatever libraries it has. The
 * numbers here are also in tools/unicode-table, which makes the table. */
#ifndef DIP_CORE_TEXT_UNICODE_H
#define DIP_CORE_TEXT_UNICODE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    NO_BREAK_SPACE = 0xa0,
    SOFT_HYPHEN = 0xad,
    ZERO_WIDTH_SPACE = 0x200b,
    ZERO_WIDTH_NON_JOINER = 0x200c,
    NARROW_NO_BREAK_SPACE = 0x202f,
    IDEOGRAPHIC_SPACE = 0x3000,
    OBJECT_REPLACEMENT = 0xfffc /* It stands for an image. */
};

/* The classes of Unicode's annex 29, with the linkers and consonants of Indic conjuncts. */
typedef enum GraphemeClass {
    GRAPHEME_OTHER,
    GRAPHEME_CR,
    GRAPHEME_LF,
    GRAPHEME_CONTROL,
    GRAPHEME_EXTEND,
    GRAPHEME_LINKER,
    GRAPHEME_JOINER,
    GRAPHEME_SPACING_MARK,
    GRAPHEME_REGIONAL,
    GRAPHEME_PREPEND,
    GRAPHEME_LEADING_JAMO,
    GRAPHEME_VOWEL_JAMO,
    GRAPHEME_TRAILING_JAMO,
    GRAPHEME_SYLLABLE,
    GRAPHEME_PICTOGRAPH,
    GRAPHEME_CONSONANT
} GraphemeClass;

typedef enum WordClass {
    WORD_NONE,
    WORD_LETTER,
    WORD_DIGIT,
    WORD_HIRAGANA,
    WORD_KATAKANA,
    WORD_SINGLE, /* An ideograph or an emoji, which is a word by itself. */
    WORD_BETWEEN_LETTERS,
    WORD_BETWEEN_DIGITS,
    WORD_BETWEEN_EITHER
} WordClass;

/* Four bits of GraphemeClass, four of WordClass, and these. */
typedef uint16_t Properties;

enum {
    IS_IGNORABLE = 1 << 8, /* It is not drawn: a joiner, a mark of direction and the like. */
    IS_EMOJI = 1 << 9      /* It is shown as an emoji unless a selector says otherwise. */
};

Properties dip_character_properties(uint32_t code);

static inline GraphemeClass grapheme_class(Properties properties)
{
    return (GraphemeClass)(properties & 15);
}

static inline WordClass word_class(Properties properties)
{
    return (WordClass)(properties >> 4 & 15);
}

/* The spaces after which a line may end, and which may then hang past its edge. */
static inline bool is_breaking_space(uint32_t code)
{
    return code == ' ' || code == '\t' || code == 0x1680 ||
           (code >= 0x2000 && code <= 0x200a && code != 0x2007) || code == 0x205f ||
           code == IDEOGRAPHIC_SPACE;
}

static inline bool is_space(uint32_t code)
{
    return is_breaking_space(code) || code == NO_BREAK_SPACE || code == 0x2007 ||
           code == NARROW_NO_BREAK_SPACE;
}

#endif
