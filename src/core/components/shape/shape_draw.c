/* Paints a shape's shadow, fill, border and stroke, and says where its ink lies. */
#include "core/components/shape/shape.h"
#include "core/record/fill.h"

/* A bend of up to a right angle, and a square cap, lie within this many half widths of the path. */
#define PLAIN_REACH 1.5

static void paint_part(const DrawContext *context, const Shape *shape,
                       const SurfaceTransform *surface, PartRequest request, ShapePaint paint)
{
    Mask mask;
    Rect bounds;
    Fill fill;
    if (paint.color != 0 && dip_shape_mask(context, shape, surface, request, &mask, &bounds) &&
        dip_fill_start(&fill, context, surface, paint.color, shape_part_at(shape, paint.paint)))
        dip_fill_add(&fill, &mask, bounds);
}

/* How much of what lies beneath it a paint hides. */
static uint8_t hiding_alpha(const DrawContext *context, const Shape *shape,
                            const SurfaceTransform *surface, ShapePaint paint)
{
    dip_blend blend = context_material(context)->blend;
    if (paint.color == 0 || blend == DIP_BLEND_ADD)
        return 0;
    const Paint *varying = shape_part_at(shape, paint.paint);
    uint32_t alpha = varying ? varying->least_alpha : pixel_alpha(paint.color);
    alpha = divide_255(alpha * pixel_alpha(surface->tint));
    if (blend == DIP_BLEND_KEEP_INSIDE) /* A varying paint may be opaque, and then takes nothing. */
        return varying ? 0 : (uint8_t)(255 - alpha);
    return blend == DIP_BLEND_REPLACE ? 255 : (uint8_t)alpha;
}

static void paint_shadow(const DrawContext *context, const Shape *shape,
                         const SurfaceTransform *surface)
{
    ShapePaint edge =
        shape->form.border_width > 0 ? (ShapePaint){shape->border_color, 0} : shape->fill;
    Mask mask;
    Rect bounds;
    Fill fill;
    if (dip_shadow_mask(context, shape, surface, hiding_alpha(context, shape, surface, edge), &mask,
                        &bounds) &&
        dip_fill_start(&fill, context, surface, (Pixel)shape_shadow(shape)->color, NULL))
        dip_fill_add(&fill, &mask, bounds);
}

/* To a pick by shape, an outline encloses its inside. A line or a path that is only stroked does
 * not. */
static void write_for_picking(const DrawContext *context, const Shape *shape,
                              const SurfaceTransform *surface)
{
    const ShapePaint white = {PIXEL_WHITE, 0};
    bool may_be_open = shape_is_band(shape) || shape->form.kind == DIP_SHAPE_PATH;
    if (!shape->stroke || shape->fill.color != 0 || !may_be_open)
        paint_part(context, shape, surface, (PartRequest){.part = PART_AREA}, white);
    if (shape->stroke)
        paint_part(context, shape, surface, (PartRequest){.part = PART_STROKE}, white);
}

/* Gives the pixels of a box whose edges are on whole logical pixels, or returns false. */
static bool find_logical_pixels(Displacement from_view, Box box, Rect *pixels)
{
    const double tolerance = 1.0 / 64; /* A composed group's place is rounded. */
    dip_point first = undisplace_point(from_view, (dip_point){box.left, box.top});
    dip_point last = undisplace_point(from_view, (dip_point){box.right, box.bottom});
    Box whole = {round(first.x), round(first.y), round(last.x), round(last.y)};
    *pixels = displaced_pixels(from_view, whole, NO_CLIP);
    return max_real(max_real(fabs(first.x - whole.left), fabs(first.y - whole.top)),
                    max_real(fabs(last.x - whole.right), fabs(last.y - whole.bottom))) *
               from_view.scale <
           tolerance;
}

/* A rectangle on whole logical pixels is sharp, and meets its neighbours with no seam. This keeps
 * it so where a logical pixel is not a whole number of the surface's. On a layer that snaps, it
 * does the same for any rectangle that stands still. */
static void sharpen(const DrawContext *context, const Shape *shape, SurfaceTransform *surface)
{
    const LayerView *view = context->layer_view;
    if (shape->form.kind != DIP_SHAPE_RECT || shape->stroke || shape->shadow ||
        !matrix_is_upright(surface->matrix))
        return;
    Box box =
        matrix_apply_box(surface->matrix, (Box){0, 0, shape->form.size.x, shape->form.size.y});
    box = box_translate(box, surface->position.x, surface->position.y);
    Rect pixels = displaced_pixels(NO_DISPLACEMENT, box, NO_CLIP);
    dip_point size = {box.right - box.left, box.bottom - box.top};
    if ((view->flags & DIP_LAYER_SNAP ? context->has_moved
                                      : !find_logical_pixels(view->from_view, box, &pixels)) ||
        min_real(size.x, size.y) < min_real(view->from_view.scale, 1) * (1 - 1e-6) ||
        !box_holds(box_of_rect(NO_CLIP), box))
        return;
    Matrix stretch = {max_int(pixels.right - pixels.left, 1) / size.x, 0, 0,
                      max_int(pixels.bottom - pixels.top, 1) / size.y};
    dip_point inset = point_subtract(surface->position, (dip_point){box.left, box.top});
    surface->position =
        point_add((dip_point){pixels.left, pixels.top}, matrix_apply(stretch, inset));
    surface->matrix = matrix_multiply(stretch, surface->matrix);
}

