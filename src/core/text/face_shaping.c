/* Shapes letters with HarfBuzz, and orders them with FriBidi. */
#include "core/text/face_libraries.h"

#include <fribidi.h>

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

static bool find_levels(dip_renderer *renderer, Letters *letters, FriBidiParType direction)
{
    size_t count = letters->codes.count;
    if (!ARRAY_RESERVE(renderer, letters->scratch, 2 * count))
        return false;
    FriBidiStrIndex length = (FriBidiStrIndex)count;
    FriBidiCharType *types = letters->scratch.items;
    FriBidiBracketType *brackets = letters->scratch.items + count;
    fribidi_get_bidi_types(letters->codes.items, length, types);
    fribidi_get_bracket_types(letters->codes.items, length, types, brackets);
    for (size_t first = 0, end = 0; first < count; first = end) {
        end = find_part_end(types, first, count);
        if (!fribidi_get_par_embedding_levels_ex(types + first, brackets + first,
                                                 (FriBidiStrIndex)(end - first), &direction,
                                                 letters->levels.items + first))
            return run_out(renderer);
    }
    letters->base_level = (int8_t)(direction == FRIBIDI_PAR_RTL);
    return true;
}

bool dip_face_analyse(dip_renderer *renderer, Letters *letters, dip_text_direction direction,
                      const char *language)
{
    static const FriBidiParType directions[] = {[DIP_TEXT_AUTO] = FRIBIDI_PAR_ON,
                                                [DIP_TEXT_LEFT_TO_RIGHT] = FRIBIDI_PAR_LTR,
                                                [DIP_TEXT_RIGHT_TO_LEFT] = FRIBIDI_PAR_RTL};
    bool may_turn = direction == DIP_TEXT_RIGHT_TO_LEFT;
    for (size_t i = 0; i < letters->codes.count; i++)
        may_turn |= letters->codes.items[i] >= FIRST_RIGHT_TO_LEFT;
    return letters->codes.count == 0 ||
           (dip_letters_find_lines(renderer, letters, language) &&
            (!may_turn || find_levels(renderer, letters, directions[direction])));
}

bool dip_face_has(const Font *font, uint32_t code)
{
    hb_codepoint_t id = 0;
    return hb_font_get_nominal_glyph(font->face->shaper, code, &id);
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
        if (*script == HB_SCRIPT_COMMON)
            *script = own;
        else if (own != *script && letters->details.items[i].place & STARTS_GRAPHEME)
            return i;
    }
    return end;
}

/* Each letter's cluster is its grapheme, so that HarfBuzz never parts one. `*grapheme` is that of
 * the letter before. No ligature may span a soft hyphen, or a line could not end there; but right
 * to left, a non-joiner in its place would also part letters that join. */
static void add_letters(hb_buffer_t *buffer, const Letters *letters, size_t first, size_t end,
                        size_t *grapheme)
{
    hb_buffer_add_codepoints(buffer, letters->codes.items, (int)letters->codes.count,
                             (unsigned)first, (int)(end - first));
    unsigned count = 0;
    hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    for (unsigned i = 0; i < count; i++) {
        if (letters->details.items[first + i].place & STARTS_GRAPHEME)
            *grapheme = first + i;
        infos[i].cluster = (uint32_t)*grapheme;
        if (infos[i].codepoint == SOFT_HYPHEN && letters->levels.items[first] % 2 == 0)
            infos[i].codepoint = ZERO_WIDTH_NON_JOINER;
    }
}

/* A thickened glyph takes that much more room. */
static bool take_glyphs(dip_renderer *renderer, const FontInstance *instance, ShapedGlyphs *glyphs)
{
    hb_buffer_t *buffer = instance->font->face->buffer;
    unsigned count = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL);
    if (!ARRAY_RESERVE(renderer, *glyphs, glyphs->count + count))
        return false;
    for (unsigned i = 0; i < count; i++) {
        float widening = positions[i].x_advance != 0 ? (float)instance->thickening : 0;
        glyphs->items[glyphs->count++] =
            (ShapedGlyph){infos[i].codepoint,
                          infos[i].cluster,
                          (float)positions[i].x_advance + 2 * widening,
                          {(float)positions[i].x_offset + widening, -(float)positions[i].y_offset}};
    }
    return true;
}

bool dip_face_shape(dip_renderer *renderer, const FontInstance *instance,
                    const ShapeRequest *request, ShapedGlyphs *glyphs)
{
    hb_feature_t features[MOST_FEATURES];
    for (size_t i = 0; i < request->feature_count; i++) {
        FontFeature feature = request->features[i];
        features[i] = (hb_feature_t){hb_tag_from_string(feature.tag, sizeof feature.tag),
                                     feature.value, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END};
    }
    hb_buffer_t *buffer = instance->font->face->buffer;
    bool right_to_left = request->letters->levels.items[request->first] % 2;
    size_t grapheme = request->first;
    for (size_t first = request->first, next = 0; first < request->end; first = next) {
        hb_script_t script = HB_SCRIPT_COMMON;
        next = find_script(request->letters, first, request->end, &script);
        hb_buffer_reset(buffer);
        hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
        hb_buffer_set_script(buffer, script);
        hb_buffer_set_direction(buffer, right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        /* No language is guessed, since that would make the picture depend on the locale. */
        hb_buffer_set_language(buffer, hb_language_from_string(request->language, -1));
        add_letters(buffer, request->letters, first, next, &grapheme);
        hb_shape(instance->shaper, buffer, features, (unsigned)request->feature_count);
        if (!hb_buffer_allocation_successful(buffer))
            return run_out(renderer);
        if (right_to_left)
            hb_buffer_reverse_clusters(buffer);
        if (!take_glyphs(renderer, instance, glyphs))
            return false;
    }
    return true;
}
