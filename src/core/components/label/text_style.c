/* Checks the caller's text and style, and fills in the style's defaults. */
#include "core/components/label/text_layout.h"

#include <string.h>

enum {
    OUTLINE_FONT_SIZE = 16
};

static bool check_style(dip_renderer *renderer, const char *caller, const dip_text_style *style)
{
    return CHECK_DESC(renderer, caller, "style", style) &&
           dip_check_limit(renderer, caller, "size", style->size, 0, DIP_MAX_TEXT_SIZE) &&
           dip_check_limit(renderer, caller, "outline_width", style->outline_width, 0,
                           DIP_MAX_TEXT_SIZE) &&
           dip_check_range(renderer, caller, "width", style->width, 0, DIP_MAX_COORDINATE) &&
           dip_check_enum(renderer, caller, "align", style->align, DIP_ALIGN_RIGHT) &&
           dip_check_range(renderer, caller, "line_spacing", style->line_spacing, 0, 1000) &&
           dip_check_range(renderer, caller, "max_lines", style->max_lines, 0, INT32_MAX) &&
           dip_check_pair(renderer, caller, "pivot", style->pivot.x, style->pivot.y, 1000) &&
           dip_check_factors(renderer, caller, "shadow_offset", style->shadow_offset);
}

bool dip_text_style_read(dip_renderer *renderer, const char *caller, const dip_text_style *given,
                         TextStyle *style)
{
    Font *font =
        check_style(renderer, caller, given) ? find_font(renderer, caller, given->font) : NULL;
    if (!font)
        return false;
    double own_size = font->face ? OUTLINE_FONT_SIZE : font->metrics.em;
    style->font = font;
    style->params =
        (LayoutParams){.font_serial = font->serial,
                       .size = given->size > 0 ? given->size : own_size,
                       .width = given->width,
                       .line_spacing = given->line_spacing > 0 ? given->line_spacing : 1,
                       .pivot = given->pivot,
                       .max_lines = given->max_lines > 0 ? given->max_lines : INT32_MAX,
                       .align = (uint16_t)given->align,
                       .ellipsis = given->ellipsis};
    style->paint =
        (TextPaint){.color = pixel_from_color(color_or_white(given->color)),
                    .shadow_color = pixel_from_color(given->shadow_color),
                    .revealed = given->revealed ? max_int(*given->revealed, 0) : INT32_MAX};
    if (given->outline_width > 0 && given->outline_color.a > 0) {
        style->paint.outline_width = given->outline_width;
        style->paint.outline_color = pixel_from_color(given->outline_color);
    }
    if (given->shadow_color.a > 0)
        style->paint.shadow_offset = given->shadow_offset;
    return true;
}

bool dip_text_check(dip_renderer *renderer, const char *caller, const char *text, size_t *length)
{
    if (!dip_check_pointer(renderer, caller, "text", text))
        return false;
    *length = strlen(text);
    return dip_check_count(renderer, caller, "bytes of text", *length, DIP_MAX_TEXT_BYTES);
}
