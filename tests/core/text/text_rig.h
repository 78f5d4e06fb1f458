/* Shorthands for the tests of text. Each call must succeed. */
#ifndef DIP_TESTS_CORE_TEXT_TEXT_RIG_H
#define DIP_TESTS_CORE_TEXT_TEXT_RIG_H

#include "core/base/ledger.h"
#include "core/base/memory.h"
#include "support/block_font.h"
#include "support/fonts.h"
#include "support/mosaic.h"

/* Characters that cannot be seen, as bytes, since compilers warn of some. */
#define ACUTE "\xcc\x81"
#define SHY "\xc2\xad"
#define ZWJ "\xe2\x80\x8d"
#define LINE_SEPARATOR "\xe2\x80\xa8"
#define PARAGRAPH_SEPARATOR "\xe2\x80\xa9"

static const dip_color red = {255, 0, 0, 255};
static const dip_color green = {0, 255, 0, 255};
static const dip_color blue = {0, 0, 255, 255};

/* The style of the font of rectangles, at the size where a cell is a pixel. */
dip_text_style block_style(dip_renderer *renderer);

/* Returns the style with these runs, which last until the end of the enclosing block. */
#define WITH_RUNS(style, ...)                                                                      \
    with_runs(style, (dip_text_run[]){__VA_ARGS__},                                                \
              sizeof((dip_text_run[]){__VA_ARGS__}) / sizeof(dip_text_run))
dip_text_style with_runs(dip_text_style style, const dip_text_run *runs, size_t count);

dip_text_metrics measure(dip_renderer *renderer, const char *text, dip_text_style style);
dip_caret caret_before(dip_renderer *renderer, const char *text, dip_text_style style,
                       size_t offset);
size_t step_from(dip_renderer *renderer, const char *text, dip_text_step step, size_t offset);

dip_node add_label(dip_renderer *renderer, dip_point position, const char *text,
                   dip_text_style style);
/* Replaces what is on the canvas with a text. */
void put_text(dip_renderer *renderer, dip_point position, const char *text, dip_text_style style);
/* Does so at (10, 10), and paints. */
Picture draw(dip_renderer *renderer, const char *text, dip_text_style style);

/* Fails unless a text at the origin of the canvas gives this mosaic. */
#define ASSERT_DRAWS(renderer, text, style, expected)                                              \
    do {                                                                                           \
        put_text(renderer, (dip_point){0, 0}, text, style);                                        \
        ASSERT_SHOWS(renderer, expected);                                                          \
    } while (0)

/* These compare two pictures, and free both. */
void assert_alike(Picture a, Picture b, int32_t tolerance);
void assert_unlike(Picture a, Picture b);

/* Returns `count` copies of a string, which the caller frees. */
char *repeat(const char *part, size_t count);

/* Opens a bitmap renderer that keeps its accounts in a ledger. */
dip_renderer *open_with_ledger(Ledger *ledger, int32_t width, int32_t height);

/* These two need the fonts of cmake/Fonts.cmake. The second is DejaVu Sans, with fallbacks for
 * Devanagari, Thai, CJK and emoji. */
dip_font load_font(dip_renderer *renderer, const char *path, const dip_font_desc *desc);
dip_font world_font(dip_renderer *renderer);

#endif
