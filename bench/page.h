/* A page of text, both as strings and as the glyphs that a program would shape once and keep. */
#ifndef DIP_BENCH_PAGE_H
#define DIP_BENCH_PAGE_H

#include "workloads.h"

#include <freetype/freetype.h>

#define PAGE_FONT DEJAVU_FOLDER "/DejaVuSans.ttf"

enum {
    MAX_PAGE_LINES = 53,
    MAX_LINE_BYTES = 220
};

typedef struct PageGlyph {
    uint32_t id;
    double offset_ems; /* How far the glyph is from the start of its line. */
    dip_point pen;     /* Where the glyph is on the screen. */
} PageGlyph;

typedef struct PageLine {
    char text[MAX_LINE_BYTES + 1];
    uint32_t color;  /* 0xAARRGGBB, with straight alpha. */
    dip_point start; /* Where the baseline starts on the screen. */
    size_t glyph_count;
    PageGlyph glyphs[MAX_LINE_BYTES];
} PageLine;

typedef struct Page {
    bool grows; /* A page either grows or scrolls. */
    float size; /* The font's size in pixels. */
    size_t line_count;
    PageLine lines[MAX_PAGE_LINES];
    FT_Library library;
    FT_Face face;
} Page;

Page *page_create(const Workload *workload);
/* Destroying NULL is fine. */
void page_destroy(Page *page);
void page_seek(Page *page, int32_t frame_number);

#endif
