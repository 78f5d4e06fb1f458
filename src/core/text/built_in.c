/* Finds the built-in font's glyphs in its tables, kerns them, and turns them into paths. */
#include "core/text/built_in.h"

#include "core/text/built_in_tables.h"

#include <stdlib.h>

enum {
    DOTLESS_I = 0x131,
    DOTLESS_J = 0x237,
    FIRST_GREEK = 0x370,
    LEFT_MARK_ROOM = 48 /* The distance from the pen to the anchor of a mark on the left. */
};

typedef struct GlyphParts {
    const DrawnGlyph *base;
    BuiltInMark mark;
} GlyphParts;

/* The rows are the right side of the first glyph, and the columns the left side of the second. */
/* clang-format off */
static const int8_t kerning[KERNING_CLASS_COUNT][KERNING_CLASS_COUNT] = {
    [K_A] = {[K_O] = -5, [K_T] = -15, [K_V] = -14, [K_Y] = -17, [K_SMALL_F] = -4, [K_SMALL_V] = -9,
             [K_QUOTE] = -15},
    [K_F] = {[K_A] = -13, [K_J] = -14, [K_SMALL_N] = -4, [K_SMALL_O] = -6, [K_STOP] = -18},
    [K_K] = {[K_O] = -7, [K_SMALL_O] = -4, [K_SMALL_V] = -8, [K_DASH] = -10},
    [K_L] = {[K_O] = -6, [K_T] = -19, [K_V] = -17, [K_Y] = -21, [K_SMALL_V] = -10, [K_DASH] = -10,
             [K_QUOTE] = -20},
    [K_O] = {[K_A] = -5, [K_T] = -5, [K_V] = -4, [K_Y] = -7, [K_STOP] = -6},
    [K_P] = {[K_A] = -13, [K_J] = -14, [K_SMALL_O] = -3, [K_STOP] = -22},
    [K_T] = {[K_A] = -15, [K_J] = -16, [K_O] = -5, [K_SMALL_N] = -13, [K_SMALL_O] = -17,
             [K_SMALL_V] = -11, [K_DASH] = -14, [K_STOP] = -17},
    [K_V] = {[K_A] = -14, [K_J] = -14, [K_O] = -4, [K_SMALL_N] = -6, [K_SMALL_O] = -10,
             [K_DASH] = -7, [K_STOP] = -18},
    [K_Y] = {[K_A] = -17, [K_J] = -18, [K_O] = -7, [K_SMALL_N] = -10, [K_SMALL_O] = -16,
             [K_SMALL_V] = -6, [K_DASH] = -13, [K_STOP] = -19},
    [K_SMALL_F] = {[K_SMALL_O] = -3, [K_STOP] = -9},
    [K_SMALL_K] = {[K_SMALL_O] = -4, [K_DASH] = -6},
    [K_SMALL_N] = {[K_T] = -14, [K_V] = -7, [K_Y] = -12, [K_SMALL_V] = -2},
    [K_SMALL_O] = {[K_T] = -17, [K_V] = -10, [K_Y] = -16, [K_SMALL_K] = -4, [K_SMALL_V] = -3},
    [K_SMALL_R] = {[K_SMALL_O] = -3, [K_DASH] = -4, [K_STOP] = -14},
    [K_SMALL_V] = {[K_A] = -9, [K_T] = -11, [K_SMALL_O] = -3, [K_STOP] = -12},
    [K_DASH] = {[K_T] = -14, [K_V] = -7, [K_Y] = -13},
    [K_QUOTE] = {[K_A] = -15, [K_J] = -14, [K_SMALL_O] = -6, [K_STOP] = -12},
    [K_STOP] = {[K_O] = -6, [K_T] = -17, [K_V] = -18, [K_Y] = -19, [K_SMALL_V] = -10,
                [K_QUOTE] = -12},
};
/* clang-format on */

/* Compares a code with a table's row, whose first field is its code. */
static int compare_codes(const void *code, const void *row)
{
    return *(const uint16_t *)code - *(const uint16_t *)row;
}

/* Returns the id of the drawn glyph with this code, or 0. */
static uint32_t find_drawn(uint16_t code)
{
    if (code >= ' ' && code <= '~')
        return (uint32_t)code - ' ' + 1;
    size_t count = 0;
    const DrawnGlyph *drawn = dip_built_in_drawn(&count);
    const DrawnGlyph *found = bsearch(&code, drawn, count, sizeof *drawn, compare_codes);
    return found ? (uint32_t)(found - drawn) : 0;
}

/* Returns the id of the composed glyph with this code, or 0. */
static uint32_t find_composed(uint16_t code)
{
    size_t count = 0;
    const ComposedGlyph *composed = dip_built_in_composed(&count);
    const ComposedGlyph *found = bsearch(&code, composed, count, sizeof *composed, compare_codes);
    return found ? dip_built_in_glyph_count() - (uint32_t)(composed + count - found) : 0;
}

static GlyphParts parts_of(uint32_t id)
{
    size_t drawn_count = 0;
    const DrawnGlyph *drawn = dip_built_in_drawn(&drawn_count);
    if (id < drawn_count)
        return (GlyphParts){&drawn[id], MARK_NONE};
    size_t composed_count = 0;
    const ComposedGlyph *composed = dip_built_in_composed(&composed_count);
    size_t index = id - drawn_count;
    if (index >= composed_count)
        return (GlyphParts){&drawn[0], MARK_NONE};
    return (GlyphParts){&drawn[find_drawn(composed[index].base)], composed[index].mark};
}

