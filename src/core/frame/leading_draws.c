/* Finds the leading draw of each layer and view that changes what is behind it.
 *
 * A script may draw one layer several times, with other tags each time. A backdrop's blur, or a
 * blend that wipes, must still happen once. A group has a material whose tags say when. A layer or
 * a view has none, so it does that in the first draw that selects anything in it. */
#include "core/frame/pipeline.h"

#include "core/base/hash.h"
#include "core/scene/group.h"

typedef struct TagSearch {
    const Resources *resources;
    const TagSet *predicate;
} TagSearch;

static bool is_not_selected(void *context, const Member *member)
{
    const TagSearch *search = context;
    const Group *group = member_as_group(member);
    if (!member_is_shown(member) || member_draws_nothing(member))
        return true;
    if (group)
        return dip_index_visit_all(&group->members, is_not_selected, context);
    return !material_is_selected(material_in_slot(search->resources, member->material),
                                 search->predicate);
}

static bool selects_any(const dip_renderer *renderer, const Draw *draw, dip_layer id)
{
    const Resources *resources = renderer->resources;
    const Layer *layer = pool_at(&renderer->scene->layers, id_slot(id.id));
    TagSearch search = {resources, &draw->predicate};
    for (size_t kind = 0; kind < MEMBER_KINDS; kind++) {
        if (!dip_index_visit_all(&layer->members[kind], is_not_selected, &search))
            return true;
    }
    const DisplayList *canvas = layer_display_list(renderer->canvases, id);
    const Material *plain = material_in_slot(resources, id_slot(resources->default_material.id));
    for (size_t i = 0; canvas && i < canvas->ops.count; i++) {
        const Material *own = display_list_style(canvas, canvas->ops.items[i].style).material;
        if (!canvas->ops.items[i].opens &&
            material_is_selected(own ? own : plain, &draw->predicate))
            return true;
    }
    return false;
}

static bool hides(const Pass *pass, Rect viewport)
{
    return pass->is_opaque && rect_equal(rect_intersect(pass->pixels.viewport, viewport), viewport);
}

/* Returns the first pass through this pass's view whose pixels may still show beneath it. */
static const Pass *first_of_view(const Plan *plan, const Pass *pass)
{
    const Pass *first = pass;
    for (const Pass *earlier = pass; earlier; earlier = plan_pass(plan, earlier->previous)) {
        first = earlier->view.id == pass->view.id && earlier->command_count > 0 ? earlier : first;
        if (hides(earlier, pass->pixels.viewport))
            break;
    }
    return first;
}

/* If no draw selects anything on the layer, the first of them leads. */
static const Command *find_leading_draw(const dip_renderer *renderer, const Plan *plan,
                                        const Pass *first, dip_layer layer)
{
    const Command *first_draw = NULL;
    for (const Pass *pass = first; pass && (pass == first || !hides(pass, first->pixels.viewport));
         pass = plan_pass(plan, pass->next)) {
        for (size_t i = 0; pass->view.id == first->view.id && i < pass->command_count; i++) {
            const Command *command = pass_command(plan, pass, i);
            if (command->kind != COMMAND_DRAW)
                continue;
            if (selects_any(renderer, &command->draw, layer))
                return command;
            first_draw = first_draw ? first_draw : command;
        }
    }
    return first_draw;
}

static bool changes_what_is_behind(const Plan *plan, const LayerView *layer_view)
{
    return layer_view->style &&
           style_is_unbounded(style_at(&plan->display_list.group_styles, layer_view->style - 1));
}

static void set_leading_draw(LayerView *layer_view, size_t number)
{
    layer_view->leading_draw = (uint32_t)number;
    layer_view->style_hash = hash_word(layer_view->style_hash, number);
}

void dip_find_leading_draws(const dip_renderer *renderer, Plan *plan)
{
    for (size_t i = 0; i < plan->passes.count && plan->display_list.group_styles.count > 0; i++) {
        Pass *pass = &plan->passes.items[i];
        if (changes_what_is_behind(plan, &pass->loose))
            set_leading_draw(&pass->loose, first_of_view(plan, pass) == pass);
        for (size_t j = 0; j < pass->layer_view_count && pass->draws; j++) {
            LayerView *layer_view = &pass_layer_views(plan, pass)[j];
            if (!changes_what_is_behind(plan, layer_view))
                continue;
            const Command *leading =
                find_leading_draw(renderer, plan, first_of_view(plan, pass), layer_view->layer);
            ptrdiff_t index = leading - pass_command(plan, pass, 0);
            bool is_here = index >= 0 && (size_t)index < pass->command_count;
            set_leading_draw(layer_view, is_here ? (size_t)index + 1 : 0);
        }
    }
}
