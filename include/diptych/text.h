/** @file
 * Text: labels, which are nodes, text on the canvas, and measuring. All three lay it out alike.
 *
 * Text is UTF-8. A line ends at a line feed, a carriage return, both, U+2028 or U+2029. A bad byte
 * shows as U+FFFD, and a character that no font can draw shows as a hollow box. Outline glyphs use
 * their material as shapes do, and stay sharp under any camera. Bitmap glyphs are drawn as sprites
 * are. */
#ifndef DIPTYCH_TEXT_H
#define DIPTYCH_TEXT_H

#include "atlas.h"
#include "font.h"
#include "node.h"

#define DIP_MAX_TEXT_BYTES 1048576
/** The largest size of text, and the widest outline. */
#define DIP_MAX_TEXT_SIZE 16384
#define DIP_MAX_FONT_FEATURES 64 /**< In one style. */

DIP_BEGIN_DECLS

typedef enum dip_align {
    DIP_ALIGN_START = 0, /**< Left, or right for a paragraph that reads right to left. */
    DIP_ALIGN_LEFT = 1,
    DIP_ALIGN_CENTER = 2,
    DIP_ALIGN_RIGHT = 3
} dip_align;

/** The direction of each paragraph as a whole. Words within it keep their own. */
typedef enum dip_text_direction {
    DIP_TEXT_AUTO = 0, /**< That of its first letter. */
    DIP_TEXT_LEFT_TO_RIGHT = 1,
    DIP_TEXT_RIGHT_TO_LEFT = 2
} dip_text_direction;

/** A part of a text that differs from the text's style. A field that is zero leaves the style's. */
typedef struct dip_text_run {
    size_t start, end; /**< Byte offsets, each at the start of a character or at the text's end. */
    dip_font font;
    float size;
    int32_t weight;
    const dip_color *color;
    dip_color highlight; /**< Fills the lines behind the run. */
    bool underline, strike;
    /** Is shown in place of all the run's characters, as high as the run's size and as wide as its
     * proportions make it. Only the run's own `color` tints it. */
    dip_atlas_frame image;
    uint64_t user; /**< A pick gives it as `run_user`. */
    DIP_RESERVED(8);
} dip_text_run;

/** Wherever a style is taken, NULL means every default. */
typedef struct dip_text_style {
    dip_font font; /**< Default: the built-in font. */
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

    const dip_text_run *runs; /**< In order, and none overlapping the next. */
    size_t run_count;
    /** OpenType features, such as "tnum, -liga, salt=2": a tag is on, off after a minus sign, or
     * has a value. Those that the font lacks do nothing. */
    const char *features;
    const char *language; /**< A BCP 47 tag, such as "sr" or "zh-Hant". Default: none. */
    /** From 1 to 1,000, where 400 is regular and 700 bold. A font with no weight axis is thickened
     * to suit, but never thinned. A bitmap font does not change. Default: the font's own. */
    int32_t weight;
    float letter_spacing; /**< Is added between letters, unless they are joined as in Arabic. */
    /** Lines that would reach past this height are left out, bar the first. Default: no limit. */
    float height;
    /** Shrinks the text, as far as this size, until no line is left out and no word is broken. */
    float min_size;
    dip_text_direction direction;
    /** Lets the text lie between rows of pixels: it moves smoothly, but is a little less sharp. */
    bool glides;
    /** The position's y is that of the first line's baseline, whatever `pivot.y` is. */
    bool on_baseline;
    DIP_RESERVED(1);
} dip_text_style;

typedef struct dip_text_metrics {
    dip_box box;    /**< The box of the lines, relative to the position. */
    dip_box bounds; /**< Holds all that is drawn, with outline and shadow. */
    float widest;   /**< The longest line's width, less any spaces at its end. */
    float baseline; /**< The distance from the top of `box` to the first line's baseline. */
    float line_height;
    int32_t line_count;
    int32_t glyph_count; /**< What `revealed` must reach to show everything. */
    bool truncated;      /**< `max_lines` or `height` left something out. */
    float advance;       /**< As `widest`, but with the spaces and spacing at the end. */
    float size;          /**< The size of the em, after any shrinking. */
    DIP_RESERVED(7);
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

/** Replaces a label's text and its style. Only the paragraphs and runs that differ are shaped
 * again.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_label_set(dip_renderer *renderer, dip_node label, const char *text,
                                 const dip_text_style *style);

/** Replaces a label's text. The style stays, but for its runs, which belonged to the old text.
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
