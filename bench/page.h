/* A page of text, both as strings and as the glyphs that a program would shape once and keep. */
#ifndef DIP_BENCH_PAGE_H
#define DIP_BENCH_PAGE_H

#include <diptych/base.h>

#include <freetype/freetype.h>

#define PAGE_FONT DEJAVU_FOLDER "/DejaVuSans.ttf"
#define PAGE_INK 0xffe8e0d0U

enum {
    PAGE_LINES = 53,
    LINE_BYTES = 220,
    LINE_STEP = 20,
    TEXT_SIZE = 16
};

typedef struct PageGlyph {
    uint32_t id;
    dip_point pen;
} PageGlyph;

typedef struct Page {
    char lines[PAGE_LINES][LINE_BYTES + 1];
    size_t glyph_count;
    PageGlyph glyphs[PAGE_LINES * LINE_BYTES];
    FT_Library library;
    FT_Face face;
    int32_t scroll; /* How many pixels the page is scrolled down. */
} Page;

Page *page_create(void);
/* Destroying NULL is fine. */
void page_destroy(Page *page);

/* The start of a line's baseline, before scrolling. */
static inline dip_point line_start(int32_t line)
{
    return (dip_point){16, 16 + line * LINE_STEP};
}

#endif