uint32_t dip_built_in_glyph_count(void)
{
    size_t drawn_count = 0;
    size_t composed_count = 0;
    dip_built_in_drawn(&drawn_count);
    dip_built_in_composed(&composed_count);
    return (uint32_t)(drawn_count + composed_count);
}

uint32_t dip_built_in_glyph(uint32_t code)
{
    if (code > UINT16_MAX)
        return 0;
    uint32_t id = find_drawn((uint16_t)code);
    return id != 0 ? id : find_composed((uint16_t)code);
}

static bool is_mark_of(BuiltInMark mark, uint32_t code)
{
    /* Unicode writes the commas of Latvian letters as cedillas. */
    static const uint16_t codes[MARK_COUNT][2] = {[MARK_ACUTE] = {0x301},
                                                  [MARK_BREVE] = {0x306},
                                                  [MARK_CAPITAL_TONOS] = {0x301},
                                                  [MARK_CARON] = {0x30c},
                                                  [MARK_CEDILLA] = {0x327},
                                                  [MARK_CIRCUMFLEX] = {0x302},
                                                  [MARK_COMMA] = {0x326, 0x327},
                                                  [MARK_DIAERESIS] = {0x308},
                                                  [MARK_DIAERESIS_TONOS] = {0x344},
                                                  [MARK_DOT] = {0x307},
                                                  [MARK_DOUBLE_ACUTE] = {0x30b},
                                                  [MARK_GRAVE] = {0x300},
                                                  [MARK_MACRON] = {0x304},
                                                  [MARK_OGONEK] = {0x328},
                                                  [MARK_RING] = {0x30a},
                                                  [MARK_TILDE] = {0x303},
                                                  [MARK_TONOS] = {0x301},
                                                  [MARK_TURNED_COMMA] = {0x327}};
    return codes[mark][0] == code || codes[mark][1] == code;
}

/* Latin shares drawings with Greek and Cyrillic, but not always their marks. */
uint32_t dip_built_in_compose(uint32_t code, uint32_t mark_code)
{
    GlyphParts parts = parts_of(dip_built_in_glyph(code));
    uint32_t base = parts.base->code;
    uint32_t dotless = base == 'i' ? DOTLESS_I : base == 'j' ? DOTLESS_J : base;
    size_t count = 0;
    const ComposedGlyph *composed = dip_built_in_composed(&count);
    for (size_t i = 0; i < count && parts.mark == MARK_NONE; i++) {
        if ((composed[i].base == base || composed[i].base == dotless) &&
            (composed[i].code >= FIRST_GREEK) == (code >= FIRST_GREEK) &&
            is_mark_of(composed[i].mark, mark_code))
            return composed[i].code;
    }
    return 0;
}

/* Returns how far a base moves right to make room for its mark. */
static double indent_of(GlyphParts parts)
{
    bool is_on_left = dip_built_in_mark(parts.mark)->anchor == ANCHOR_LEFT;
    return is_on_left ? LEFT_MARK_ROOM - dip_built_in_anchor(parts.base, ANCHOR_LEFT) : 0;
}

float dip_built_in_advance(uint32_t id)
{
    GlyphParts parts = parts_of(id);
    return (float)(parts.base->advance + indent_of(parts));
}

float dip_built_in_kerning(uint32_t first_id, uint32_t second_id)
{
    GlyphParts second = parts_of(second_id);
    /* A mark on the left fills the gap that kerning would close. */
    return indent_of(second) > 0
               ? 0.0F
               : (float)kerning[parts_of(first_id).base->right][second.base->left];
}

static dip_point from_grid(dip_point point, double x)
{
    return (dip_point){x + point.x, -point.y - BUILT_IN_STROKE / 2};
}

/* Appends strokes that are drawn on the tables' grid, with their origin moved right by `x`. */
static bool add_strokes(dip_renderer *renderer, PathBuilder *builder, const char *strokes, double x)
{
    size_t first_verb = builder->verbs.count;
    size_t next = builder->points.count;
    if (!dip_builder_parse_svg(renderer, "the built-in font", builder, strokes))
        return false;
    for (size_t i = first_verb; i < builder->verbs.count; i++) {
        Verb verb = builder->verbs.items[i];
        /* A conic's last item is its weight, which must stay as it is. */
        for (size_t k = 0; k < verb_points(verb) - (verb == VERB_CONIC); k++)
            builder->points.items[next + k] = from_grid(builder->points.items[next + k], x);
        next += verb_points(verb);
    }
    if (builder->verbs.count > first_verb) {
        builder->start = from_grid(builder->start, x);
        builder->current = from_grid(builder->current, x);
    }
    return true;
}

/* Tells whether the points from `first` on rise above the small letters. */
static bool is_tall(const PathBuilder *builder, size_t first)
{
    for (size_t i = first; i < builder->points.count; i++) {
        if (builder->points.items[i].y < -BUILT_IN_X_HEIGHT)
            return true;
    }
    return false;
}

bool dip_built_in_trace(dip_renderer *renderer, uint32_t id, PathBuilder *builder)
{
    GlyphParts parts = parts_of(id);
    double indent = indent_of(parts);
    size_t first = builder->points.count;
    if (!add_strokes(renderer, builder, parts.base->strokes, indent))
        return false;
    const MarkDrawing *mark = dip_built_in_mark(parts.mark);
    const char *strokes =
        mark->tall_strokes && is_tall(builder, first) ? mark->tall_strokes : mark->strokes;
    return add_strokes(renderer, builder, strokes,
                       indent + dip_built_in_anchor(parts.base, mark->anchor));
}
