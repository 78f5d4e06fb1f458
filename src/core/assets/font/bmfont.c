/* Makes a font from a BMFont's tree. */
#include "core/assets/font/bmfont.h"

#include <string.h>

enum {
    MOST_PAGES = 256,
    LAST_CODE = 0x10ffff
};

/* XML has a list's items within a tag of their own, and the other forms do not. */
static const Element *first_listed(const Element *root, const char *list, const char *name)
{
    const Element *item = dip_child(dip_child(root, list), name);
    return item ? item : dip_child(root, name);
}

static const Element *next_listed(const Reading *reading, const Element *item)
{
    const Element *next = reading->failed ? NULL : item->next;
    while (next && strcmp(next->name, item->name) != 0)
        next = next->next;
    return next;
}

static float read_length(Reading *reading, const Element *element, const char *name)
{
    return (float)dip_read_number(reading, element, name, 0, DIP_MAX_SIZE);
}

static void read_metrics(Reading *reading, const Element *root, Font *font)
{
    const Element *info = dip_child(root, "info");
    const Element *common = dip_child(root, "common");
    double line_height = read_length(reading, common, "lineHeight");
    if (!(line_height >= 1))
        dip_reading_fail(reading, common ? common : root, DIP_ERROR_FORMAT,
                         "this is not a whole BMFont: it needs a lineHeight of at least 1");
    if (dip_read_flag(reading, common, "packed", false))
        dip_reading_fail(reading, common, DIP_ERROR_UNSUPPORTED,
                         "glyphs that are packed into channels are not supported");
    if (dip_child(root, "distanceField"))
        dip_reading_fail(reading, dip_child(root, "distanceField"), DIP_ERROR_UNSUPPORTED,
                         "distance fields are not supported; load the outline font instead");
    double size = fabsf(read_length(reading, info, "size"));
    font->metrics = dip_font_metrics(size >= 1 ? size : line_height,
                                     read_length(reading, common, "base"), line_height);
    font->crisp |= !dip_read_flag(reading, info, "smooth", true);
}

static void read_page(Reading *reading, const Element *page, bool is_first_page, Font *font)
{
    size_t id = (size_t)read_int(reading, page, "id", 0, 0, MOST_PAGES - 1);
    if (id < font->pages.count && font->pages.items[id]) {
        dip_reading_fail(reading, page, DIP_ERROR_FORMAT, "page %zu is given twice", id);
        return;
    }
    reading->greys_are_alpha = true;
    dip_texture image = dip_reading_page(reading, page, dip_child(page, "file"), is_first_page);
    if (reading->failed ||
        !dip_reading_check(reading, page, ARRAY_EXTEND(reading->renderer, font->pages, id + 1)))
        return;
    Texture *texture = texture_in_slot(reading->renderer->resources, id_slot(image.id));
    texture->users++;
    font->pages.items[id] = texture;
}

static void check_place(Reading *reading, const Element *item, const Font *font, size_t page,
                        dip_rect rect)
{
    if (page >= font->pages.count || !font->pages.items[page]) {
        dip_reading_fail(reading, item, DIP_ERROR_FORMAT, "there is no page %zu", page);
        return;
    }
    dip_size size = font->pages.items[page]->state.pixmap->size;
    if (rect.x + rect.width > size.width || rect.y + rect.height > size.height)
        dip_reading_fail(reading, item, DIP_ERROR_FORMAT,
                         "the glyph, %dx%d at (%d, %d), does not lie inside its %dx%d page",
                         rect.width, rect.height, rect.x, rect.y, size.width, size.height);
}

/* A font that was not saved as Unicode has the codes of a Windows character set. ANSI, the usual
 * one, differs from Unicode only from 128 to 159. */
static int32_t read_code(Reading *reading, const Element *item, const char *name, bool is_ansi)
{
    static const uint16_t ansi[32] = {
        0x20ac, 0x0081, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x008d, 0x017d, 0x008f, 0x0090, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0x009d, 0x017e, 0x0178};
    int32_t code = read_int(reading, item, name, -2, -1, LAST_CODE);
    return is_ansi && code >= 128 && code < 160 ? ansi[code - 128] : code;
}

