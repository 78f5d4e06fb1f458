/* Tests members against the layer views of a plan. */
#include "core/frame/visibility.h"

#include "core/resource/resources.h"
#include "core/scene/group.h"

/* Transparent pixels still show under some blend modes, or where an effect can recolour them. */
static bool has_faded_out(const dip_renderer *renderer, const Plan *plan,
                          const LayerView *layer_view, const Member *member)
{
    if (member->tint.a > 0 && member->opacity > 0 && layer_view->opacity > 0)
        return false;
    const Material *material = material_in_slot(renderer->resources, member->material);
    bool is_plain =
        material->is_plain && !blend_changes_under_transparency(material->blend) &&
        (member->kind == MEMBERS_SPRITES || ((const Node *)member)->constants.count == 0);
    const Pass *pass = plan_pass(plan, layer_view->pass);
    for (size_t i = 0; i < pass->command_count && is_plain; i++) {
        const Draw *draw = &pass_command(plan, pass, i)->draw;
        is_plain = !draw->material.id && draw->constants.count == 0;
    }
    return is_plain;
}

static bool is_selected(const dip_renderer *renderer, const Plan *plan, const Pass *pass,
                        const Member *member)
{
    const Material *material = material_in_slot(renderer->resources, member->material);
    for (size_t i = 0; i < pass->command_count; i++) {
        const Command *command = pass_command(plan, pass, i);
        if (command->kind == COMMAND_DRAW &&
            material_is_selected(material, &command->draw.predicate))
            return true;
    }
    return false;
}

static bool is_covered(const Covers *covers, Rect pixels)
{
    for (int32_t i = 0; i < covers->count; i++) {
        if (rect_equal(rect_intersect(pixels, covers->rects[i]), pixels))
            return true;
    }
    return false;
}

/* An emitter's particles need not scale with it. */
static bool is_scaled_to_nothing(const Member *member)
{
    return member->kind != MEMBERS_EMITTERS && (member->scale.x == 0 || member->scale.y == 0);
}

static bool layer_view_may_show(const dip_renderer *renderer, const Plan *plan,
                                const LayerView *layer_view, const Member *member, Box box)
{
    const Pass *pass = plan_pass(plan, layer_view->pass);
    Rect pixels = layer_view_output(
        layer_view, rect_intersect(layer_view_reach(layer_view, box,
                                                    member_margin(renderer->resources, member)),
                                   layer_view_clip(layer_view, member_clip(member))));
    return !rect_is_empty(pixels) && !is_scaled_to_nothing(member) &&
           !is_covered(&pass->covers, pixels) &&
           (layer_view->is_mask || is_selected(renderer, plan, pass, member)) &&
           !has_faded_out(renderer, plan, layer_view, member);
}

bool dip_plan_may_show(const dip_renderer *renderer, const Plan *plan, const Member *member,
                       Box box)
{
    uint32_t layer = member_root(renderer->scene, member)->container;
    for (size_t i = 0; i < plan->layer_views.count && member_is_shown(member); i++) {
        const LayerView *layer_view = &plan->layer_views.items[i];
        LayerView view;
        if (id_slot(layer_view->layer.id) == layer &&
            dip_member_view(renderer->scene, member, layer_view, &view) &&
            layer_view_may_show(renderer, plan, &view, member, box))
            return true;
    }
    return false;
}

bool dip_plan_has_room_for(const dip_renderer *renderer, const Plan *plan, const Member *member,
                           Box box)
{
    uint32_t layer = member_root(renderer->scene, member)->container;
    for (const Member *one = member; one;) {
        const Group *parent = member_parent(renderer->scene, one);
        if (!member_is_shown(one))
            return false;
        one = parent ? &parent->node->member : NULL;
    }
    for (size_t i = 0; i < plan->layer_views.count; i++) {
        const LayerView *layer_view = &plan->layer_views.items[i];
        LayerView view;
        if (id_slot(layer_view->layer.id) == layer &&
            (box_is_everywhere(box) ||
             (dip_member_view(renderer->scene, member, layer_view, &view) &&
              !rect_is_empty(
                  layer_view_reach(&view, box, member_margin(renderer->resources, member))))))
            return true;
    }
    return false;
}

typedef struct ShownSearch {
    const dip_renderer *renderer;
    const Plan *plan;
    AreaVisitor visit;
    void *context;
} ShownSearch;

static void visit_if_shown(void *context, const Member *member, const Area *area)
{
    const ShownSearch *search = context;
    if (layer_view_may_show(search->renderer, search->plan, area->layer_view, member,
                            member_bounds(member)))
        search->visit(search->context, member, area);
}

void dip_plan_visit_shown(const dip_renderer *renderer, const Plan *plan, MemberKind kind,
                          AreaVisitor visit, void *context)
{
    ShownSearch search = {renderer, plan, visit, context};
    for (size_t i = 0; i < plan->layer_views.count; i++)
        dip_layer_visit(renderer->scene, &plan->layer_views.items[i], kind, visit_if_shown,
                        &search);
}
