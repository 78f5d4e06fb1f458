/* The outline of each kind of shape. */
#include "core/components/shape/shape.h"

bool dip_shape_inset(const Shape *shape, double inset, Box *box, double radii[4])
{
    dip_point size = shape->form.size;
    double largest = min_real(size.x, size.y) / 2;
    *box = box_grow((Box){0, 0, size.x, size.y}, -inset);
    for (int i = 0; i < 4; i++) {
        double radius = min_real(shape->form.radii[i], largest);
        radii[i] = radius > 0 ? max_real(radius - inset, 0) : 0;
    }
    return largest > 0 && largest > inset;
}

StrokeStyle dip_shape_line_style(const Shape *shape, double width)
{
    return (StrokeStyle){.width = width,
                         .miter_limit = DEFAULT_MITER_LIMIT,
                         .cap = shape->form.cap,
                         .join = shape->form.join};
}

Path dip_shape_outline(const Shape *shape, double inset, OutlineStore *store)
{
    const ShapeForm *form = &shape->form;
    if (!kind_has_box(form->kind)) {
        const void *verbs = form->verb_count > 0 ? &shape->points[form->point_count] : NULL;
        return (Path){shape->points, form->point_count, verbs, form->verb_count,
                      !verbs && form->is_closed};
    }
    PathBuilder builder = {.points.items = store->points, .verbs.items = store->verbs};
    Box box;
    double radii[4];
    if (!dip_shape_inset(shape, inset, &box, radii))
        return builder_path(&builder);
    bool is_whole_turn = form->kind == DIP_SHAPE_ELLIPSE || fabsf(form->sweep_degrees) >= 360;
    if (form->kind == DIP_SHAPE_PIE && !is_whole_turn)
        dip_builder_move(&builder, point_scale(form->size, 0.5));
    if (form->kind == DIP_SHAPE_RECT)
        dip_builder_rounded_box(&builder, box, radii);
    else
        dip_builder_arc(&builder, box, form->start_degrees,
                        form->kind == DIP_SHAPE_ELLIPSE ? 360 : form->sweep_degrees);
    if (form->kind != DIP_SHAPE_ARC || is_whole_turn)
        dip_builder_close(&builder);
    return builder_path(&builder);
}
