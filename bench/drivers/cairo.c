/* The driver of Cairo's image backend. */
#include "peers.h"
#include "support.h"

#include <cairo-ft.h>
#include <math.h>
#include <stdlib.h>

typedef struct Cairo {
    cairo_t *context;
    cairo_glyph_t *glyphs;
    FT_Library library;
} Cairo;

static void set_color(cairo_t *context, uint32_t color)
{
    cairo_set_source_rgb(context, channel_of(color, 2) / 255.0, channel_of(color, 1) / 255.0,
                         channel_of(color, 0) / 255.0);
}

static void *open_cairo(const Stage *stage)
{
    Picture *screen = stage->screen;
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)screen->pixels, CAIRO_FORMAT_RGB24, screen->size.width,
        screen->size.height, picture_pitch(screen));
    Cairo *cairo = allocate(1, sizeof *cairo);
    cairo->context = cairo_create(surface);
    cairo_surface_destroy(surface);
    return cairo;
}

static void close_cairo(void *state)
{
    Cairo *cairo = state;
    cairo_destroy(cairo->context);
    cairo_debug_reset_static_data(); /* Cairo must let go of the face before it is freed. */
    FT_Done_FreeType(cairo->library);
    free(cairo->glyphs);
    free(cairo);
}

static void clear(cairo_t *context)
{
    set_color(context, BACKGROUND);
    cairo_paint(context);
}

static void finish(cairo_t *context)
{
    cairo_surface_flush(cairo_get_target(context));
    if (cairo_status(context) != CAIRO_STATUS_SUCCESS)
        give_up("Cairo", cairo_status_to_string(cairo_status(context)));
}

static void draw_shapes(void *state, const Scene *scene)
{
    cairo_t *context = ((Cairo *)state)->context;
    clear(context);
    for (size_t i = 0; i < scene->sprite_count; i++) {
        RoundedRect shape = scene_rounded_rect(scene, i);
        dip_box box = shape.box;
        double radius = shape.radius;
        double right = box.x + box.width - radius;
        double bottom = box.y + box.height - radius;
        cairo_arc(context, right, bottom, radius, 0, M_PI / 2);
        cairo_arc(context, box.x + radius, bottom, radius, M_PI / 2, M_PI);
        cairo_arc(context, box.x + radius, box.y + radius, radius, M_PI, 3 * M_PI / 2);
        cairo_arc(context, right, box.y + radius, radius, 3 * M_PI / 2, 2 * M_PI);
        set_color(context, shape.color);
        cairo_fill(context);
    }
    finish(context);
}

static void *open_text(const Stage *stage)
{
    Cairo *cairo = open_cairo(stage);
    const Page *page = stage->scene->page;
    cairo->glyphs = allocate(page->glyph_count, sizeof *cairo->glyphs);
    for (size_t i = 0; i < page->glyph_count; i++)
        cairo->glyphs[i] =
            (cairo_glyph_t){page->glyphs[i].id, page->glyphs[i].pen.x, page->glyphs[i].pen.y};

    FT_Face outlines = NULL;
    if (FT_Init_FreeType(&cairo->library) || FT_New_Face(cairo->library, PAGE_FONT, 0, &outlines))
        give_up(PAGE_FONT, "FreeType cannot open it");
    cairo_font_face_t *face = cairo_ft_font_face_create_for_ft_face(outlines, FT_LOAD_NO_HINTING);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_set_font_options(cairo->context, options);
    cairo_set_font_face(cairo->context, face);
    cairo_set_font_size(cairo->context, TEXT_SIZE);
    cairo_font_options_destroy(options);
    cairo_font_face_destroy(face);
    return cairo;
}

static void draw_text(void *state, const Scene *scene)
{
    Cairo *cairo = state;
    clear(cairo->context);
    cairo_identity_matrix(cairo->context);
    cairo_translate(cairo->context, 0, scene->page->scroll);
    set_color(cairo->context, PAGE_INK);
    cairo_show_glyphs(cairo->context, cairo->glyphs, (int)scene->page->glyph_count);
    finish(cairo->context);
}

const Driver cairo_shapes = {open_cairo, draw_shapes, NULL, close_cairo};
const Driver cairo_text = {open_text, draw_text, NULL, close_cairo};
