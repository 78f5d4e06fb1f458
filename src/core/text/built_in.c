/* Finds the built-in font's glyphs in its tables, kerns them, and turns them into paths. */
#include "core/text/built_in.h"

#include "core/text/built_in_tables.h"

#include <stdlib.h>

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

static const DrawnGlyph *drawing_of(uint32_t id)
{
    size_t count = 0;
    const DrawnGlyph *drawn = dip_built_in_drawn(&count);
    return &drawn[id < count ? id : 0];
}

uint32_t dip_built_in_glyph_count(void)
{
    size_t count = 0;
    dip_built_in_drawn(&count);
    return (uint32_t)count;
}

uint32_t dip_built_in_glyph(uint32_t code)
{
    if (code >= ' ' && code <= '~')
        return code - ' ' + 1;
    if (code > UINT16_MAX)
        return 0;
    uint16_t key = (uint16_t)code;
    size_t count = 0;
    const DrawnGlyph *drawn = dip_built_in_drawn(&count);
    const DrawnGlyph *found = bsearch(&key, drawn, count, sizeof *drawn, compare_codes);
    return found ? (uint32_t)(found - drawn) : 0;
}

float dip_built_in_advance(uint32_t id)
{
    return drawing_of(id)->advance;
}

float dip_built_in_kerning(uint32_t first_id, uint32_t second_id)
{
    return kerning[drawing_of(first_id)->right][drawing_of(second_id)->left];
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

bool dip_built_in_trace(dip_renderer *renderer, uint32_t id, PathBuilder *builder)
{
    return add_strokes(renderer, builder, drawing_of(id)->strokes, 0);
}
