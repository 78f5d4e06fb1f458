/* Writes a page of words at random, and shapes it with HarfBuzz. */
#include "page.h"

#include "support.h"

#include <hb.h>
#include <stdio.h>
#include <stdlib.h>

static void write_line(char line[LINE_BYTES + 1], unsigned short seed[3])
{
    static const char *const words[] = {
        "the",    "harbour", "light", "turns",   "over",  "a",     "quiet",   "bay,",
        "and",    "five",    "boats", "wait.",   "Every", "night", "jetties", "of",
        "frozen", "oak",     "fix",   "Their",   "nets",  "in",    "1908",    "while",
        "gulls",  "keep",    "watch", "(twice)", "Yawls", "to",    "sea;",    "Mark"};
    for (int length = 0; length < LINE_BYTES;)
        length += snprintf(line + length, (size_t)(LINE_BYTES + 1 - length), "%s ",
                           words[(size_t)nrand48(seed) % COUNT_OF(words)]);
}

static void shape_line(Page *page, hb_font_t *font, int32_t line)
{
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_utf8(buffer, page->lines[line], -1, 0, -1);
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(font, buffer, NULL, 0);
    unsigned count = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL);
    dip_point pen = line_start(line);
    for (unsigned i = 0; i < count; i++) {
        if (page->lines[line][infos[i].cluster] != ' ')
            page->glyphs[page->glyph_count++] = (PageGlyph){infos[i].codepoint, pen};
        pen.x += (double)positions[i].x_advance * TEXT_SIZE / page->face->units_per_EM;
    }
    hb_buffer_destroy(buffer);
}

Page *page_create(void)
{
    Page *page = allocate(1, sizeof *page);
    if (FT_Init_FreeType(&page->library) || FT_New_Face(page->library, PAGE_FONT, 0, &page->face))
        give_up(PAGE_FONT, "FreeType cannot open it");
    hb_blob_t *file = hb_blob_create_from_file(PAGE_FONT);
    hb_face_t *face = hb_face_create(file, 0);
    hb_font_t *font = hb_font_create(face);
    unsigned short seed[3] = {7, 7, 7};
    for (int32_t line = 0; line < PAGE_LINES; line++) {
        write_line(page->lines[line], seed);
        shape_line(page, font, line);
    }
    hb_font_destroy(font);
    hb_face_destroy(face);
    hb_blob_destroy(file);
    return page;
}

void page_destroy(Page *page)
{
    if (page)
        FT_Done_FreeType(page->library);
    free(page);
}
