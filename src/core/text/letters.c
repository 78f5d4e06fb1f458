/* Decodes UTF-8 into letters, and finds their graphemes and words by Unicode's annex 29. */
#include "core/text/letters.h"

#include "core/base/strings.h"

enum {
    FIRST_SYLLABLE = 0xac00,
    SYLLABLE_ENDINGS = 28 /* Of each so many Hangul syllables, the first ends in its vowel. */
};

void dip_letters_free(const dip_renderer *renderer, Letters *letters)
{
    dip_free(renderer, letters->codes.items);
    dip_free(renderer, letters->levels.items);
    dip_free(renderer, letters->details.items);
    dip_free(renderer, letters->scratch.items);
    dip_thai_dictionary_free(letters->thai);
}

static void end_letters(Letters *letters, size_t offset)
{
    letters->details.items[letters->codes.count] = (Letter){(uint32_t)offset, 0, STARTS_GRAPHEME};
}

bool dip_letters_start(dip_renderer *renderer, Letters *letters, size_t length)
{
    letters->codes.count = 0;
    letters->base_level = 0;
    if (!ARRAY_RESERVE(renderer, letters->codes, length) ||
        !ARRAY_RESERVE(renderer, letters->levels, length) ||
        !ARRAY_RESERVE(renderer, letters->details, length + 1))
        return false;
    end_letters(letters, 0);
    return true;
}

static void add_letter(Letters *letters, uint32_t code, size_t offset, Properties properties)
{
    size_t index = letters->codes.count++;
    letters->codes.items[index] = code;
    letters->levels.items[index] = 0;
    letters->details.items[index] = (Letter){(uint32_t)offset, properties, 0};
}

void dip_letters_decode(Letters *letters, const char *text, size_t start, size_t end)
{
    const uint8_t *bytes = (const uint8_t *)text;
    for (const uint8_t *next = bytes + start; next < bytes + end;) {
        size_t offset = (size_t)(next - bytes);
        uint32_t code = *next < 0x80 ? *next++ : dip_text_decode(&next, bytes + end);
        add_letter(letters, code, offset, dip_character_properties(code));
    }
    end_letters(letters, end);
}

/* As a control, it is a grapheme by itself. */
void dip_letters_substitute(Letters *letters, uint32_t code, size_t start, size_t end)
{
    add_letter(letters, code, start, GRAPHEME_CONTROL);
    end_letters(letters, end);
}

/* What the rules need to know of the grapheme so far. */
typedef struct Grapheme {
    GraphemeClass base; /* The last character that is no mark or joiner. */
    GraphemeClass last;
    bool has_linker, is_half_flag, ends_in_vowel;
} Grapheme;

static bool is_control(GraphemeClass class)
{
    return class >= GRAPHEME_CR && class <= GRAPHEME_CONTROL;
}

static bool is_extension(GraphemeClass class)
{
    return class >= GRAPHEME_EXTEND && class <= GRAPHEME_JOINER;
}

static bool goes_on(const Grapheme *grapheme, GraphemeClass next)
{
    GraphemeClass last = grapheme->last;
    if (is_control(last) || is_control(next))
        return last == GRAPHEME_CR && next == GRAPHEME_LF;
    if (is_extension(next) || next == GRAPHEME_SPACING_MARK || last == GRAPHEME_PREPEND)
        return true;
    switch (next) {
    case GRAPHEME_LEADING_JAMO:
    case GRAPHEME_SYLLABLE:
        return last == GRAPHEME_LEADING_JAMO;
    case GRAPHEME_VOWEL_JAMO:
        return last == GRAPHEME_LEADING_JAMO || grapheme->ends_in_vowel;
    case GRAPHEME_TRAILING_JAMO:
        return last >= GRAPHEME_VOWEL_JAMO && last <= GRAPHEME_SYLLABLE;
    case GRAPHEME_PICTOGRAPH:
        return last == GRAPHEME_JOINER && grapheme->base == GRAPHEME_PICTOGRAPH;
    case GRAPHEME_CONSONANT:
        return grapheme->has_linker && grapheme->base == GRAPHEME_CONSONANT;
    case GRAPHEME_REGIONAL:
        return grapheme->is_half_flag;
    default:
        return false;
    }
}

