/* The tables that the built-in font is made of, and the grid that its glyphs are drawn on.
 *
 * Strokes are SVG path data in font units. As in a font editor, y points up. The heights are those
 * of centre lines, and a round stroke overshoots them by 2:
 *
 *     136  ascenders
 *     128  capitals and digits
 *      92  small letters
 *      58  the axis of arithmetic signs
 *       0  the feet of letters
 *     -38  descenders
 *
 * Nothing may go above 174 or below -42, or the widest stroke would leave the line. A branch may
 * start 2 short of its stem's centre line, so that its cap does not darken the stem's far edge. */
#ifndef DIP_CORE_TEXT_BUILT_IN_TABLES_H
#define DIP_CORE_TEXT_BUILT_IN_TABLES_H

#include <stddef.h>
#include <stdint.h>

/* Path data for a dot that stands on the current point. It is a tiny circle, because a dot only as
 * wide as the stroke looks lighter than the stroke. The line inside keeps its middle filled. */
#define DOT "a2.5 2.5 0 0 0 0 5a2.5 2.5 0 0 0 0-5zm0 2v1"

/* The shape of one side of a glyph, named after a typical member. Kerning is between two classes.
 * A single letter stands for the capital. */
typedef enum KerningClass {
    K_NONE,
    K_A,
    K_F,
    K_J,
    K_K,
    K_L,
    K_O,
    K_P,
    K_T,
    K_V,
    K_Y,
    K_SMALL_F,
    K_SMALL_K,
    K_SMALL_N,
    K_SMALL_O,
    K_SMALL_R,
    K_SMALL_V,
    K_DASH,
    K_QUOTE,
    K_STOP,
    KERNING_CLASS_COUNT
} KerningClass;

typedef struct DrawnGlyph {
    uint16_t code;
    uint8_t advance;
    uint8_t left, right; /* Each is a KerningClass. */
    const char *strokes;
} DrawnGlyph;

typedef enum BuiltInMark {
    MARK_NONE,
    MARK_ACUTE,
    MARK_BREVE,
    MARK_CAPITAL_TONOS,
    MARK_CARON,
    MARK_CEDILLA,
    MARK_CIRCUMFLEX,
    MARK_COMMA,
    MARK_DIAERESIS,
    MARK_DIAERESIS_TONOS,
    MARK_DOT,
    MARK_DOUBLE_ACUTE,
    MARK_GRAVE,
    MARK_MACRON,
    MARK_OGONEK,
    MARK_RING,
    MARK_TILDE,
    MARK_TONOS,
    MARK_TURNED_COMMA,
    MARK_COUNT
} BuiltInMark;

/* The place on a base where a mark attaches. */
typedef enum MarkAnchor {
    ANCHOR_ABOVE,
    ANCHOR_BELOW,
    ANCHOR_OGONEK,
    ANCHOR_LEFT, /* A Greek capital has its accent beside it. */
    ANCHOR_COUNT
} MarkAnchor;

/* A mark is drawn at its true height, with x = 0 at its anchor. */
typedef struct MarkDrawing {
    MarkAnchor anchor;
    const char *strokes;
    const char *tall_strokes; /* For a capital or an ascender. NULL if they are the same. */
} MarkDrawing;

/* A composed glyph kerns as its base does, except on a side where it has a mark. */
typedef struct ComposedGlyph {
    uint16_t code;
    uint16_t base; /* The code of a drawn glyph. */
    uint8_t mark;  /* A BuiltInMark. */
} ComposedGlyph;

/* Returns the glyphs that have a drawing of their own, in order of code. The missing glyph is
 * first, and all of printable ASCII follows it. */
const DrawnGlyph *dip_built_in_drawn(size_t *count);

/* Returns the other glyphs, in order of code. Their ids follow those of the drawn glyphs. */
const ComposedGlyph *dip_built_in_composed(size_t *count);

const MarkDrawing *dip_built_in_mark(BuiltInMark mark);

/* Returns the x of one of a base's anchors. */
double dip_built_in_anchor(const DrawnGlyph *base, MarkAnchor anchor);

#endif
