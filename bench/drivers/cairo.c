/* The driver of Cairo's image backend. */
#include "peers.h"
#include "support.h"

#include <cairo-ft.h>
#include <math.h>
#include <stdlib.h>

typedef struct Cairo {
    cairo_t *context;
    FT_Library library;
} Cairo;

static double level_of(uint32_t color, int channel)
{
    return channel_of(color, channel) / 255.0;
}

static void set_color(cairo_t *context, uint32_t color)
{
    cairo_set_source_rgba(context, level_of(color, 2), level_of(color, 1), level_of(color, 0),
                          level_of(color, 3));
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
    cairo_set_line_width(cairo->context, stage->scene->workload->shape_size);
    cairo_set_line_join(cairo->context, CAIRO_LINE_JOIN_BEVEL);
    return cairo;
}

static void close_cairo(void *state)
{
    Cairo *cairo = state;
    cairo_destroy(cairo->context);
    cairo_debug_reset_static_data(); /* Cairo must let go of the face before it is freed. */
    FT_Done_FreeType(cairo->library);
    free(cairo);
}

static void clear(cairo_t *context, const Scene *scene)
{
    set_color(context, scene->background);
    cairo_paint(context);
}

static void finish(cairo_t *context)
{
    cairo_surface_flush(cairo_get_target(context));
    if (cairo_status(context) != CAIRO_STATUS_SUCCESS)
        give_up("Cairo", cairo_status_to_string(cairo_status(context)));
}

static void add_stop(cairo_pattern_t *gradient, double offset, uint32_t color)
{
    cairo_pattern_add_color_stop_rgba(gradient, offset, level_of(color, 2), level_of(color, 1),
                                      level_of(color, 0), level_of(color, 3));
}

static void set_gradient(cairo_t *context, const Shape *shape)
{
    dip_box box = shape->box;
    cairo_pattern_t *gradient =
        cairo_pattern_create_linear(box.x, box.y, box.x + box.width, box.y + box.height);
    add_stop(gradient, 0, shape->color);
    add_stop(gradient, 1, shape_far_color(shape));
    cairo_set_source(context, gradient);
    cairo_pattern_destroy(gradient);
}

static void add_path(cairo_t *context, const Workload *workload, const Shape *shape)
{
    dip_box box = shape->box;
    double radius = shape->radius;
    if (workload->shape_points > 0) {
        for (size_t i = 0; i < workload->shape_points; i++)
            cairo_line_to(context, shape->points[i].x, shape->points[i].y);
    } else if (workload->shape == SHAPE_ROUNDED_RECT) {
        double right = box.x + box.width - radius;
        double bottom = box.y + box.height - radius;
        cairo_arc(context, right, bottom, radius, 0, M_PI / 2);
        cairo_arc(context, box.x + radius, bottom, radius, M_PI / 2, M_PI);
        cairo_arc(context, box.x + radius, box.y + radius, radius, M_PI, 3 * M_PI / 2);
        cairo_arc(context, right, box.y + radius, radius, 3 * M_PI / 2, 2 * M_PI);
    } else {
        cairo_arc(context, box.x + radius, box.y + radius, radius, 0, 2 * M_PI);
    }
}

static void draw_shapes(void *state, const Scene *scene)
{
    cairo_t *context = ((Cairo *)state)->context;
    const Workload *workload = scene->workload;
    clear(context, scene);
    for (size_t i = 0; i < scene->shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        if (workload->shape == SHAPE_GRADIENT_CIRCLE)
            set_gradient(context, shape);
        else
            set_color(context, shape->color);
        add_path(context, workload, shape);
        if (workload->shape == SHAPE_LINE)
            cairo_stroke(context);
        else
            cairo_fill(context);
    }
    finish(context);
}

static void *open_text(const Stage *stage)
{
    Cairo *cairo = open_cairo(stage);
    FT_Face outlines = NULL;
    if (FT_Init_FreeType(&cairo->library) || FT_New_Face(cairo->library, PAGE_FONT, 0, &outlines))
        give_up(PAGE_FONT, "FreeType cannot open it");
    cairo_font_face_t *face = cairo_ft_font_face_create_for_ft_face(outlines, FT_LOAD_NO_HINTING);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(cairo->context, options);
    cairo_set_font_face(cairo->context, face);
    cairo_font_options_destroy(options);
    cairo_font_face_destroy(face);
    return cairo;
}

static void draw_text(void *state, const Scene *scene)
{
    cairo_t *context = ((Cairo *)state)->context;
    const Page *page = scene->page;
    clear(context, scene);
    cairo_set_font_size(context, page->size);
    for (const PageLine *line = page->lines; line < page->lines + page->line_count; line++) {
        cairo_glyph_t glyphs[MAX_LINE_BYTES];
        for (size_t i = 0; i < line->glyph_count; i++) {
            const PageGlyph *glyph = &line->glyphs[i];
            glyphs[i] = (cairo_glyph_t){glyph->id, glyph->pen.x, glyph->pen.y};
        }
        set_color(context, line->color);
        cairo_show_glyphs(context, glyphs, (int)line->glyph_count);
    }
    finish(context);
}

const Driver cairo_shapes = {.open = open_cairo, .draw = draw_shapes, .close = close_cairo};
const Driver cairo_text = {.open = open_text, .draw = draw_text, .close = close_cairo};
