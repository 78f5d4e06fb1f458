/* Loads fonts: tells a BMFont from an outline font, and hands each to its reader. */
#include "core/assets/font/font_file.h"

#include "core/assets/font/bmfont.h"
#include "core/base/strings.h"

#include <string.h>

static bool starts_with(Contents contents, const char *start)
{
    return contents.size >= strlen(start) && memcmp(contents.bytes, start, strlen(start)) == 0;
}

static Contents skip_bytes(Contents contents, size_t count)
{
    return (Contents){(const char *)contents.bytes + count, contents.size - count};
}

/* Returns false if the file is not a BMFont. */
static bool parse_bmfont(Reading *reading, Element *root, Contents contents)
{
    Contents text = skip_bytes(contents, starts_with(contents, "\xef\xbb\xbf") ? 3 : 0);
    Contents word = text;
    while (word.size > 0 && memchr(BLANKS, *(const char *)word.bytes, sizeof BLANKS - 1))
        word = skip_bytes(word, 1);
    bool is_utf_16 = starts_with(contents, "\xff\xfe") || starts_with(contents, "\xfe\xff");
    if (starts_with(contents, "BMF"))
        dip_bmfont_parse_binary(reading, root, contents.bytes, contents.size);
    else if (starts_with(word, "info") || starts_with(word, "common"))
        dip_bmfont_parse_text(reading, root, text.bytes, text.size);
    else if (starts_with(word, "<") ||
             (is_utf_16 && contents.size >= 4 && memchr(contents.bytes, '<', 4)))
        dip_document_parse_xml(reading, root, contents.bytes, contents.size);
    else if (is_utf_16)
        dip_reading_fail(reading, NULL, DIP_ERROR_FORMAT,
                         "%.500s: the file is UTF-16; save it as UTF-8", root->path);
    else
        return false;
    return true;
}

static bool check_axes(dip_renderer *renderer, const char *caller, const dip_font_desc *desc)
{
    if (!dip_check_count(renderer, caller, "axes", desc->axis_count, DIP_MAX_FONT_AXES) ||
        (desc->axis_count > 0 && !dip_check_pointer(renderer, caller, "axes", desc->axes)))
        return false;
    for (size_t i = 0; i < desc->axis_count; i++) {
        if (!dip_check_pointer(renderer, caller, "an axis's tag", desc->axes[i].tag))
            return false;
    }
    return true;
}

Font *dip_font_begin(dip_renderer *renderer, const char *caller, const dip_font_desc **desc)
{
    static const dip_font_desc defaults;
    *desc = *desc ? *desc : &defaults;
    return dip_check_open(renderer, caller) && CHECK_DESC(renderer, caller, "desc", *desc) &&
                   dip_check_range(renderer, caller, "index", (*desc)->index, 0, UINT16_MAX) &&
                   check_axes(renderer, caller, *desc)
               ? dip_font_start(renderer, caller, *desc)
               : NULL;
}

dip_font dip_font_end(dip_renderer *renderer, Font *font, bool succeeded)
{
    if (succeeded)
        return (dip_font){pool_id(&renderer->fonts->pool, font->slot)};
    dip_font_discard(renderer, font);
    return (dip_font){0};
}

static bool read_file(Reading *reading, const char *path, const dip_font_desc *desc,
                      OutlineReader read_outlines, Font *font)
{
    dip_renderer *renderer = reading->renderer;
    Contents contents;
    if (dip_reading_check(reading, NULL,
                          dip_file_open(renderer, path, DIP_MAX_FONT_BYTES, &contents))) {
        Element root = {.name = "", .text = "", .path = path};
        bool is_bitmap = parse_bmfont(reading, &root, contents);
        void *owned = renderer->file_reader.read ? NULL : (void *)contents.bytes;
        FaceSource source = {path, contents.bytes, contents.size, owned};
        if (!is_bitmap)
            dip_reading_check(reading, NULL, read_outlines(renderer, font, &source, desc));
        if (source.owned == owned)
            dip_file_close(renderer, contents);
        if (is_bitmap && (desc->instance || desc->axis_count > 0))
            dip_reading_fail(reading, &root, DIP_ERROR_ARGUMENT,
                             "a BMFont has no axes and no instances");
        if (is_bitmap && !reading->failed)
            dip_bmfont_read(reading, &root, font);
    }
    return dip_reading_end(reading);
}

dip_font dip_font_read_file(dip_renderer *renderer, const char *caller, const char *path,
                            const dip_font_desc *desc, OutlineReader read_outlines)
{
    Font *font = dip_font_begin(renderer, caller, &desc);
    if (!font)
        return (dip_font){0};
    Reading reading;
    return dip_font_end(renderer, font,
                        dip_reading_begin(&reading, renderer, caller, path, DIP_MAX_SHEET_VALUES) &&
                            read_file(&reading, path, desc, read_outlines, font));
}

static bool refuse_outlines(dip_renderer *renderer, Font *font, FaceSource *source,
                            const dip_font_desc *desc)
{
    (void)font, (void)desc;
    dip_fail(renderer, DIP_ERROR_FORMAT,
             "%.500s: this is not a BMFont; dip_font_load() reads other fonts", source->name);
    return false;
}

dip_font dip_font_load_bitmap(dip_renderer *renderer, const char *path, const dip_font_desc *desc)
{
    return dip_font_read_file(renderer, __func__, path, desc, refuse_outlines);
}
