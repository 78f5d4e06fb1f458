/* A TrueType font of rectangles, written in memory, with any of the tables that tests need.
 *
 * Its em is 4 cells, 3 above the baseline and 1 below, so at size 4 a cell is a pixel. Each letter
 * is followed by an empty column, a space is 2 wide, and M is kerned one closer to I.
 *
 *     I  M    -   .  X     W
 *     W  WWW  ..  .  Ww.   WWWW     X is two overlapping contours that both end half way across
 *     W  WWW  WW  .  Ww.   WWWW     its second cell. W fills its em, and has no empty column.
 *     W  WWW  ..  W  Ww.   WWWW     SMILE and GRIN are an em wide, and have no outlines.
 *     .  ...  ..  .  ...   WWWW
 */
#ifndef DIP_TESTS_SUPPORT_BLOCK_FONT_H
#define DIP_TESTS_SUPPORT_BLOCK_FONT_H

#include "support/rig.h"

#define SMILE "\xf0\x9f\x98\x80"
#define GRIN "\xf0\x9f\x98\x81"

enum {
    BLOCK_CELL = 256, /* In the font's units. */
    BLOCK_EM = 4 * BLOCK_CELL
};

/* The ids of the glyphs. */
enum {
    BLOCK_SPACE = 1,
    BLOCK_HYPHEN,
    BLOCK_STOP,
    BLOCK_I,
    BLOCK_M,
    BLOCK_W,
    BLOCK_X,
    BLOCK_SMILE,
    BLOCK_GRIN,
    BLOCK_GLYPHS
};

/* The entries of the palette. */
enum {
    PALETTE_RED,
    PALETTE_GREEN,
    PALETTE_BLUE,
    PALETTE_TEXT = 0xffff
};

typedef struct FontBytes {
    uint8_t bytes[4096];
    int32_t size;
} FontBytes;

/* Appends big-endian numbers of `width` bytes each. */
void font_put(FontBytes *file, int32_t width, const int32_t *numbers, size_t count);

#define FONT_PUT(file, width, ...)                                                                 \
    font_put(file, width, (int32_t[]){__VA_ARGS__},                                                \
             sizeof((int32_t[]){__VA_ARGS__}) / sizeof(int32_t))
#define PUT_BYTES(file, ...) FONT_PUT(file, 1, __VA_ARGS__)
#define PUT_WORDS(file, ...) FONT_PUT(file, 2, __VA_ARGS__)
#define PUT_LONGS(file, ...) FONT_PUT(file, 4, __VA_ARGS__)

typedef enum FontWrapper {
    WRAPPER_NONE,
    WRAPPER_WOFF,
    WRAPPER_WOFF2
} FontWrapper;

typedef struct BlockFont {
    /* A weight axis goes from 100, its default, to 700. I is 1 cell wide in the instance Thin, 2 in
     * Regular and 3 in Bold. */
    bool is_variable;
    bool has_bitmap; /* GRIN is then a picture of 4x4 texels: red above and blue below. */
    FontWrapper wrapper;
    const FontBytes *colors; /* A COLR table, which comes with a palette. */
    const char *left_out;    /* The tag of a table. */
} BlockFont;

FontBytes block_font_file(BlockFont font);
/* It needs TESTS_HAVE_OUTLINES. */
dip_font block_font(dip_renderer *renderer, BlockFont font, const dip_font_desc *desc);

/* A COLR table of version 0, in which SMILE is a red M under an I of the text's colour. */
FontBytes plain_color_table(void);
/* The start of a COLR table of version 1, to which SMILE's paint is to be appended. Its list of
 * layers has that same paint `layers` times. */
FontBytes painted_color_table(int32_t layers);
/* A whole one, in which SMILE is a W that is turned, and shaded from red to blue. */
FontBytes shaded_color_table(void);

#endif
