/* Reads words, numbers and UTF-8 from settings and files, the same way in every locale. */
#ifndef DIP_CORE_BASE_STRINGS_H
#define DIP_CORE_BASE_STRINGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BLANKS " \t\r\n"

/* Part of a NUL-terminated string. */
typedef struct Text {
    const char *start;
    size_t length;
} Text;

/* Returns the characters from `start` up to `end`, less the blanks around them. */
Text dip_text_between(const char *start, const char *end);
Text dip_text(const char *string);

/* Compares text with a word. Letter case does not matter, and `-` and `_` are the same. */
bool dip_text_is(Text text, const char *word);

/* Reads a finite decimal number, such as 2, -0.5 or 1e-3. */
bool dip_text_to_number(Text text, double *number);

/* Takes one character of UTF-8, or gives U+FFFD. As Unicode recommends, a bad sequence takes as
 * many bytes as could have begun a good one. */
uint32_t dip_text_decode(const uint8_t **next, const uint8_t *end);

/* Turns each byte that is not part of good UTF-8 into a question mark. */
void dip_text_mend(char *string);

/* A sentence or a list, built piece by piece. What does not fit is dropped. */
typedef struct Phrase {
    char text[400];
} Phrase;

void dip_phrase_add(Phrase *phrase, const char *first, const char *second);

#endif
