/* Makes a font of a BMFont's tree. */
#include "core/assets/bmfont.h"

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
    font->metrics = (FontMetrics){size >= 1 ? size : line_height,
                                  read_length(reading, common, "base"), line_height};
    font->crisp |= !dip_read_flag(reading, info, "smooth", true);
}

static void read_page(Reading *reading, const Element *page, Font *font)
{
    size_t id = (size_t)read_int(reading, page, "id", 0, 0, MOST_PAGES - 1);
    const char *path = dip_read_path(reading, page, "file");
    if (!path || (id < font->pages.count && font->pages.items[id])) {
        dip_reading_fail(reading, page, DIP_ERROR_FORMAT, "page %zu %s", id,
                         path ? "is given twice" : "names no file");
        return;
    }
    dip_texture image = dip_reading_image(reading, page, path, (dip_color){0});
    if (reading->failed ||
        !dip_reading_check(reading, page, ARRAY_EXTEND(reading->renderer, font->pages, id + 1)))
        return;
    Texture *texture = texture_in_slot(reading->renderer->resources, id_slot(image.id));
    dip_texture_grey_to_alpha(texture);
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

/* The id -1 is the exporter's own mark for a missing character, which is not used. */
static void read_char(Reading *reading, const Element *item, Font *font)
{
    int32_t code = read_int(reading, item, "id", -2, -1, LAST_CODE);
    dip_rect rect = {.x = read_int(reading, item, "x", -1, 0, DIP_MAX_SIZE)};
    rect.y = read_int(reading, item, "y", -1, 0, DIP_MAX_SIZE);
    rect.width = read_int(reading, item, "width", -1, 0, DIP_MAX_SIZE);
    rect.height = read_int(reading, item, "height", -1, 0, DIP_MAX_SIZE);
    Glyph glyph = {.page_x = (uint16_t)rect.x, .page_y = (uint16_t)rect.y, .measured = true};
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

static void read_kerning(Reading *reading, const Element *item, Font *font)
{
    int32_t first = read_int(reading, item, "first", -2, -1, LAST_CODE);
    int32_t second = read_int(reading, item, "second", -2, -1, LAST_CODE);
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
    read_metrics(reading, root, font);
    dip_reading_check(reading, root, ARRAY_EXTEND(reading->renderer, font->glyphs, 1));
    for (const Element *item = first_listed(root, "pages", "page"); item;
         item = next_listed(reading, item))
        read_page(reading, item, font);
    int32_t count = 0;
    for (const Element *item = first_listed(root, "chars", "char"); item;
         item = next_listed(reading, item), count++)
        read_char(reading, item, font);
    for (const Element *item = first_listed(root, "kernings", "kerning"); item;
         item = next_listed(reading, item))
        read_kerning(reading, item, font);

    /* Some exporters count one too many. */
    const Element *chars = dip_child(root, "chars");
    int32_t promised = read_int(reading, chars, "count", 0, INT32_MIN, INT32_MAX);
    if (count == 0)
        dip_reading_fail(reading, root, DIP_ERROR_FORMAT, "the font has no characters");
    else if (count + 1 < promised)
        dip_reading_warn(reading, chars, "only %d of the %d characters are there", count, promised);
}