static void take_in(Grapheme *grapheme, uint32_t code, GraphemeClass class)
{
    *grapheme = (Grapheme){
        .base = is_extension(class) ? grapheme->base : class,
        .last = class,
        .has_linker = class == GRAPHEME_LINKER || (is_extension(class) && grapheme->has_linker),
        .is_half_flag = class == GRAPHEME_REGIONAL && !grapheme->is_half_flag,
        .ends_in_vowel =
            class == GRAPHEME_VOWEL_JAMO ||
            (class == GRAPHEME_SYLLABLE && (code - FIRST_SYLLABLE) % SYLLABLE_ENDINGS == 0)};
}

/* Kana, Han characters, emoji and images, which are written without spaces. */
static bool stands_alone(uint32_t code)
{
    return (code >= 0x3041 && code <= 0x9fff) || (code >= 0xf900 && code <= 0xfaff) ||
           code == OBJECT_REPLACEMENT || (code >= 0x1f000 && code <= 0x3ffff);
}

/* The arguments are the first characters of two graphemes. */
static bool may_break_between(uint32_t before, uint32_t after)
{
    if (is_breaking_space(before) || before == ZERO_WIDTH_SPACE || before == SOFT_HYPHEN)
        return true;
    if (before == '-')
        return after >= 'A';
    bool is_wide_stop = before == 0x3001 || before == 0x3002 || before == 0xff0c;
    return stands_alone(after) && (stands_alone(before) || is_wide_stop);
}

void dip_letters_segment(Letters *letters)
{
    Grapheme grapheme = {.last = GRAPHEME_CONTROL};
    uint32_t before = 0;
    for (size_t i = 0; i < letters->codes.count; i++) {
        Letter *letter = &letters->details.items[i];
        uint32_t code = letters->codes.items[i];
        GraphemeClass class = grapheme_class(letter->properties);
        if (!goes_on(&grapheme, class)) {
            letter->place =
                STARTS_GRAPHEME | (may_break_between(before, code) ? MAY_START_LINE : 0);
            before = code;
        }
        take_in(&grapheme, code, class);
    }
}

static bool is_alphanumeric(WordClass class)
{
    return class == WORD_LETTER || class == WORD_DIGIT;
}

/* Punctuation within a word, as in "can't" and "48.2", takes the class of its neighbours. */
static WordClass class_in_context(WordClass before, WordClass own, WordClass after)
{
    if (own < WORD_BETWEEN_LETTERS)
        return own;
    bool joins = before == after && is_alphanumeric(before) &&
                 own != (before == WORD_LETTER ? WORD_BETWEEN_DIGITS : WORD_BETWEEN_LETTERS);
    return joins ? before : WORD_NONE;
}

void dip_letters_find_words(Letters *letters)
{
    Letter *details = letters->details.items;
    size_t count = letters->codes.count;
    WordClass before = WORD_NONE;
    for (size_t i = 0, next = 0; i < count; i = next) {
        next = next_grapheme(letters, i);
        if (details[i].properties & IS_IGNORABLE && letters->codes.items[i] != ZERO_WIDTH_SPACE)
            continue;
        WordClass own = class_in_context(before, word_class(details[i].properties),
                                         word_class(details[next].properties));
        if (!(own == before && own != WORD_SINGLE) &&
            !(is_alphanumeric(own) && is_alphanumeric(before)))
            details[i].place |=
                (own != WORD_NONE ? STARTS_WORD : 0) | (before != WORD_NONE ? ENDS_WORD : 0);
        before = own;
    }
    details[count].place |= before != WORD_NONE ? ENDS_WORD : 0;
    dip_letters_part_thai(letters, STARTS_WORD | ENDS_WORD);
}
