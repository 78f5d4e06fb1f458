/* Blend2D's drivers of shapes and text. */
#include "drivers/blend2d.h"
#include "support.h"

#include <stdlib.h>

_Static_assert(sizeof(dip_point) == sizeof(BLPoint), "the scene's points serve as Blend2D's");

typedef struct Vectors {
    Blend2d blend2d;
    BLFontFaceCore face;
} Vectors;

static void *open_vectors(const Stage *stage)
{
    Vectors *vectors = allocate(1, sizeof *vectors);
    blend2d_begin(&vectors->blend2d, stage);
    bl_context_set_stroke_width(&vectors->blend2d.context, stage->scene->workload->shape_size);
    bl_context_set_stroke_join(&vectors->blend2d.context, BL_STROKE_JOIN_BEVEL);
    bl_font_face_init(&vectors->face);
    if (stage->scene->page)
        blend2d_require(
            bl_font_face_create_from_file(&vectors->face, PAGE_FONT, BL_FILE_READ_NO_FLAGS));
    return vectors;
}

static void close_vectors(void *state)
{
    Vectors *vectors = state;
    blend2d_end(&vectors->blend2d);
    bl_font_face_destroy(&vectors->face);
    free(vectors);
}

static void fill_with_gradient(BLContextCore *context, const Shape *shape, const BLCircle *circle)
{
    dip_box box = shape->box;
    BLLinearGradientValues ends = {box.x, box.y, box.x + box.width, box.y + box.height};
    BLGradientCore gradient;
    blend2d_require(bl_gradient_init_as(&gradient, BL_GRADIENT_TYPE_LINEAR, &ends,
                                        BL_EXTEND_MODE_PAD, NULL, 0, NULL));
    bl_gradient_add_stop_rgba32(&gradient, 0, shape->color);
    bl_gradient_add_stop_rgba32(&gradient, 1, shape_far_color(shape));
    bl_context_fill_geometry_ext(context, BL_GEOMETRY_TYPE_CIRCLE, circle, &gradient);
    bl_gradient_destroy(&gradient);
}

static void draw_shape(BLContextCore *context, const Workload *workload, const Shape *shape)
{
    dip_box box = shape->box;
    double radius = shape->radius;
    BLRoundRect rect = {box.x, box.y, box.width, box.height, radius, radius};
    BLCircle circle = {box.x + radius, box.y + radius, radius};
    BLArrayView points = {shape->points, workload->shape_points};
    uint32_t color = shape->color;
    switch (workload->shape) {
    case SHAPE_ROUNDED_RECT:
        bl_context_fill_geometry_rgba32(context, BL_GEOMETRY_TYPE_ROUND_RECT, &rect, color);
        break;
    case SHAPE_CIRCLE:
        bl_context_fill_geometry_rgba32(context, BL_GEOMETRY_TYPE_CIRCLE, &circle, color);
        break;
    case SHAPE_GRADIENT_CIRCLE:
        fill_with_gradient(context, shape, &circle);
        break;
    case SHAPE_POLYGON:
        bl_context_fill_geometry_rgba32(context, BL_GEOMETRY_TYPE_POLYGOND, &points, color);
        break;
    case SHAPE_LINE:
        bl_context_stroke_geometry_rgba32(context, BL_GEOMETRY_TYPE_POLYLINED, &points, color);
        break;
    }
}

static void draw_shapes(void *state, const Scene *scene)
{
    Blend2d *blend2d = &((Vectors *)state)->blend2d;
    bl_context_fill_all_rgba32(&blend2d->context, scene->background);
    for (size_t i = 0; i < scene->shapes.count; i++)
        draw_shape(&blend2d->context, scene->workload, &scene->shapes.items[i]);
    blend2d_finish(blend2d);
}

static void draw_text(void *state, const Scene *scene)
{
    Vectors *vectors = state;
    BLContextCore *context = &vectors->blend2d.context;
    Page *page = scene->page;
    BLFontCore font;
    bl_font_init(&font);
    blend2d_require(bl_font_create_from_face(&font, &vectors->face, page->size));
    bl_context_fill_all_rgba32(context, scene->background);
    for (PageLine *line = page->lines; line < page->lines + page->line_count; line++) {
        BLGlyphRun run = {.glyph_data = &line->glyphs[0].id,
                          .placement_data = &line->glyphs[0].pen,
                          .size = line->glyph_count,
                          .placement_type = BL_GLYPH_PLACEMENT_TYPE_USER_UNITS,
                          .glyph_advance = sizeof(PageGlyph),
                          .placement_advance = sizeof(PageGlyph)};
        bl_context_fill_glyph_run_d_rgba32(context, &(BLPoint){0, 0}, &font, &run, line->color);
    }
    blend2d_finish(&vectors->blend2d);
    bl_font_destroy(&font);
}

const Driver blend2d_shapes = {
    .open = open_vectors, .draw = draw_shapes, .close = close_vectors, .has_workers = true};
const Driver blend2d_text = {
    .open = open_vectors, .draw = draw_text, .close = close_vectors, .has_workers = true};
