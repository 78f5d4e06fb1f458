/* Applies clip paths and masks. A clip path of one shape is a group's clip, which needs no surface.
 * Any other is a mask by alpha. */
#include "core/assets/svg/reader.h"

/* Clips to the one shape that `outline` is, or returns false if it is more. */
static bool clip_to_shape(SvgReader *reader, const Figure *outline, const Figure **figure)
{
    dip_transform transform = IDENTITY;
    for (; !outline->shape && outline->group.count == 1 && !outline->group.form.style;
         outline = outline->group.children[0])
        transform = transform_multiply(transform, outline->group.transform);
    const Shape *shape = outline->shape;
    if (!shape || outline->part.part != PART_AREA || outline->part.is_crisp ||
        matrix_determinant(transform_matrix(transform)) == 0)
        return false;
    if (shape->form.kind == DIP_SHAPE_RECT && shape->form.radii[0] == 0 &&
        matrix_is_upright(transform_matrix(transform))) {
        *figure = dip_figure_isolate(
            reader, dip_figure_crop(reader, *figure, transform_apply_box(transform, outline->box)));
        return true;
    }
    const Figure *inner = dip_figure_transform(reader, *figure, transform_invert(transform));
    *figure = dip_figure_transform(reader, dip_figure_clip(reader, inner, shape), transform);
    return true;
}

/* A reference to nothing clips nothing. */
/* NOLINTNEXTLINE(misc-no-recursion): dip_svg_enter() bounds the depth. */
const Figure *dip_svg_clip(SvgReader *reader, const Scope *scope, const SvgElement *element,
                           Converted content)
{
    SvgElement *clip =
        content.figure ? dip_svg_find_url(reader, element, scope->style->clip_path, TAG_CLIP_PATH)
                       : NULL;
    if (!clip && content.figure && !dip_svg_take(&(const char *){scope->style->clip_path}, "url("))
        dip_svg_leave_out(reader, "clip paths that are CSS shapes");
    if (!clip || !dip_svg_enter(reader, clip))
        return content.figure;
    Scope inner = *scope;
    inner.style = dip_svg_own_style(reader, clip);
    inner.is_in_clip = true;
    dip_transform transform = dip_svg_own_transform(&inner, inner.style->transform, NO_BOX);
    if (dip_svg_is_by_box(dip_svg_attribute(clip, "clipPathUnits"), false))
        transform = transform_multiply(transform, box_has_area(content.box) ? box_units(content.box)
                                                                            : (dip_transform){0});
    const Figure *outline = dip_figure_transform(
        reader, dip_svg_convert_content(reader, inner, clip).figure, transform);
    if (inner.style->clip_path)
        content.figure = dip_svg_clip(reader, &inner, clip, content);
    dip_svg_leave(reader, clip);
    if (!outline || !clip_to_shape(reader, outline, &content.figure))
        return dip_figure_mask(reader, content.figure, outline, DIP_MASK_ALPHA);
    return content.figure;
}

/* NOLINTNEXTLINE(misc-no-recursion): see above. */
const Figure *dip_svg_mask(SvgReader *reader, const Scope *scope, const SvgElement *element,
                           Converted content)
{
    SvgElement *mask =
        content.figure ? dip_svg_find_url(reader, element, scope->style->mask, TAG_MASK) : NULL;
    if (!mask || !dip_svg_enter(reader, mask))
        return content.figure;
    Scope inner = *scope;
    inner.style = dip_svg_own_style(reader, mask);
    dip_box region = dip_svg_region(reader, &inner, mask, "maskUnits", content.box,
                                    (dip_box){-0.1, -0.1, 1.2, 1.2});
    const Figure *picture = dip_svg_convert_content(reader, inner, mask).figure;
    if (dip_svg_is_by_box(dip_svg_attribute(mask, "maskContentUnits"), false))
        picture = box_has_area(content.box)
                      ? dip_figure_transform(reader, picture, box_units(content.box))
                      : NULL;
    if (inner.style->mask)
        content.figure = dip_svg_mask(reader, &inner, mask, content);
    dip_svg_leave(reader, mask);
    return dip_figure_mask(reader, content.figure,
                           dip_figure_crop(reader, picture, box_from_public(region)),
                           inner.style->mask_type ? DIP_MASK_ALPHA : DIP_MASK_LUMINANCE);
}
