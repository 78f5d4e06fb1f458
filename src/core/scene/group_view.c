/* Derives the views and the pixel bounds of groups. */
#include "core/scene/group_view.h"

#include "core/scene/snapping.h"

/* A view whose scale is outside these shows nothing, which keeps all later arithmetic finite. */
#define LEAST_SCALE 1e-12
#define MOST_SCALE 1e12
/* A composed group's origin is rounded to this part of a pixel, so that its picture is the very
 * same after a move by whole pixels. */
#define ORIGIN_STEPS 256.0

enum {
    CONTENT_STEPS = 32, /* Content bounds are rounded by at most two in this many of their size. */
    GRID_PERIOD = 256,
    LONGEST_WHOLE_SIDE = 4096
};

Box dip_group_content(const GroupStyle *style, Box children)
{
    if (style->clip_word)
        return style->clip_box;
    if (children.left > children.right)
        return NO_BOX;
    double side = max_real(children.right - children.left, children.bottom - children.top);
    if (side >= EVERYWHERE.right / 2)
        return EVERYWHERE;
    int exponent = 0;
    frexp(side / CONTENT_STEPS, &exponent);
    double step = ldexp(1, exponent);
    return (Box){floor(children.left / step) * step, floor(children.top / step) * step,
                 ceil(children.right / step) * step, ceil(children.bottom / step) * step};
}

Box dip_group_box(const GroupStyle *style, Box content)
{
    if (box_is_everywhere(content) ||
        (style_is_unbounded(style) && (style->mask || !style->clip_word)))
        return EVERYWHERE;
    return content.left > content.right ? (Box){0} : box_add(content, style->reach);
}

static bool is_whole_point(dip_point point)
{
    return point_equal(point, snap_point(point));
}

bool dip_view_enter(const LayerView *outer, Matrix matrix, dip_point position, bool is_tracked,
                    LayerView *inner)
{
    matrix = matrix_multiply(outer->matrix, matrix);
    double size = fabs(matrix.xx) + fabs(matrix.xy) + fabs(matrix.yx) + fabs(matrix.yy);
    if (size > MOST_SCALE || fabs(matrix_determinant(matrix)) <= size * LEAST_SCALE)
        return false;
    bool snaps = outer->flags & DIP_LAYER_SNAP;
    dip_point anchor = snaps && (outer->is_whole || is_tracked)
                           ? snap_rounded(outer, position)
                           : layer_view_to_surface(outer, position);
    *inner = *outer;
    inner->matrix = matrix;
    inner->origin = (dip_point){0, 0};
    inner->anchor = anchor;
    inner->slack += RELATIVE_SLACK * (fabs(anchor.x) + fabs(anchor.y));
    inner->flags &= ~(uint32_t)DIP_LAYER_Y_SORT;
    inner->is_whole = snaps && matrix_is_whole(matrix) && is_whole_point(anchor);
    inner->followed = NULL;
    inner->focus = (dip_point){INFINITY, INFINITY};
    inner->style = 0;
    return true;
}

static Box box_round_out(Box box)
{
    return (Box){floor(box.left), floor(box.top), ceil(box.right), ceil(box.bottom)};
}

static int32_t grid_phase(double pixels)
{
    return (int32_t)(pixels - GRID_PERIOD * floor(pixels / GRID_PERIOD));
}

/* All of this is worked out from the whole pixel of the origin, so none of it changes with that. */
GroupFrame dip_group_frame(const LayerView *view, const GroupForm *form)
{
    if (form->content.left > form->content.right)
        return (GroupFrame){0};
    dip_point origin = layer_view_to_surface(view, (dip_point){0, 0});
    origin = snap_point((dip_point){origin.x * ORIGIN_STEPS, origin.y * ORIGIN_STEPS});
    dip_point whole = {floor(origin.x / ORIGIN_STEPS), floor(origin.y / ORIGIN_STEPS)};
    dip_point part = {origin.x / ORIGIN_STEPS - whole.x, origin.y / ORIGIN_STEPS - whole.y};
    Rect reach = dip_style_reach(form->style, view->matrix, 0);
    Rect limit = rect_union(rect_gather(view->viewport, reach), view->viewport);

    GroupFrame frame = {.rect = limit};
    if (!box_is_everywhere(form->content)) {
        int32_t margin = form->margin + (view->flags & DIP_LAYER_SNAP ? 1 : 0) + view->is_smoothed;
        Box box = box_translate(matrix_apply_box(view->matrix, form->content), part.x, part.y);
        box = box_add(box_round_out(box_grow(box, margin)), box_of_rect(reach));
        dip_point size = {box.right - box.left, box.bottom - box.top};
        box = box_translate(box, whole.x, whole.y);
        frame.is_whole = max_real(size.x, size.y) <= LONGEST_WHOLE_SIDE &&
                         size.x * size.y <= 2 * (double)rect_area(limit) &&
                         boxes_touch(box, box_of_rect(limit));
        frame.rect = box_pixels(box, frame.is_whole ? NO_CLIP : limit);
    }
    frame.grid_x = grid_phase(frame.rect.left - whole.x);
    frame.grid_y = grid_phase(frame.rect.top - whole.y);
    /* A layer keeps its own origin, which is what keeps a distant camera exact. */
    frame.anchor =
        point_equal(view->origin, (dip_point){0, 0})
            ? (dip_point){whole.x - frame.rect.left + part.x, whole.y - frame.rect.top + part.y}
            : (dip_point){view->anchor.x - frame.rect.left, view->anchor.y - frame.rect.top};
    return frame;
}

Rect dip_style_clip(const LayerView *view, const GroupStyle *style)
{
    return style->clip_word ? layer_view_reach(view, style->clip_box, ANTIALIASING_MARGIN)
                            : view->clip;
}

Rect dip_group_pixels(const LayerView *view, const GroupForm *form)
{
    const GroupStyle *style = form->style;
    Rect pixels = {0};
    if (form->is_composed)
        pixels = rect_intersect(dip_group_frame(view, form).rect, view->clip);
    else if (box_is_everywhere(form->content))
        pixels = view->clip;
    else if (form->content.left <= form->content.right)
        pixels = layer_view_reach(view, form->content, form->margin);
    if (style_is_unbounded(style) && !style->mask)
        pixels = rect_union(pixels, dip_style_clip(view, style));
    return pixels;
}

bool dip_view_loosen(LayerView *view, const GroupForm *form)
{
    const GroupStyle *style = form->style;
    view->is_mask |= style->mask != DIP_MASK_NONE;
    if (form->is_composed) {
        GroupFrame placed = dip_group_frame(view, form);
        Rect frame = placed.rect;
        if (!rect_is_empty(frame))
            view->anchor = (dip_point){placed.anchor.x + frame.left, placed.anchor.y + frame.top};
        Rect reach =
            form->reads_anywhere ? REACH_ANYWHERE : dip_style_reach(style, view->matrix, 0);
        /* What has left a picture that may read anywhere changes all of it too. */
        Rect output = form->reads_anywhere ? rect_intersect(frame, view->clip) : view->clip;
        view->visible = layer_view_output(view, output);
        view->spread = reach_add(view->spread, reach);
        view->is_loose = true;
        view->clip = form->reads_anywhere ? frame : rect_gather(view->clip, reach);
        view->viewport = frame;
        if (rect_is_empty(output))
            view->clip = (Rect){0};
    }
    view->clip = dip_style_clip(view, style);
    return !rect_is_empty(view->clip);
}
