/* Writes a page, shapes it with HarfBuzz, and places its glyphs for each frame. */
#include "page.h"

#include "support.h"

#include <hb.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TEXT_SIZE = 16,
    LINE_STEP = 20, /* The pixels from one line of the scrolling page to the next. */
    GROWING_LINES = 50
};

#define SCROLLING_INK 0xffe8e0d0U
#define GROWING_ALPHA 200U
#define GROWING_TEXT                                                                               \
    "Six big JUDGES OF WAX hold my velvet prize; the quick crew bank down a jetty, near "          \
    "9876543210 km."

/* These are fractions of TEXT_SIZE. The page starts again before it outgrows the screen, and does
 * so at sizes that it has not had yet. */
#define GROWTH_A_FRAME 0.0031
#define MOST_GROWTH 0.13

static void write_words(char line[MAX_LINE_BYTES + 1], unsigned short seed[3])
{
    static const char *const words[] = {
        "the",    "harbour", "light", "turns",   "over",  "a",     "quiet",   "bay,",
        "and",    "five",    "boats", "wait.",   "Every", "night", "jetties", "of",
        "frozen", "oak",     "fix",   "Their",   "nets",  "in",    "1908",    "while",
        "gulls",  "keep",    "watch", "(twice)", "Yawls", "to",    "sea;",    "Mark"};
    for (int length = 0; length < MAX_LINE_BYTES;)
        length += snprintf(line + length, (size_t)(MAX_LINE_BYTES + 1 - length), "%s ",
                           words[(size_t)nrand48(seed) % COUNT_OF(words)]);
}

static void shape_line(PageLine *line, hb_font_t *font, double units_per_em)
{
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_utf8(buffer, line->text, -1, 0, -1);
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(font, buffer, NULL, 0);
    unsigned count = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL);
    double offset_ems = 0;
    for (unsigned i = 0; i < count; i++) {
        if (line->text[infos[i].cluster] != ' ')
            line->glyphs[line->glyph_count++] =
                (PageGlyph){.id = infos[i].codepoint, .offset_ems = offset_ems};
        offset_ems += positions[i].x_advance / units_per_em;
    }
    hb_buffer_destroy(buffer);
}

Page *page_create(const Workload *workload)
{
    Page *page = allocate(1, sizeof *page);
    if (FT_Init_FreeType(&page->library) || FT_New_Face(page->library, PAGE_FONT, 0, &page->face))
        give_up(PAGE_FONT, "FreeType cannot open it");
    hb_blob_t *file = hb_blob_create_from_file(PAGE_FONT);
    hb_face_t *face = hb_face_create(file, 0);
    hb_font_t *font = hb_font_create(face);
    unsigned short seed[3] = {7, 7, 7};
    page->grows = workload->text_grows;
    page->line_count = page->grows ? GROWING_LINES : MAX_PAGE_LINES;
    for (PageLine *line = page->lines; line < page->lines + page->line_count; line++) {
        if (page->grows)
            snprintf(line->text, sizeof line->text, "%s", GROWING_TEXT);
        else
            write_words(line->text, seed);
        shape_line(line, font, page->face->units_per_EM);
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

void page_seek(Page *page, int32_t frame_number)
{
    unsigned short seed[3] = {0x330e, (unsigned short)frame_number, 0x7c7c};
    double growth = page->grows ? fmod(frame_number * GROWTH_A_FRAME, MOST_GROWTH) : 0;
    page->size = (float)(TEXT_SIZE * (1 + growth));
    for (int32_t i = 0; i < (int32_t)page->line_count; i++) {
        PageLine *line = &page->lines[i];
        if (page->grows) {
            line->start = (dip_point){20, round(30 + i * 1.1 * page->size)};
            line->color = GROWING_ALPHA << 24 | (uint32_t)nrand48(seed) >> 7;
        } else {
            line->start = (dip_point){16, 16 + i * LINE_STEP + frame_number % LINE_STEP};
            line->color = SCROLLING_INK;
        }
        for (PageGlyph *glyph = line->glyphs; glyph < line->glyphs + line->glyph_count; glyph++)
            glyph->pen = (dip_point){line->start.x + glyph->offset_ems * page->size, line->start.y};
    }
}
