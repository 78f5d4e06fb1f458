/* Finds where each target is shown, so that a pointer can reach the views that are drawn on it.
 *
 * The frame record has the answer whatever samples the target: a sprite, a mesh or the canvas. Of a
 * target that is shown several times, the largest image counts, and one on the backbuffer counts
 * before one on another target. */
#include "core/frame/pipeline.h"

#include "core/damage/sink.h"

static TargetMapping read_mapping(const Quad *quad)
{
    double u_unit = ldexp(1, -quad->u_shift);
    double v_unit = ldexp(1, -quad->v_shift);
    Matrix matrix = {quad->du_dx * u_unit, quad->du_dy * u_unit, quad->dv_dx * v_unit,
                     quad->dv_dy * v_unit};
    dip_point first_centre = matrix_apply(matrix, (dip_point){quad->left + 0.5, quad->top + 0.5});
    return (TargetMapping){matrix,
                           {quad->frame_x + quad->u * u_unit - first_centre.x,
                            quad->frame_y + quad->v * v_unit - first_centre.y},
                           quad_bounds(quad)};
}

/* Returns the mapping of an object's largest quad. Triangles count as parts of one image. */
static TargetMapping map_object(const FrameRecord *record, const RenderObject *object)
{
    const Quad *quads = &record->quads.items[object->first_quad];
    const Quad *largest = quads;
    Rect all = quad_bounds(quads);
    for (uint32_t i = 1; i < object->quad_count; i++) {
        all = rect_union(all, quad_bounds(&quads[i]));
        if (!quads[i].is_fringe && (largest->is_fringe || rect_area(quad_bounds(&quads[i])) >=
                                                              rect_area(quad_bounds(largest))))
            largest = &quads[i];
    }
    TargetMapping mapping = largest->is_fringe ? (TargetMapping){0} : read_mapping(largest);
    if (object->kind == OBJECT_TRIANGLES)
        mapping.bounds = all;
    const Nesting *nesting = record_nesting(record, object->nesting);
    if (nesting) {
        mapping.offset = target_mapping_apply(&mapping, (dip_point){-nesting->x, -nesting->y});
        mapping.bounds = rect_translate(mapping.bounds, nesting->x, nesting->y);
    }
    return mapping;
}

static bool is_better(const Texture *target, uint32_t render_target, const TargetMapping *found)
{
    if (matrix_determinant(found->matrix) == 0)
        return false;
    if (rect_is_empty(target->mapping.bounds))
        return true;
    if (render_target != target->shown_on)
        return target->shown_on != MAIN_TARGET;
    return rect_area(found->bounds) >= rect_area(target->mapping.bounds);
}

/* An image that is not recorded afresh is still where it was. */
void dip_forget_target_images(dip_renderer *renderer, bool partial)
{
    const Plan *plan = renderer->pipeline->next;
    for (size_t i = 0; i + 1 < plan->render_targets.count; i++) {
        Texture *target =
            texture_in_slot(renderer->resources, plan->render_targets.items[i].number);
        if (!plan_target(plan, target->shown_on))
            continue;
        const Region *region = partial ? damage_region(renderer->damage, target->shown_on) : NULL;
        if (!region || region_touches(region, target->mapping.bounds))
            target->mapping = (TargetMapping){0};
    }
}

void dip_find_target_images(dip_renderer *renderer, uint32_t render_target, Range objects)
{
    const FrameRecord *record = &renderer->pipeline->record;
    if (renderer->pipeline->next->render_targets.count == 1)
        return;
    for (size_t i = objects.first; i < objects.end; i++) {
        const RenderObject *object = &record->objects.items[i];
        if (object->kind == OBJECT_CLEAR || object->is_warped || !is_target(&object->texture) ||
            object->texture.is_surface)
            continue;
        Texture *target = texture_in_slot(renderer->resources, object->texture.slot);
        TargetMapping found = map_object(record, object);
        if (is_better(target, render_target, &found)) {
            target->mapping = found;
            target->shown_on = render_target;
        }
    }
}

/* Follows a target to the backbuffer, through the later targets that show it. */
static TargetMapping map_from_logical(const Resources *resources, const Plan *plan,
                                      uint32_t render_target)
{
    TargetMapping whole = {.matrix = {1, 0, 0, 1}};
    for (size_t i = 0; i + 1 < plan->render_targets.count; i++) {
        if (plan->render_targets.items[i].number != render_target)
            continue;
        const Texture *target = texture_in_slot(resources, render_target);
        if (rect_is_empty(target->mapping.bounds))
            break;
        whole = (TargetMapping){matrix_multiply(whole.matrix, target->mapping.matrix),
                                target_mapping_apply(&whole, target->mapping.offset),
                                target->mapping.bounds};
        render_target = target->shown_on;
    }
    return render_target == MAIN_TARGET ? whole : (TargetMapping){0};
}

void dip_map_views_on_targets(dip_renderer *renderer)
{
    const Scene *scene = renderer->scene;
    for (size_t i = 0; i < scene->view_order.count; i++) {
        ViewTarget *target = &view_in_order(scene, i)->target;
        if (target->render_target != MAIN_TARGET)
            target->mapping = map_from_logical(renderer->resources, renderer->pipeline->next,
                                               target->render_target);
    }
}
