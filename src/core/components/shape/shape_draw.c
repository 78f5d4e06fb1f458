/* Traces a shape for the rasteriser. */
#include "core/base/hash.h"
#include "core/components/shape/shape.h"
#include "core/record/raster.h"

/* Its outline, or what is left within a border. */
static void trace_inset(const Shape *shape, Contours *contours, double inset)
{
    dip_point size = shape->form.size;
    Box box = box_grow((Box){0, 0, size.x, size.y}, -inset);
    double radius = max_real(shape->form.radius - inset, 0);
    switch (shape->form.kind) {
    case DIP_SHAPE_RECT:
        dip_contours_add_rounded(contours, box, (dip_point){radius, radius});
        break;
    case DIP_SHAPE_ELLIPSE:
        dip_contours_add_rounded(contours, box,
                                 (dip_point){size.x / 2 - inset, size.y / 2 - inset});
        break;
    case DIP_SHAPE_LINE:
        dip_contours_add_stroke(contours, shape->points, shape->form.point_count,
                                (Stroke){shape->form.width - 2 * inset, shape->form.closed,
                                         shape->form.cap, shape->form.join});
        break;
    default:
        for (uint32_t i = 0; i < shape->form.point_count; i++)
            dip_contours_add(contours, shape->points[i]);
        dip_contours_close(contours);
    }
}

static void trace_outline(const void *source, Tracing *tracing)
{
    trace_inset(source, &tracing->first, 0);
}

static void make_ramp(const Shape *shape, GradientRamp *ramp)
{
    dip_point from = shape->form.from;
    dip_point run = {shape->form.to.x - from.x, shape->form.to.y - from.y};
    ramp->radial = shape->form.radial;
    ramp->matrix = matrix_invert((Matrix){run.x, -run.y, run.y, run.x});
    ramp->offset = matrix_apply(ramp->matrix, (dip_point){-from.x, -from.y});

    const dip_gradient_stop *before = shape_stops(shape);
    const dip_gradient_stop *last = before + shape->form.stop_count - 1;
    for (int i = 0; i < RAMP_SIZE; i++) {
        float at = (float)i / (RAMP_SIZE - 1);
        while (before < last && before[1].at <= at)
            before++;
        Pixel color = pixel_from_color(before->color);
        if (before < last && at > before->at)
            color = pixel_between(color, pixel_from_color(before[1].color),
                                  (at - before->at) / (before[1].at - before->at));
        ramp->colors[i] = color;
    }
}

static void trace(const void *source, Tracing *tracing)
{
    const Shape *shape = source;
    double border_width = shape->form.border_width;
    trace_outline(shape, tracing);
    tracing->paint.fill = shape->form.fill;
    tracing->paint.border = shape->form.border;
    if (shape->form.stop_count > 0) {
        make_ramp(shape, &tracing->ramp);
        tracing->paint.ramp = &tracing->ramp;
    }
    if (border_width > 0 && shape->form.kind == DIP_SHAPE_POLYGON) {
        tracing->paint.second = SECOND_IS_BORDER;
        dip_contours_add_strokes(&tracing->second, &tracing->first, 2 * border_width,
                                 shape->form.join);
    } else if (border_width > 0) {
        tracing->paint.second = SECOND_IS_FILL;
        trace_inset(shape, &tracing->second, border_width);
    }
}

static void write_shape(const DrawContext *context, const Drawable *drawable,
                        SurfaceTransform surface)
{
    const Shape *shape = (const Shape *)drawable;
    Writer *writer = context->writer;
    PathSource path = {
        .cache = CACHE_SHAPES,
        .key = hash_bytes(shape->raster_key + writer->picks_by_shape, &surface.matrix,
                          sizeof surface.matrix),
        .box = drawable->box,
        .matrix = surface.matrix,
        .position = surface.position,
        .trace = writer->picks_by_shape ? trace_outline : trace,
        .source = shape,
    };
    dip_raster_write(writer, &context->batch_state, &path, surface.clip,
                     tint_pixel(shape->tint, surface.tint));
}

const DrawableKind *dip_shape_drawable_kind(void)
{
    static const DrawableKind kind = {.write = write_shape};
    return &kind;
}
