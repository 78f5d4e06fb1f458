/* A simple stand-in for shaping in a browser: one glyph for each letter, kerned, from left to
 * right. Text that needs more gets a warning. */
#include "core/text/face_web.h"

#include <assert.h>

#define ORDER "right-to-left order"
#define SHAPING "shaping"

static const struct {
    uint32_t first, last;
    const char *name, *need;
} beyond_reach[] = {
    {0x0300, 0x036f, "a combining mark", SHAPING},
    {0x0590, 0x05ff, "Hebrew", ORDER},
    {0x0600, 0x06ff, "Arabic", SHAPING " and " ORDER},
    {0x0700, 0x08ff, "Syriac, Thaana, N'Ko or extended Arabic", SHAPING " and " ORDER},
    {0x0900, 0x097f, "Devanagari", SHAPING},
    {0x0980, 0x0dff, "an Indic script", SHAPING},
    {0x0e00, 0x0eff, "Thai or Lao", SHAPING},
    {0x0f00, 0x109f, "Tibetan or Myanmar", SHAPING},
    {0x1100, 0x11ff, "decomposed Hangul", SHAPING},
    {0x1780, 0x18af, "Khmer or Mongolian", SHAPING},
    {0x1a00, 0x1bff, "a script of South-East Asia", SHAPING},
    {0x200d, 0x200d, "a joined sequence", SHAPING},
    {0x202e, 0x202e, "an override of direction", ORDER},
    {0xfb1d, 0xfdff, "Hebrew or Arabic", ORDER},
    {0xfe70, 0xfefc, "Arabic", ORDER},
    {0x10800, 0x10fff, "a historic script", ORDER},
    {0x1e800, 0x1efff, "Adlam or Mende Kikakui", SHAPING " and " ORDER},
};

static_assert(COUNT_OF(beyond_reach) <= 32, "each is a topic of dip_face_owes_warning()");

static void warn_of_needs(dip_renderer *renderer, Face *face, uint32_t code)
{
    for (size_t i = 0; i < COUNT_OF(beyond_reach) && code >= beyond_reach[i].first; i++) {
        if (code <= beyond_reach[i].last && dip_face_owes_warning(face, i))
            dip_log(renderer, DIP_LOG_WARNING,
                    "text has %s (U+%04X), which needs %s; that is not supported in a browser, so "
                    "it is drawn letter by letter, from left to right",
                    beyond_reach[i].name, code, beyond_reach[i].need);
    }
}

bool dip_letters_analyse(dip_renderer *renderer, Letters *letters)
{
    (void)renderer, (void)letters; /* A bitmap font's levels and breaks stay. */
    return true;
}

bool dip_face_has(const Face *face, uint32_t code)
{
    return dip_face_glyph(face, code) != MISSING_GLYPH;
}

bool dip_face_shape(dip_renderer *renderer, const Font *font, const Letters *letters, size_t first,
                    size_t end, ShapedGlyphs *glyphs)
{
    if (!ARRAY_RESERVE(renderer, *glyphs, glyphs->count + end - first))
        return false;
    ShapedGlyph *previous = NULL;
    for (size_t i = first; i < end; i++) {
        uint32_t code = letters->codes.items[i];
        warn_of_needs(renderer, font->face, code);
        if (is_invisible(code))
            continue;
        uint32_t id = dip_face_glyph(font->face, code);
        if (id != MISSING_GLYPH && !dip_face_measure(renderer, font, id))
            return false;
        ShapedGlyph glyph = {id, (uint32_t)i, font->glyphs.items[id].advance, {0, 0}};
        /* A glyph that takes no room is a mark, and belongs to the cluster before it. */
        if (previous && glyph.advance == 0)
            glyph.letter = previous->letter;
        else if (previous)
            previous->advance += dip_face_kerning(font->face, previous->id, id);
        previous = &glyphs->items[glyphs->count++];
        *previous = glyph;
    }
    return true;
}
