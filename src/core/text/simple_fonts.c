/* The two kinds of font that need no library: the built-in font and bitmap fonts. Each has one
 * glyph for a character, and pairs that are kerned. */
#include "core/text/built_in.h"
#include "core/text/font.h"

#include <string.h>

/* The widths of the built-in font's strokes, in ems. */
#define THIN_STROKE 0.04
#define BOLD_STROKE 0.14

enum {
    THIN_WEIGHT = 100,
    BOLD_WEIGHT = 700
};

/* `next_code` is zero at the end. */
typedef ShapedGlyph (*PairShaper)(const FontInstance *instance, uint32_t code, uint32_t next_code);

/* Returns the first character from `*next` on that is drawn, or zero, and moves past it. It takes
 * in a mark with which the built-in font has it composed. `*grapheme` follows it. */
static uint32_t take_character(const FontInstance *instance, const ShapeRequest *request,
                               size_t *next, size_t *grapheme)
{
    const Letter *details = request->letters->details.items;
    const uint32_t *codes = request->letters->codes.items;
    for (; *next < request->end; ++*next) {
        *grapheme = details[*next].place & STARTS_GRAPHEME ? *next : *grapheme;
        if (details[*next].properties & IS_IGNORABLE)
            continue;
        uint32_t code = codes[(*next)++];
        bool may_compose = *next < request->end && !(details[*next].place & STARTS_GRAPHEME) &&
                           instance->font->kind == dip_built_in_font_kind();
        uint32_t composed = may_compose ? dip_built_in_compose(code, codes[*next]) : 0;
        *next += composed != 0;
        return composed ? composed : code;
    }
    return 0;
}

static bool shape_by_pairs(dip_renderer *renderer, const FontInstance *instance,
                           const ShapeRequest *request, ShapedGlyphs *glyphs, PairShaper shape)
{
    if (!ARRAY_RESERVE(renderer, *glyphs, glyphs->count + request->end - request->first))
        return false;
    size_t next = request->first;
    size_t grapheme = next;
    for (uint32_t code = take_character(instance, request, &next, &grapheme); code;) {
        uint32_t letter = (uint32_t)grapheme;
        uint32_t next_code = take_character(instance, request, &next, &grapheme);
        ShapedGlyph *glyph = &glyphs->items[glyphs->count++];
        *glyph = shape(instance, code, next_code);
        glyph->letter = letter;
        code = next_code;
    }
    return true;
}

static bool bitmap_has(const Font *font, uint32_t code)
{
    return table_get(&font->glyph_ids, code, &(uint64_t){0});
}

static ShapedGlyph shape_bitmap_pair(const FontInstance *instance, uint32_t code,
                                     uint32_t next_code)
{
    const Font *font = instance->font;
    uint64_t id = MISSING_GLYPH;
    uint64_t bits = 0;
    float kerning = 0;
    table_get(&font->glyph_ids, code, &id);
    table_get(&font->kerning, kerning_key(code, next_code), &bits);
    memcpy(&kerning, &(uint32_t){(uint32_t)bits}, sizeof kerning);
    return (ShapedGlyph){.id = (uint32_t)id, .advance = font->glyphs.items[id].advance + kerning};
}

static bool shape_bitmap(dip_renderer *renderer, const FontInstance *instance,
                         const ShapeRequest *request, ShapedGlyphs *glyphs)
{
    return shape_by_pairs(renderer, instance, request, glyphs, shape_bitmap_pair);
}

static bool measure_bitmap(dip_renderer *renderer, FontInstance *instance, Glyph *glyph)
{
    (void)renderer;
    uint32_t id = glyph->id;
    *glyph = instance->font->glyphs.items[id];
    glyph->id = id;
    return true;
}

const FontKind *dip_bitmap_font_kind(void)
{
    static const FontKind kind = {
        .has = bitmap_has, .shape = shape_bitmap, .measure = measure_bitmap};
    return &kind;
}

static bool built_in_has(const Font *font, uint32_t code)
{
    (void)font;
    return dip_built_in_glyph(code) != MISSING_GLYPH;
}

static bool vary_built_in(dip_renderer *renderer, FontInstance *instance)
{
    (void)renderer;
    double weight = instance->weight ? instance->weight : REGULAR_WEIGHT;
    bool is_light = weight < REGULAR_WEIGHT;
    double extreme = (is_light ? THIN_STROKE : BOLD_STROKE) * BUILT_IN_EM;
    double share =
        (weight - REGULAR_WEIGHT) / ((is_light ? THIN_WEIGHT : BOLD_WEIGHT) - REGULAR_WEIGHT);
    instance->stroke_width = BUILT_IN_STROKE + (extreme - BUILT_IN_STROKE) * min_real(share, 1);
    return true;
}

static ShapedGlyph shape_built_in_pair(const FontInstance *instance, uint32_t code,
                                       uint32_t next_code)
{
    uint32_t id = dip_built_in_glyph(code);
    float widening = (float)(instance->stroke_width - BUILT_IN_STROKE);
    float kerning = dip_built_in_kerning(id, dip_built_in_glyph(next_code));
    return (ShapedGlyph){.id = id,
                         .advance = dip_built_in_advance(id) + widening + kerning,
                         .offset.x = widening / 2};
}

static bool shape_built_in(dip_renderer *renderer, const FontInstance *instance,
                           const ShapeRequest *request, ShapedGlyphs *glyphs)
{
    return shape_by_pairs(renderer, instance, request, glyphs, shape_built_in_pair);
}

static bool measure_built_in(dip_renderer *renderer, FontInstance *instance, Glyph *glyph)
{
    PathBuilder builder = {0};
    bool is_traced = dip_built_in_trace(renderer, glyph->id, &builder);
    Path path = builder_path(&builder);
    glyph->form = GLYPH_STROKES;
    glyph->overlaps = true;
    Box box = dip_path_copy_points(&path, (dip_point){0, 0}, builder.points.items);
    glyph_set_box(glyph, box_grow(box, instance->stroke_width / 2));
    dip_builder_free(renderer, &builder);
    return is_traced;
}

static bool trace_built_in(dip_renderer *renderer, const FontInstance *instance, uint32_t id,
                           double pixels, PathBuilder *builder)
{
    (void)instance, (void)pixels;
    return dip_built_in_trace(renderer, id, builder);
}

const FontKind *dip_built_in_font_kind(void)
{
    static const FontKind kind = {.has = built_in_has,
                                  .shape = shape_built_in,
                                  .measure = measure_built_in,
                                  .vary = vary_built_in,
                                  .trace = trace_built_in};
    return &kind;
}
