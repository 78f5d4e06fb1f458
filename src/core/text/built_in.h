/* The built-in font: a monoline sans that needs no file and no library.
 *
 * A glyph is a set of centre lines, to be stroked with round caps and round joins. The drawings
 * allow for strokes from 0.04 em to 0.14 em wide. For a width other than the regular one, add the
 * difference to each advance and move the glyph right by half of it. All lengths are font units. */
#ifndef DIP_CORE_TEXT_BUILT_IN_H
#define DIP_CORE_TEXT_BUILT_IN_H

#include "core/vector/path.h"

/* The ascent and the descent hold every glyph at the widest stroke, and their sum is the line
 * height. The x-height is that of the regular stroke's outer edge. */
enum {
    BUILT_IN_EM = 192,
    BUILT_IN_ASCENT = 196,
    BUILT_IN_DESCENT = 48,
    BUILT_IN_X_HEIGHT = 108
};

/* The width of the regular stroke, which is one pixel at a size of 12. */
#define BUILT_IN_STROKE 16.0F

/* Glyph ids are below this count. Id 0 is the missing glyph, which has an advance and no strokes.
 * The functions below treat any id out of range as 0. */
uint32_t dip_built_in_glyph_count(void);

/* Returns the glyph of a Unicode code point, or 0 if the font lacks it. */
uint32_t dip_built_in_glyph(uint32_t code);

/* Returns the character that the font has for a letter with a combining mark, or 0. */
uint32_t dip_built_in_compose(uint32_t code, uint32_t mark_code);

float dip_built_in_advance(uint32_t id);

/* Returns what to add to the first glyph's advance when the second is on its right. */
float dip_built_in_kerning(uint32_t first_id, uint32_t second_id);

/* Appends a glyph's centre lines. The origin is at the pen and y points down. The outer edge of a
 * regular stroke sits on the baseline, y = 0. Returns false only if memory ran out. */
bool dip_built_in_trace(dip_renderer *renderer, uint32_t id, PathBuilder *builder);

#endif