static void write_shape(const DrawContext *context, const Drawable *drawable,
                        SurfaceTransform surface)
{
    const Shape *shape = (const Shape *)drawable;
    if (layer_view_splits_pixels(context->layer_view))
        sharpen(context, shape, &surface);
    if (context->writer->picks_by_shape) {
        write_for_picking(context, shape, &surface);
        return;
    }
    if (shape->shadow && context->writer->purpose != PURPOSE_PICK)
        paint_shadow(context, shape, &surface);
    const ShapeStroke *stroke = shape_stroke(shape);
    const ShapePaint border = {shape->border_color, 0};
    PartRequest area = {.part = PART_AREA};
    if (shape->form.border_width > 0)
        area =
            (PartRequest){PART_BORDER, true, hiding_alpha(context, shape, &surface, border), false};
    else if (stroke && stroke->align != DIP_STROKE_CENTER && !shape_is_band(shape))
        area = (PartRequest){PART_STROKE, true,
                             hiding_alpha(context, shape, &surface, stroke->paint), false};
    paint_part(context, shape, &surface, area, shape->fill);
    if (border.color != 0)
        paint_part(context, shape, &surface, (PartRequest){.part = PART_BORDER}, border);
    if (stroke)
        paint_part(context, shape, &surface, (PartRequest){.part = PART_STROKE}, stroke->paint);
}

static bool cover(const DrawContext *context, const Drawable *drawable,
                  const SurfaceTransform *surface, Mask *mask, Rect *bounds)
{
    const Shape *shape = (const Shape *)drawable;
    return dip_shape_mask(context, shape, surface,
                          (PartRequest){.part = PART_AREA, .is_crisp = shape->form.clips_crisply},
                          mask, bounds);
}

static void widen_ink(InkStyle *ink, const Shape *shape, const StrokeStyle *style, double widths)
{
    ink->reach = max_real(ink->reach, PLAIN_REACH * widths * style->width / 2);
    ink->miter_reach =
        max_real(ink->miter_reach, widths * stroke_reach(style, shape_has_sharp_corners(shape)));
}

static bool visit_ink(const Drawable *drawable, const InkQuery *query)
{
    const Shape *shape = (const Shape *)drawable;
    const ShapeStroke *stroke = shape_stroke(shape);
    InkStyle ink = {.fills = shape->fill.color != 0 && !shape_is_band(shape),
                    .is_even_odd = shape->form.fill_rule == DIP_FILL_EVEN_ODD};
    if (shape->shadow || !dip_ink_is_worth_finding(query->bounds, ink.fills) ||
        (ink.fills && shape->form.kind == DIP_SHAPE_RECT && matrix_is_upright(query->matrix)))
        return false;
    StrokeStyle own = dip_shape_line_style(
        shape, shape_is_band(shape) ? shape->form.width : 2.0 * shape->form.border_width);
    widen_ink(&ink, shape, &own, 1);
    if (stroke)
        widen_ink(&ink, shape, &stroke->style, stroke->align == DIP_STROKE_CENTER ? 1 : 2);
    OutlineStore store;
    Path path = dip_shape_outline(shape, 0, &store);
    dip_ink_visit(query, &path, ink);
    return true;
}

/* Lists the textures of the shape's two paints. Either may be NULL. */
static void list_textures(const Shape *shape, Texture *textures[2])
{
    const ShapeStroke *stroke = shape_stroke(shape);
    const Paint *paints[] = {shape_part_at(shape, shape->fill.paint),
                             stroke ? shape_part_at(shape, stroke->paint.paint) : NULL};
    for (int i = 0; i < 2; i++)
        textures[i] = paints[i] ? paints[i]->texture : NULL;
}

static void retain(const Drawable *drawable)
{
    Texture *textures[2];
    list_textures((const Shape *)drawable, textures);
    for (int i = 0; i < 2; i++) {
        if (textures[i])
            textures[i]->users++;
    }
}

static void release(dip_renderer *renderer, const Drawable *drawable)
{
    Texture *textures[2];
    list_textures((const Shape *)drawable, textures);
    for (int i = 0; i < 2; i++) {
        if (textures[i])
            dip_texture_release(renderer, textures[i]);
    }
}

const DrawableKind *dip_shape_drawable_kind(void)
{
    static const DrawableKind kind = {.write = write_shape,
                                      .retain = retain,
                                      .release = release,
                                      .cover = cover,
                                      .visit_ink = visit_ink};
    return &kind;
}
