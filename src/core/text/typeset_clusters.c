/* Turns letters into clusters: finds a font for each letter, and shapes the runs that share a
 * font. */
#include "core/text/typesetter.h"

#include <string.h>

enum {
    SPACES_TO_A_TAB = 4
};

static bool has_glyph(const Font *font, uint32_t code)
{
    uint64_t id = 0;
    return font->face ? dip_face_has(font->face, code) : table_get(&font->glyph_ids, code, &id);
}

const Font *dip_font_having(const Font *font, uint32_t code)
{
    while (font && !has_glyph(font, code))
        font = font->fallback;
    return font;
}

static bool is_combining(uint32_t code)
{
    return code >= 0x300 && code <= 0x36f;
}

static bool is_space(uint32_t code)
{
    return code == ' ' || code == '\t' || code == 0x3000;
}

/* A character that no font has stays in the previous run, where shaping may still handle it. */
static const Font *choose_font(const Font *first, const Font *previous, uint32_t code)
{
    if (!first->fallback || is_invisible(code) || (is_combining(code) && has_glyph(previous, code)))
        return previous;
    const Font *font = dip_font_having(first, code == '\t' ? ' ' : code);
    return font ? font : previous;
}

static bool shape_bitmap(Typesetter *typesetter, const Font *font, size_t first, size_t end)
{
    const Letters *letters = &typesetter->letters;
    ShapedGlyphs *glyphs = &typesetter->glyphs;
    if (!ARRAY_RESERVE(typesetter->renderer, *glyphs, glyphs->count + end - first))
        return false;
    for (size_t i = first; i < end; i++) {
        uint32_t code = letters->codes.items[i];
        uint64_t id = MISSING_GLYPH;
        uint64_t bits = 0;
        if (is_invisible(code))
            continue;
        table_get(&font->glyph_ids, code, &id);
        if (i + 1 < end)
            table_get(&font->kerning, kerning_key(code, letters->codes.items[i + 1]), &bits);
        float kerning = 0;
        memcpy(&kerning, &(uint32_t){(uint32_t)bits}, sizeof kerning);
        glyphs->items[glyphs->count++] = (ShapedGlyph){
            (uint32_t)id, (uint32_t)i, font->glyphs.items[id].advance + kerning, {0, 0}};
    }
    return true;
}

/* Measures the font's space, whose width is used for any blank that the font has no glyph for. */
static bool measure_space(Typesetter *typesetter, const Font *font, double *advance)
{
    uint32_t space = ' ';
    int8_t level = 0;
    uint64_t id = MISSING_GLYPH;
    *advance = font->metrics.em / 4;
    if (table_get(&font->glyph_ids, space, &id))
        *advance = font->glyphs.items[id].advance;
    if (!font->face || !dip_face_has(font->face, space))
        return true;
    Letters alone = {.codes = {&space, 1, 1}, .levels = {&level, 1, 1}};
    size_t count = typesetter->glyphs.count;
    if (!dip_face_shape(typesetter->renderer, font, &alone, 0, 1, &typesetter->glyphs))
        return false;
    if (typesetter->glyphs.count > count)
        *advance = typesetter->glyphs.items[count].advance;
    typesetter->glyphs.count = count;
    return true;
}

/* Adds the cluster made of the glyphs from `first` up to `end`. */
static bool add_cluster(Typesetter *typesetter, const Font *font, size_t first, size_t end,
                        size_t next_letter)
{
    const Letters *letters = &typesetter->letters;
    uint32_t letter = typesetter->glyphs.items[first].letter;
    uint32_t code = letters->codes.items[letter];
    Cluster cluster = {.font = font,
                       .first_glyph = (uint32_t)first,
                       .glyph_count = (uint32_t)(end - first),
                       .level = letters->levels.items[letter],
                       .is_space = is_space(code),
                       .may_end_line = letters->breaks.items[next_letter - 1] != 0};
    for (size_t i = first; i < end; i++) {
        ShapedGlyph *glyph = &typesetter->glyphs.items[i];
        if (glyph->id == MISSING_GLYPH)
            *glyph = (ShapedGlyph){.advance = font->glyphs.items[MISSING_GLYPH].advance};
        cluster.advance += glyph->advance;
    }
    bool is_blank = cluster.is_space || code == 0xa0;
    if (code == '\t' || (is_blank && typesetter->glyphs.items[first].id == MISSING_GLYPH)) {
        if (!measure_space(typesetter, font, &cluster.advance))
            return false;
        cluster.advance *= code == '\t' ? SPACES_TO_A_TAB : 1;
        cluster.glyph_count = 0;
    }
    cluster.advance *= typesetter->params.size / font->metrics.em;
    Cluster *added = ARRAY_PUSH(typesetter->renderer, typesetter->clusters);
    if (added)
        *added = cluster;
    return added != NULL;
}

static bool add_run(Typesetter *typesetter, const Font *font, size_t first, size_t end)
{
    ShapedGlyphs *glyphs = &typesetter->glyphs;
    size_t start = glyphs->count;
    if (!(font->face
              ? dip_face_shape(typesetter->renderer, font, &typesetter->letters, first, end, glyphs)
              : shape_bitmap(typesetter, font, first, end)))
        return false;
    for (size_t next = start; start < glyphs->count; start = next) {
        while (next < glyphs->count && glyphs->items[next].letter == glyphs->items[start].letter)
            next++;
        size_t next_letter = next < glyphs->count ? glyphs->items[next].letter : end;
        if (!add_cluster(typesetter, font, start, next, next_letter > first ? next_letter : end))
            return false;
    }
    return true;
}

bool dip_typeset_clusters(Typesetter *typesetter)
{
    const Letters *letters = &typesetter->letters;
    const Font *font = typesetter->font;
    size_t first = 0;
    for (size_t i = 0; i < letters->codes.count; i++) {
        const Font *own = choose_font(typesetter->font, font, letters->codes.items[i]);
        if (i > first &&
            (own != font || letters->levels.items[i] != letters->levels.items[first])) {
            if (!add_run(typesetter, font, first, i))
                return false;
            first = i;
        }
        font = own;
    }
    return first == letters->codes.count || add_run(typesetter, font, first, letters->codes.count);
}