/* Returns whether the ids are in ANSI. Hiero writes unicode=0 and no charset, but means Unicode. */
static bool read_charset(Reading *reading, const Element *root)
{
    const Element *info = dip_child(root, "info");
    const char *charset = dip_read_text(reading, info, "charset", "");
    if (!charset[0] || strcmp(dip_read_text(reading, info, "unicode", ""), "0") != 0)
        return false;
    if (strcmp(charset, "ANSI") != 0)
        dip_reading_warn(reading, info,
                         "the charset \"%.60s\" is not supported, so characters other than ASCII "
                         "may be wrong: save the font as Unicode",
                         charset);
    return strcmp(charset, "ANSI") == 0;
}

/* The id -1 is the exporter's own mark for a missing character, which is not used. */
static void read_char(Reading *reading, const Element *item, bool is_ansi, Font *font)
{
    int32_t code = read_code(reading, item, "id", is_ansi);
    dip_rect rect = {.x = read_int(reading, item, "x", -1, 0, DIP_MAX_SIZE)};
    rect.y = read_int(reading, item, "y", -1, 0, DIP_MAX_SIZE);
    rect.width = read_int(reading, item, "width", -1, 0, DIP_MAX_SIZE);
    rect.height = read_int(reading, item, "height", -1, 0, DIP_MAX_SIZE);
    Glyph glyph = {.page_x = (uint16_t)rect.x, .page_y = (uint16_t)rect.y, .form = GLYPH_ON_PAGE};
    glyph.left = read_length(reading, item, "xoffset");
    glyph.top = read_length(reading, item, "yoffset") - (float)font->metrics.ascent;
    glyph.right = glyph.left + (float)rect.width;
    glyph.bottom = glyph.top + (float)rect.height;
    glyph.advance = read_length(reading, item, "xadvance");
    glyph.page = (uint16_t)read_int(reading, item, "page", 0, 0, MOST_PAGES - 1);
    if (!dip_child(item, "xadvance"))
        dip_reading_fail(reading, item, DIP_ERROR_FORMAT, "xadvance is missing");
    if (rect.width > 0 && rect.height > 0)
        check_place(reading, item, font, glyph.page, rect);

    dip_renderer *renderer = reading->renderer;
    if (code >= 0 && !reading->failed &&
        dip_reading_check(
            reading, item,
            ARRAY_RESERVE(renderer, font->glyphs, font->glyphs.count + 1) &&
                dip_table_put(renderer, &font->glyph_ids, (uint64_t)code, font->glyphs.count)))
        font->glyphs.items[font->glyphs.count++] = glyph;
}

static void read_kerning(Reading *reading, const Element *item, bool is_ansi, Font *font)
{
    int32_t first = read_code(reading, item, "first", is_ansi);
    int32_t second = read_code(reading, item, "second", is_ansi);
    float amount = read_length(reading, item, "amount");
    uint32_t bits = 0;
    memcpy(&bits, &amount, sizeof bits);
    if (first >= 0 && second >= 0 && !reading->failed)
        dip_reading_check(reading, item,
                          dip_table_put(reading->renderer, &font->kerning,
                                        kerning_key((uint32_t)first, (uint32_t)second), bits));
}

void dip_bmfont_read(Reading *reading, const Element *root, Font *font)
{
    font->kind = dip_bitmap_font_kind();
    read_metrics(reading, root, font);
    dip_reading_check(reading, root, ARRAY_EXTEND(reading->renderer, font->glyphs, 1));
    const Element *first_page = first_listed(root, "pages", "page");
    for (const Element *item = first_page; item; item = next_listed(reading, item))
        read_page(reading, item, item == first_page, font);
    bool is_ansi = read_charset(reading, root);
    int32_t count = 0;
    for (const Element *item = first_listed(root, "chars", "char"); item;
         item = next_listed(reading, item), count++)
        read_char(reading, item, is_ansi, font);
    for (const Element *item = first_listed(root, "kernings", "kerning"); item;
         item = next_listed(reading, item))
        read_kerning(reading, item, is_ansi, font);

    /* Some exporters count one too many. */
    const Element *chars = dip_child(root, "chars");
    int32_t promised = read_int(reading, chars, "count", 0, INT32_MIN, INT32_MAX);
    if (count == 0)
        dip_reading_fail(reading, root, DIP_ERROR_FORMAT, "the font has no characters");
    else if (count + 1 < promised)
        dip_reading_warn(reading, chars, "only %d of the %d characters are there", count, promised);
}
