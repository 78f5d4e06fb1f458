/* Fonts. A bitmap font and an outline font are one type, so that layout can mix them through
 * fallbacks: both have metrics and glyphs, and each adds either texture pages or a Face. Like a
 * texture, a font is reference-counted, and lasts until its id and all its users have gone. */
#ifndef DIP_CORE_TEXT_FONT_H
#define DIP_CORE_TEXT_FONT_H

#include "core/base/table.h"
#include "core/resource/resources.h"

#include <diptych/font.h>

enum {
    MISSING_GLYPH = 0 /* Every font has this glyph. It is drawn as a hollow box. */
};

/* A glyph's metrics, in the font's units, measured from the pen on the baseline. */
typedef struct Glyph {
    float left, top, right, bottom;
    float advance; /* An outline glyph's advance comes from shaping instead. */
    uint16_t page; /* This and the next two locate a bitmap glyph. */
    uint16_t page_x, page_y;
    bool measured; /* An outline glyph is measured when it is first laid out. */
} Glyph;

typedef struct FontMetrics {
    double em, ascent, line_height; /* The ascent includes half of any gap between lines. */
} FontMetrics;

typedef struct Font {
    uint64_t users;
    uint64_t serial;
    uint32_t slot;
    struct Font *fallback;
    int32_t fallback_count;
    bool crisp;
    FontMetrics metrics;
    ARRAY(Glyph) glyphs; /* Indexed by glyph id. */

    struct Face *face; /* NULL for a bitmap font, which uses the fields below instead. */
    ARRAY(Texture *) pages;
    Table glyph_ids; /* Maps a character to its glyph id. */
    Table kerning;   /* Maps a kerning_key() to a float's bits. */
} Font;

/* Sets renderer->fonts, which dip_fonts_destroy() frees even after a failure. */
bool dip_fonts_create(dip_renderer *renderer);
void dip_fonts_destroy(dip_renderer *renderer);
/* Runs once in each scene frame, to give back memory that text has long stopped using. */
void dip_fonts_age(dip_renderer *renderer);

/* Returns an empty font with one user, or NULL. The caller must finish or discard it. */
Font *dip_font_start(dip_renderer *renderer, const char *caller, const dip_font_desc *desc);
/* Completes a font that has its metrics and glyphs, by filling in MISSING_GLYPH. Returns its id. */
dip_font dip_font_finish(dip_renderer *renderer, Font *font);
/* Gives up the id of a font that was started. */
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
