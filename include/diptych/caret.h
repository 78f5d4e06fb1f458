/** @file
 * What a text field needs: from points to offsets, from offsets to carets, and from ranges to
 * boxes.
 *
 * Each function takes the text and the style that it is drawn with, so it serves labels and the
 * canvas alike, and shares their layout. Points and boxes are relative to the text's position.
 * An offset counts bytes, and must be at the start of a character or at the end of the text. A
 * *grapheme* is what a reader takes for one character: a letter with its marks, a flag, a joined
 * emoji. A caret is never inside one, but may be inside a ligature. */
#ifndef DIPTYCH_CARET_H
#define DIPTYCH_CARET_H

#include "text.h"

DIP_BEGIN_DECLS

/** A place between two graphemes. Where directions meet, it goes with the side that is nested less
 * deeply, so no two offsets of a line share a place unless what lies between takes no room. */
typedef struct dip_caret {
    size_t offset;
    /** Where a line wraps, one offset ends it and starts the next. This chooses the first. */
    bool at_line_end;
    int32_t line; /**< From zero. */
    dip_box box;  /**< It has no width, and the height of the line. */
    DIP_RESERVED(4);
} dip_caret;

/** Steps through a text in the order of its bytes. */
typedef enum dip_text_step {
    DIP_NEXT_GRAPHEME = 0,
    DIP_PREVIOUS_GRAPHEME = 1,
    DIP_NEXT_WORD = 2,    /**< To the next end of a word. */
    DIP_PREVIOUS_WORD = 3 /**< To the previous start of a word. */
} dip_text_step;

/** Fills in a caret from its `offset` and `at_line_end`. An offset inside a grapheme goes back to
 * its start, and one in lines that are left out goes to the end of the last.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_text_caret(dip_renderer *renderer, const char *text,
                                  const dip_text_style *style, dip_caret *caret);

/** Gives the caret that is nearest to a point, on the nearest line.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_text_caret_at(dip_renderer *renderer, const char *text,
                                     const dip_text_style *style, dip_point point,
                                     dip_caret *caret);

/** Gives the boxes of the graphemes that start from `start` up to `end`: one for each line, or more
 * where directions mix. It writes at most `capacity`, and sets `*count` to how many there are.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_text_boxes(dip_renderer *renderer, const char *text,
                                  const dip_text_style *style, size_t start, size_t end,
                                  dip_box *boxes, size_t capacity, size_t *count);

/** Moves an offset by one step, or to that end of the text if there is no such step. Each ideograph
 * and each emoji counts as a word.
 * @fails ARGUMENT, MEMORY, LIMIT. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_text_move(dip_renderer *renderer, const char *text, dip_text_step step,
                                 size_t *offset);

DIP_END_DECLS
#endif
