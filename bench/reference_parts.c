/* The reference pictures of text and of a user interface, and the blend that shapes share. */
#include "reference_parts.h"

#include <freetype/ftoutln.h>
#include <math.h>

uint32_t reference_color(uint32_t from, uint32_t to, double fraction)
{
    double alpha = channel_of(from, 3) / 255.0;
    uint32_t result = from & 0xff000000;
    for (int channel = 0; channel < 3; channel++) {
        double level =
            channel_of(from, channel) * (1 - fraction) + channel_of(to, channel) * fraction;
        result |= (uint32_t)lround(level * alpha) << 8 * channel;
    }
    return result;
}

void reference_cover(Picture *screen, int32_t x, int32_t y, uint32_t color, double coverage)
{
    if (x < 0 || y < 0 || x >= screen->size.width || y >= screen->size.height)
        return;
    uint32_t *pixel = picture_at(screen, x, y);
    double alpha = channel_of(color, 3) / 255.0;
    uint32_t result = 0;
    for (int channel = 0; channel < 3; channel++) {
        double above = channel_of(color, channel);
        double below = channel_of(*pixel, channel);
        result |= (uint32_t)lround(above * coverage + below * (1 - alpha * coverage))
                  << 8 * channel;
    }
    *pixel = result;
}

/* Draws with FreeType's own rasteriser, within 1/64 of a pixel of the glyph's place. */
static void draw_glyph(FT_Face face, const PageGlyph *glyph, uint32_t color, Picture *screen)
{
    FT_GlyphSlot slot = face->glyph;
    FT_Load_Glyph(face, glyph->id, FT_LOAD_NO_HINTING);
    FT_Outline_Translate(&slot->outline, lround(fmod(glyph->pen.x, 1) * 64), 0);
    FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL);
    int32_t left = (int32_t)glyph->pen.x + slot->bitmap_left;
    int32_t top = (int32_t)glyph->pen.y - slot->bitmap_top;
    for (int32_t y = 0; y < (int32_t)slot->bitmap.rows; y++) {
        for (int32_t x = 0; x < (int32_t)slot->bitmap.width; x++)
            reference_cover(screen, left + x, top + y, color,
                            slot->bitmap.buffer[y * slot->bitmap.pitch + x] / 255.0);
    }
}

void reference_draw_page(const Page *page, Picture *screen)
{
    /* A request by scale is not rounded to whole pixels, as the font may ask of other sizes. */
    FT_Long scale = lround(page->size * 64.0 * 65536 / page->face->units_per_EM);
    FT_Request_Size(page->face, &(FT_Size_RequestRec){.type = FT_SIZE_REQUEST_TYPE_SCALES,
                                                      .width = scale,
                                                      .height = scale});
    for (const PageLine *line = page->lines; line < page->lines + page->line_count; line++) {
        uint32_t color = reference_color(line->color, line->color, 0);
        for (size_t i = 0; i < line->glyph_count; i++)
            draw_glyph(page->face, &line->glyphs[i], color, screen);
    }
}

static uint32_t color_of(const dip_vertex *vertex)
{
    dip_color color = vertex->color;
    return (uint32_t)color.a << 24 | (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}

/* Draws the rectangle between two corners. The art is white, so only a texel's alpha counts. */
static void draw_quad(const Picture *art, const dip_vertex *from, const dip_vertex *to,
                      dip_rect clip, Picture *screen)
{
    int32_t left = (int32_t)fmax(from->position.x, clip.x);
    int32_t top = (int32_t)fmax(from->position.y, clip.y);
    int32_t right = (int32_t)fmin(to->position.x, clip.x + clip.width);
    int32_t bottom = (int32_t)fmin(to->position.y, clip.y + clip.height);
    for (int32_t y = top; y < bottom; y++) {
        double down = (y + 0.5 - from->position.y) / (to->position.y - from->position.y);
        double v = (from->uv.y + (to->uv.y - from->uv.y) * down) * art->size.height;
        for (int32_t x = left; x < right; x++) {
            double across = (x + 0.5 - from->position.x) / (to->position.x - from->position.x);
            double u = (from->uv.x + (to->uv.x - from->uv.x) * across) * art->size.width;
            reference_cover(screen, x, y, reference_color(color_of(from), color_of(to), across),
                            channel_of(*picture_at(art, (int32_t)u, (int32_t)v), 3) / 255.0);
        }
    }
}

void reference_draw_gui(const Scene *scene, Picture *screen)
{
    for (const DrawList *list = scene->gui->lists; list < scene->gui->lists + GUI_LISTS; list++) {
        for (size_t i = 0; i < list->vertex_count; i += 4)
            draw_quad(&scene->art, &list->vertices[i], &list->vertices[i + 2], list->clip, screen);
    }
}
