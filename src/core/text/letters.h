/* Letters are the decoded characters of a stretch of text, with what Unicode's rules say of each:
 * where graphemes and words start, where a line may, and which way it reads. */
#ifndef DIP_CORE_TEXT_LETTERS_H
#define DIP_CORE_TEXT_LETTERS_H

#include "core/base/memory.h"
#include "core/text/unicode.h"

#include <diptych/text.h>

/* What is true of the place before a letter. */
enum {
    STARTS_GRAPHEME = 1,
    MAY_START_LINE = 2,
    STARTS_WORD = 4,
    ENDS_WORD = 8
};

typedef struct Letter {
    uint32_t offset; /* In bytes. */
    Properties properties;
    uint8_t place;
} Letter;

/* Zeroed, it is empty. Each of the first three arrays has an item for each character, and
 * `details` has one more, for the end. */
typedef struct Letters {
    ARRAY(uint32_t) codes;
    ARRAY(int8_t) levels; /* Bidi embedding levels. Odd ones read right to left. */
    ARRAY(Letter) details;
    int8_t base_level;
    ARRAY(uint32_t) scratch;
    struct ThaiDictionary *thai; /* NULL until it is needed. */
} Letters;

void dip_letters_free(const dip_renderer *renderer, Letters *letters);

/* Empties the letters, and makes room for a text of this many bytes. */
bool dip_letters_start(dip_renderer *renderer, Letters *letters, size_t length);
/* Appends the characters of a text's bytes from `start` up to `end`. */
void dip_letters_decode(Letters *letters, const char *text, size_t start, size_t end);
/* Appends one character in place of those bytes. */
void dip_letters_substitute(Letters *letters, uint32_t code, size_t start, size_t end);

/* Finds the graphemes. It also finds where lines may start, by a simple rule that needs no library
 * and so is the same in every build. */
void dip_letters_segment(Letters *letters);
/* Finds the words of letters that have been segmented. */
void dip_letters_find_words(Letters *letters);

/* These three do nothing in a build that lacks their libraries. The first replaces the simple rule
 * for lines with Unicode's, and the second adds `place` between the words of Thai. */
bool dip_letters_find_lines(dip_renderer *renderer, Letters *letters, const char *language);
void dip_letters_part_thai(Letters *letters, uint8_t place);
void dip_thai_dictionary_free(struct ThaiDictionary *dictionary);

static inline size_t next_grapheme(const Letters *letters, size_t letter)
{
    do
        letter++;
    while (!(letters->details.items[letter].place & STARTS_GRAPHEME));
    return letter;
}

#endif
