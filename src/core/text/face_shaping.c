/* Shapes letters with HarfBuzz, orders them with FriBidi, and finds breaks with libunibreak. */
#include "core/text/face_libraries.h"

#include <fribidi.h>
#ifndef __EMSCRIPTEN__
#include <linebreak.h>
#endif

enum {
    FIRST_RIGHT_TO_LEFT = 0x590, /* No earlier character has any bearing on direction. */
    /* The most characters given to FriBidi at once. Its time is quadratic in brackets and
     * isolates. */
    MOST_ORDERED = 4096,
    /* The most marks in a row in one run. HarfBuzz 6 searches back from each mark for its letter.
     * Unicode holds that no language needs over 30. */
    MOST_MARKS = 64
};

static bool run_out(dip_renderer *renderer)
{
    dip_fail(renderer, DIP_ERROR_MEMORY, "out of memory while shaping text");
    return false;
}

/* Finds where to cut a long paragraph for FriBidi: if possible between two letters of one
 * direction, where neither side affects the other. */
static size_t find_part_end(const FriBidiCharType *types, size_t first, size_t count)
{
    if (count - first <= MOST_ORDERED)
        return count;
    for (size_t end = first + MOST_ORDERED; end > first + MOST_ORDERED / 2; end--) {
        if (FRIBIDI_IS_LETTER(types[end]) && types[end] == types[end - 1])
            return end;
    }
    return first + MOST_ORDERED;
}

static bool find_levels(dip_renderer *renderer, Letters *letters)
{
    size_t count = letters->codes.count;
    if (!ARRAY_RESERVE(renderer, letters->scratch, 2 * count))
        return false;
    FriBidiStrIndex length = (FriBidiStrIndex)count;
    FriBidiCharType *types = letters->scratch.items;
    FriBidiBracketType *brackets = letters->scratch.items + count;
    FriBidiParType direction = FRIBIDI_PAR_ON;
    fribidi_get_bidi_types(letters->codes.items, length, types);
    fribidi_get_bracket_types(letters->codes.items, length, types, brackets);
    for (size_t first = 0, end = 0; first < count; first = end) {
        end = find_part_end(types, first, count);
        if (!fribidi_get_par_embedding_levels_ex(types + first, brackets + first,
                                                 (FriBidiStrIndex)(end - first), &direction,
                                                 letters->levels.items + first))
            return run_out(renderer);
    }
    letters->right_to_left = direction == FRIBIDI_PAR_RTL;
    return true;
}

#ifndef __EMSCRIPTEN__
/* libunibreak 1.1 aborts on U+FFFF and on the regional indicators, of which two make a flag. It is
 * given characters that break alike instead: a letter, and for a flag an ideograph with a mark. */
static void write_stand_ins(const Letters *letters, uint32_t *stand_ins)
{
    bool is_half_flag = false;
    for (size_t i = 0; i < letters->codes.count; i++) {
        uint32_t code = letters->codes.items[i];
        bool is_indicator = code >= 0x1f1e6 && code <= 0x1f1ff;
        is_half_flag = is_indicator && !is_half_flag;
        if (is_indicator)
            code = is_half_flag ? 0x4e00 : 0x301;
        stand_ins[i] = code == 0xffff ? 'a' : code;
    }
}
#endif

bool dip_letters_analyse(dip_renderer *renderer, Letters *letters)
{
#ifndef __EMSCRIPTEN__ /* A browser keeps a bitmap font's breaks. */
    if (!ARRAY_RESERVE(renderer, letters->scratch, letters->codes.count))
        return false;
    char *breaks = letters->breaks.items;
    write_stand_ins(letters, letters->scratch.items);
    set_linebreaks_utf32(letters->scratch.items, letters->codes.count, NULL, breaks);
    for (size_t i = 0; i < letters->codes.count; i++)
        breaks[i] = (char)(breaks[i] == LINEBREAK_ALLOWBREAK || breaks[i] == LINEBREAK_MUSTBREAK);
#endif
    bool may_turn = false;
    for (size_t i = 0; i < letters->codes.count; i++)
        may_turn |= letters->codes.items[i] >= FIRST_RIGHT_TO_LEFT;
    return !may_turn || find_levels(renderer, letters);
}

bool dip_face_has(const Face *face, uint32_t code)
{
    hb_codepoint_t id = 0;
    return hb_font_get_nominal_glyph(face->shaper, code, &id);
}

/* Joiners and other format characters count as marks, since they do not part a mark from its
 * letter. */
static bool is_mark(hb_unicode_funcs_t *unicode, uint32_t code)
{
    hb_unicode_general_category_t category = hb_unicode_general_category(unicode, code);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_FORMAT;
}

/* Returns the end of the run of one script. Punctuation and marks go with what is around them. */
static size_t find_script(const Letters *letters, size_t first, size_t end, hb_script_t *script)
{
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    *script = HB_SCRIPT_COMMON;
    for (size_t i = first, marks = 0; i < end; i++) {
        marks = is_mark(unicode, letters->codes.items[i]) ? marks + 1 : 0;
        if (marks > MOST_MARKS)
            return i;
        hb_script_t own = hb_unicode_script(unicode, letters->codes.items[i]);
        if (own == HB_SCRIPT_COMMON || own == HB_SCRIPT_INHERITED || own == HB_SCRIPT_UNKNOWN)
            continue;
        if (*script != HB_SCRIPT_COMMON && own != *script)
            return i;
        *script = own;
    }
    return end;
}

static bool take_glyphs(dip_renderer *renderer, const Font *font, ShapedGlyphs *glyphs)
{
    unsigned count = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(font->face->buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(font->face->buffer, NULL);
    if (!ARRAY_RESERVE(renderer, *glyphs, glyphs->count + count))
        return false;
    for (unsigned i = 0; i < count; i++) {
        ShapedGlyph *glyph = &glyphs->items[glyphs->count++];
        *glyph = (ShapedGlyph){infos[i].codepoint,
                               infos[i].cluster,
                               (float)positions[i].x_advance,
                               {(float)positions[i].x_offset, -(float)positions[i].y_offset}};
        if (!dip_face_measure(renderer, font, &glyph->id))
            return false;
    }
    return true;
}

bool dip_face_shape(dip_renderer *renderer, const Font *font, const Letters *letters, size_t first,
                    size_t end, ShapedGlyphs *glyphs)
{
    hb_buffer_t *buffer = font->face->buffer;
    bool right_to_left = letters->levels.items[first] % 2;
    for (size_t next = first; first < end; first = next) {
        hb_script_t script = HB_SCRIPT_COMMON;
        next = find_script(letters, first, end, &script);
        /* No language is set, since a guess would make the picture depend on the locale. */
        hb_buffer_reset(buffer);
        hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
        hb_buffer_set_script(buffer, script);
        hb_buffer_set_direction(buffer, right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        hb_buffer_add_codepoints(buffer, letters->codes.items, (int)letters->codes.count,
                                 (unsigned)first, (int)(next - first));
        hb_shape(font->face->shaper, buffer, NULL, 0);
        if (!hb_buffer_allocation_successful(buffer))
            return run_out(renderer);
        if (right_to_left)
            hb_buffer_reverse_clusters(buffer);
        if (!take_glyphs(renderer, font, glyphs))
            return false;
    }
    return true;
}
