/** @file
 * Text: labels, which are nodes, text on the canvas, and measuring. All three lay it out alike.
 *
 * Text is UTF-8. A line ends at a line feed, a carriage return or both. A bad byte shows as U+FFFD,
 * and a character that no font has shows as a hollow box. Outline glyphs use their material as
 * shapes do, and stay sharp under any camera. Bitmap glyphs are drawn as sprites are. */
#ifndef DIPTYCH_TEXT_H
#define DIPTYCH_TEXT_H

#include "font.h"
#include "node.h"

#define DIP_MAX_TEXT_BYTES 1048576
/** The largest size of text, and the widest outline. */
#define DIP_MAX_TEXT_SIZE 16384

DIP_BEGIN_DECLS

typedef enum dip_align {
    DIP_ALIGN_START = 0, /**< Left, or right for a paragraph that reads right to left. */
    DIP_ALIGN_LEFT = 1,
    DIP_ALIGN_CENTER = 2,
    DIP_ALIGN_RIGHT = 3
} dip_align;

typedef struct dip_text_style {
    dip_font font; /**< Required. */
    float size;    /**< The size of the em, in units. Default: a bitmap font's own, else 16. */
    const dip_color *color; /**< Default: white. */

    /** The width of the box that the lines wrap and align in. A word that is too long for it is
     * broken. Default: the width of the longest line, with no wrapping. */
    float width;
    dip_align align;
    float line_spacing; /**< A factor of the font's own line height. Default 1. */
    int32_t max_lines;  /**< Later lines are left out. Default: no limit. */
    /** If lines are left out, the last line is filled up and ends with an ellipsis. */
    bool ellipsis;
    dip_vec2 pivot; /**< The point of the box that is put at the position, as fractions. */

    float outline_width;
    dip_color outline_color;
    dip_vec2 shadow_offset;
    dip_color shadow_color; /**< A zero colour means no shadow. */

    /** How many glyphs are drawn, in reading order, each where it will finally be. A space, a
     * ligature, or a letter with its marks counts as one. Default: all. */
    const int32_t *revealed;
    DIP_RESERVED(8);
} dip_text_style;

typedef struct dip_text_metrics {
    dip_box box;    /**< The box of the lines, relative to the position. */
    dip_box bounds; /**< Holds all that is drawn, with outline and shadow. */
    float widest;   /**< The longest line's width, less any spaces at its end. */
    float baseline; /**< The distance from the top of `box` to the first line's baseline. */
    float line_height;
    int32_t line_count;
    int32_t glyph_count; /**< What `revealed` must reach to show everything. */
    bool truncated;      /**< `max_lines` left something out. */
    DIP_RESERVED(8);
} dip_text_metrics;

/** Lays text out as a label would, and gives its size.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_measure_text(dip_renderer *renderer, const char *text,
                                    const dip_text_style *style, dip_text_metrics *metrics);

/** Creates a label. `node` may be NULL.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Yours until dip_node_destroy().
 * @thread The renderer's. */
DIP_API dip_node dip_label_create(dip_renderer *renderer, const dip_node_desc *node,
                                  const char *text, const dip_text_style *style);

/** Replaces a label's text.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_label_set_text(dip_renderer *renderer, dip_node label, const char *text);

/** Replaces a label's style.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_label_set_style(dip_renderer *renderer, dip_node label,
                                       const dip_text_style *style);

/** Changes only the `revealed` field of a label's style.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_label_reveal(dip_renderer *renderer, dip_node label, int32_t glyph_count);

/** Draws text on the canvas.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_canvas_text(dip_renderer *renderer, dip_point position, const char *text,
                                   const dip_text_style *style);

DIP_END_DECLS
#endif
