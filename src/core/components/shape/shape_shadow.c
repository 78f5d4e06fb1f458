/* Checks a shape's shadow, drafts it, and gives its mask: a blurred box, less the shape's area. */
#include "core/base/hash.h"
#include "core/components/shape/shape.h"
#include "core/record/tracing.h"

/* In pixels: a blur that is finer than this is further from the truth than a sharp edge is. */
#define FINEST_SIGMA 0.1
/* How much the sides of a circle's box may differ, for the rounding in a program's own sums. */
#define CIRCLE_TOLERANCE 1e-6

static bool casts_shadows(const dip_shape *shape)
{
    double width = fabs(shape->box.width);
    return shape->kind == DIP_SHAPE_RECT ||
           (shape->kind == DIP_SHAPE_ELLIPSE &&
            fabs(width - fabs(shape->box.height)) <= width * CIRCLE_TOLERANCE);
}

bool dip_shadow_check(dip_renderer *renderer, const char *caller, const dip_shape *shape)
{
    const dip_shadow *shadow = shape->shadow;
    if (!casts_shadows(shape)) {
        dip_fail(renderer, DIP_ERROR_ARGUMENT,
                 "%s: only a rectangle or a circle can have a `shadow`; put any other shape in a "
                 "group with a DIP_EFFECT_SHADOW",
                 caller);
        return false;
    }
    return CHECK_DESC(renderer, caller, "the shadow", shadow) &&
           dip_check_pair(renderer, caller, "the shadow's offset", shadow->offset.x,
                          shadow->offset.y, DIP_MAX_COORDINATE) &&
           dip_check_range(renderer, caller, "the shadow's sigma", shadow->sigma, 0,
                           DIP_MAX_SIGMA) &&
           dip_check_number(renderer, caller, "the shadow's spread", shadow->spread,
                            DIP_MAX_FACTOR);
}

void dip_shadow_draft(Shape *shape, const dip_shadow *given, size_t words)
{
    Box box;
    double radii[4];
    Pixel color = pixel_from_color(given->color);
    if (color == 0 || !dip_shape_inset(shape, -given->spread, &box, radii))
        return;
    ShapeShadow *shadow = (void *)((uint64_t *)(void *)shape + words);
    *shadow = (ShapeShadow){shape->drawable.box, given->offset, given->sigma, given->spread, color};
    shape->shadow = (uint32_t)words;
    shape->drawable.hash = hash_bytes(shape->drawable.hash, shadow, sizeof *shadow);
    box = box_translate(box, given->offset.x, given->offset.y);
    shape->drawable.box =
        box_union(shape->drawable.box, box_grow(box, (double)BLUR_REACH * given->sigma));
}

/* Returns the shadow before its blur: a rounded rectangle whose top left is at the origin. */
static BlurSource place_shadow(const Shape *shape, const SurfaceTransform *surface)
{
    const ShapeShadow *shadow = shape_shadow(shape);
    BlurSource source = {.sigma = shadow->sigma, .matrix = surface->matrix};
    Box box;
    dip_shape_inset(shape, -shadow->spread, &box, source.radii);
    source.box = box_translate(box, -box.left, -box.top);
    for (int i = 0; shape->form.kind == DIP_SHAPE_ELLIPSE && i < 4; i++)
        source.radii[i] = min_real(source.box.right, source.box.bottom) / 2;
    dip_point corner = {box.left + shadow->offset.x, box.top + shadow->offset.y};
    source.position = point_add(surface->position, matrix_apply(surface->matrix, corner));
    return source;
}

static bool is_sharp(const BlurSource *source)
{
    Matrix m = source->matrix;
    double scale = max_real(m.xx * m.xx + m.yx * m.yx, m.xy * m.xy + m.yy * m.yy);
    return source->sigma * source->sigma * scale < FINEST_SIGMA * FINEST_SIGMA;
}

/* A shadow with no blur is covered as any other shape is, so its edges are as crisp. */
static bool cover_sharp(const DrawContext *context, const Shape *shape, SurfaceTransform surface,
                        const BlurSource *source, Mask *mask, Rect *bounds)
{
    Shape grown = {
        .drawable.box = source->box,
        .form = {.size = {source->box.right, source->box.bottom}, .kind = shape->form.kind}};
    for (int i = 0; shape->form.kind == DIP_SHAPE_RECT && i < 4; i++)
        grown.form.radii[i] = (float)source->radii[i];
    grown.key = hash_bytes(0, &grown.form, sizeof grown.form);
    surface.position = source->position;
    return dip_shape_mask(context, &grown, &surface, (PartRequest){.part = PART_AREA}, mask,
                          bounds);
}

static bool cover_blurred(const DrawContext *context, Rect clip, const BlurSource *source,
                          Mask *mask, Rect *bounds)
{
    Writer *writer = context->writer;
    MaskData *data = &writer->record->mask_data;
    BlurredBox blurred;
    if (writer->failed || !dip_blur_box(source, context->layer_view->viewport, &blurred, bounds) ||
        !writer_wants(writer, rect_intersect(*bounds, clip)))
        return false;
    *mask = (Mask){.first = {.kind = COVERAGE_BLURRED, .blurred = (uint32_t)data->blurred.count}};
    BlurredBox *added = ARRAY_PUSH(writer->renderer, data->blurred);
    writer->failed = !added;
    if (added)
        *added = blurred;
    return added != NULL;
}

bool dip_shadow_mask(const DrawContext *context, const Shape *shape,
                     const SurfaceTransform *surface, uint8_t alpha, Mask *mask, Rect *bounds)
{
    BlurSource source = place_shadow(shape, surface);
    if (is_sharp(&source) ? !cover_sharp(context, shape, *surface, &source, mask, bounds)
                          : !cover_blurred(context, surface->clip, &source, mask, bounds))
        return false;
    Mask area;
    Rect area_bounds;
    if (dip_shape_mask(context, shape, surface, (PartRequest){.part = PART_AREA}, &area,
                       &area_bounds)) {
        mask->formula = (MaskFormula){.op = MASK_BEHIND, .alpha = alpha};
        mask->second = dip_add_operand(context->writer, &area);
    }
    return !context->writer->failed;
}
