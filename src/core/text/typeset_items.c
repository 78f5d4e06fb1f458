/* Cuts a paragraph into items: finds a font for each grapheme, and joins those that are alike. */
#include "core/text/typesetter.h"

enum {
    TEXT_SELECTOR = 0xfe0e,
    EMOJI_SELECTOR = 0xfe0f,
    KEYCAP = 0x20e3
};

Font *dip_font_having(Font *font, uint32_t code)
{
    while (font && !font->kind->has(font, code))
        font = font->fallback;
    return font;
}

size_t dip_run_after(const TextRun *runs, size_t count, size_t offset)
{
    size_t first = 0;
    while (first < count) {
        size_t middle = first + (count - first) / 2;
        if (runs[middle].end <= offset)
            first = middle + 1;
        else
            count = middle;
    }
    return first;
}

static bool wants_color(const Letters *letters, size_t first, size_t end)
{
    bool is_emoji = false;
    for (size_t i = first; i < end; i++) {
        uint32_t code = letters->codes.items[i];
        if (code == TEXT_SELECTOR)
            return false;
        is_emoji |= letters->details.items[i].properties & IS_EMOJI || code == EMOJI_SELECTOR ||
                    code == KEYCAP;
    }
    return is_emoji;
}

static bool has_all(const Font *font, const Letters *letters, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        if (!(letters->details.items[i].properties & IS_IGNORABLE) &&
            !font->kind->has(font, letters->codes.items[i]))
            return false;
    }
    return true;
}

/* A grapheme is never parted between fonts. One that no font has, or that is invisible, stays with
 * the `previous` font, where shaping may still handle it. A space needs no glyph. */
static Font *choose_font(Font *chain, Font *previous, const Letters *letters, size_t first,
                         size_t end)
{
    uint32_t code = letters->codes.items[first];
    if (!chain->fallback || (is_space(code) && end - first == 1))
        return chain;
    if (code == SOFT_HYPHEN && !previous->kind->has(previous, '-'))
        return chain;
    if (letters->details.items[first].properties & IS_IGNORABLE)
        return previous;
    for (Font *font = wants_color(letters, first, end) ? chain : NULL; font;
         font = font->fallback) {
        if (font->has_color && font->kind->has(font, code))
            return font;
    }
    for (Font *font = chain; font; font = font->fallback) {
        if (has_all(font, letters, first, end))
            return font;
    }
    Font *font = dip_font_having(chain, code);
    return font ? font : previous;
}

static const FontKind *analyser_of(const Font *font)
{
    while (!font->kind->analyse && font->fallback)
        font = font->fallback;
    return font->kind->analyse ? font->kind : NULL;
}

/* Returns a kind of font that knows Unicode's rules, if the style or a run has one, even as a
 * fallback; else NULL. */
static const FontKind *find_analyser(const Typesetter *typesetter, const ParagraphSource *source)
{
    const FontKind *kind = analyser_of(typesetter->params->font);
    for (size_t i = 0; i < source->run_count && !kind; i++)
        kind = analyser_of(source->runs[i].font);
    return kind;
}

static bool read_letters(Typesetter *typesetter, const ParagraphSource *source)
{
    Letters *letters = &typesetter->letters;
    if (!dip_letters_start(typesetter->renderer, letters, source->length))
        return false;
    size_t done = 0;
    for (const TextRun *run = source->runs; run < source->runs + source->run_count; run++) {
        if (!run->image)
            continue;
        dip_letters_decode(letters, source->text, done, run->start - source->start);
        done = run->end - source->start;
        dip_letters_substitute(letters, OBJECT_REPLACEMENT, run->start - source->start, done);
    }
    dip_letters_decode(letters, source->text, done, source->length);
    dip_letters_segment(letters);
    const FontKind *kind = find_analyser(typesetter, source);
    const char *language = typesetter->params->language;
    return !kind || kind->analyse(typesetter->renderer, letters, source->direction,
                                  *language ? language : NULL);
}

/* What the graphemes of an item share. */
typedef struct ItemStyle {
    Font *chain, *font;
    double size, aspect; /* The aspect is zero for text. */
    int32_t weight;
    int8_t level;
} ItemStyle;

static ItemStyle style_at_offset(const Typesetter *typesetter, const ParagraphSource *source,
                                 size_t offset)
{
    const LayoutParams *params = typesetter->params;
    size_t index = dip_run_after(source->runs, source->run_count, offset);
    if (index == source->run_count || source->runs[index].start > offset)
        return (ItemStyle){.chain = params->font, .size = params->size, .weight = params->weight};
    const TextRun *run = &source->runs[index];
    dip_size frame = rect_size(run->frame);
    return (ItemStyle){.chain = run->font,
                       .size = run->size,
                       .aspect = run->image ? (double)frame.width / frame.height : 0,
                       .weight = run->weight};
}

static bool goes_on_item(ItemStyle a, ItemStyle b)
{
    return a.font == b.font && a.size == b.size && a.weight == b.weight && a.level == b.level &&
           a.aspect == 0 && b.aspect == 0;
}

static bool add_item(Typesetter *typesetter, ItemStyle style, size_t first, size_t end)
{
    Item item = {.size = style.size * typesetter->shrinkage};
    if (style.aspect == 0) {
        item.instance = dip_font_instance(typesetter->renderer, style.font, style.weight);
        if (!item.instance)
            return false;
    }
    return dip_typeset_clusters(typesetter, item, style.aspect, first, end);
}

bool dip_typeset_items(Typesetter *typesetter, const ParagraphSource *source)
{
    const Letters *letters = &typesetter->letters;
    if (!read_letters(typesetter, source) ||
        !ARRAY_RESERVE(typesetter->renderer, typesetter->clusters,
                       typesetter->clusters.count + letters->codes.count + 1))
        return false;
    ItemStyle open = {.chain = typesetter->params->font, .font = typesetter->params->font};
    size_t first = 0;
    for (size_t i = 0, next = 0; i < letters->codes.count; i = next) {
        next = next_grapheme(letters, i);
        ItemStyle own =
            style_at_offset(typesetter, source, source->start + letters->details.items[i].offset);
        own.font = choose_font(own.chain, own.chain == open.chain ? open.font : own.chain, letters,
                               i, next);
        own.weight = font_weight(own.font, own.weight);
        own.level = letters->levels.items[i];
        if (i > 0 && !goes_on_item(open, own)) {
            if (!add_item(typesetter, open, first, i))
                return false;
            first = i;
        }
        open = own;
    }
    return letters->codes.count == 0 || add_item(typesetter, open, first, letters->codes.count);
}
