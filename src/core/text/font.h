/* Fonts. Like textures they are counted, and last until their id and all their users have gone. */
#ifndef DIP_CORE_TEXT_FONT_H
#define DIP_CORE_TEXT_FONT_H

#include "core/base/table.h"
#include "core/resource/resources.h"

#include <diptych/font.h>

enum {
    MISSING_GLYPH = 0 /* In every font. It is drawn as a hollow box. */
};

/* In the font's units, from the pen on the baseline. */
typedef struct Glyph {
    float left, top, right, bottom;
    float advance; /* An outline's comes from shaping. */
    uint16_t page; /* A bitmap's, as are the next two. */
    uint16_t page_x, page_y;
    bool measured; /* An outline is, when it is first laid out. */
} Glyph;

typedef struct FontMetrics {
    double em, ascent, line_height; /* The ascent takes in half of any gap between lines. */
} FontMetrics;

typedef struct Font {
    uint64_t users;
    uint64_t serial;
    uint32_t slot;
    struct Font *fallback;
    int32_t fallback_count;
    bool crisp;
    FontMetrics metrics;
    ARRAY(Glyph) glyphs; /* By id. */

    struct Face *face; /* NULL for a bitmap font, which has the rest instead. */
    ARRAY(Texture *) pages;
    Table glyph_ids; /* By character. */
    Table kerning;   /* By kerning_key(), as a float's bits. */
} Font;

/* Sets renderer->fonts, which dip_fonts_destroy() frees even after a failure. */
bool dip_fonts_create(dip_renderer *renderer);
void dip_fonts_destroy(dip_renderer *renderer);
/* Runs once in each scene frame, to give back memory that text has long stopped using. */
void dip_fonts_age(dip_renderer *renderer);

/* A font with one user and nothing in it, or NULL. It must be finished or discarded. */
Font *dip_font_start(dip_renderer *renderer, const char *caller, const dip_font_desc *desc);
/* For one that has its metrics and its glyphs, of which it fills in the missing one. */
dip_font dip_font_finish(dip_renderer *renderer, Font *font);
/* Gives up its id. */
void dip_font_discard(dip_renderer *renderer, Font *font);

void dip_font_release(dip_renderer *renderer, Font *font);

static inline uint64_t kerning_key(uint32_t first_code, uint32_t second_code)
{
    return (uint64_t)first_code << 21 | second_code;
}

static inline Box glyph_box(const Glyph *glyph)
{
    return (Box){glyph->left, glyph->top, glyph->right, glyph->bottom};
}

#endif
