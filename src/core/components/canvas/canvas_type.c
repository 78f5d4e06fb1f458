/* What the canvas drew on layers, as a component type: one entry for each draw op. */
#include "core/base/hash.h"
#include "core/components/canvas/canvas.h"
#include "core/frame/list.h"

static bool share_an_object(const DisplayList *display_list, const DrawOp *a, const DrawOp *b)
{
    DrawStyle first = display_list_style(display_list, a->style);
    DrawStyle second = display_list_style(display_list, b->style);
    return !a->opens && !b->opens && a->texture == b->texture &&
           !a->image.vertex_count == !b->image.vertex_count && first.material == second.material &&
           first.constants.first == second.constants.first &&
           first.constants.count == second.constants.count;
}

static const DrawOp *outermost_op(const DisplayList *display_list, const DrawOp *op)
{
    while (op->within)
        op = &display_list->ops.items[display_list->groups.items[op->within - 1].op];
    return op;
}

static Entry op_entry(const dip_renderer *renderer, const DisplayList *display_list,
                      const DrawOp *op, uint64_t run)
{
    DrawStyle style = display_list_style(display_list, op->style);
    uint32_t slot =
        style.material ? style.material->slot : id_slot(renderer->resources->default_material.id);
    return (Entry){
        .data = op,
        .serial = UINT64_MAX,
        .batch_key = run,
        .y = style.y,
        .z = style.z,
        .material =
            (uint16_t)(op->opens ? id_slot(renderer->resources->default_material.id) : slot),
        .selects_inside = op->opens != 0};
}

/* A pick has to tell the ops of a group apart, so each is an entry with the group's depth. */
static bool register_inside(Registration *registration, const DisplayList *display_list,
                            const DrawOp *op, Entry entry)
{
    const DisplayGroup *group = draw_op_group(display_list, op);
    Rect pixels = dip_draw_op_pixels(registration->base.renderer->resources, display_list, op,
                                     registration->area.layer_view);
    if (rect_is_empty(rect_intersect(pixels, registration->list->selection.pixels)))
        return true;
    for (size_t i = group->op + 1; i < group->end; i++) {
        entry.data = &display_list->ops.items[i];
        if (!display_list->ops.items[i].opens && !list_add(registration, entry))
            return false;
    }
    return true;
}

/* The entries of one depth tie in everything but their batch keys, which only rise, so they keep
 * call order under any sort. */
static void register_draw_ops(dip_registration *base, void *user)
{
    const dip_renderer *renderer = user;
    Registration *registration = (Registration *)base;
    const DisplayList *display_list = layer_display_list(renderer->canvases, base->layer);
    if (!display_list)
        return;
    const DrawOp *previous = NULL;
    /* Where the keys are sorted by, they must go on rising through the copies of a layer. */
    const uint32_t keyed_copies = DIP_LAYER_FREE_ORDER | LAYER_REPEATS;
    uint64_t run = (registration->area.layer_view->flags & keyed_copies) == keyed_copies
                       ? (uint64_t)registration->layer_view << 32
                       : 0;
    Area with_margin = area_with_margin(registration->area);
    for (size_t i = 0; i < display_list->ops.count; i = display_list_next(display_list, i)) {
        const DrawOp *op = &display_list->ops.items[i];
        if (!op->opens && !area_touches(op->drawable ? &with_margin : &registration->area,
                                        draw_state_bounds(&op->state)))
            continue;
        run += previous && !share_an_object(display_list, previous, op);
        previous = op;
        Entry entry = op_entry(renderer, display_list, op, run);
        if (!(op->opens && registration->list->is_picking
                  ? register_inside(registration, display_list, op, entry)
                  : list_add(registration, entry)))
            return;
    }
}

static void draw_batch(dip_batch *base, void *user)
{
    const dip_renderer *renderer = user;
    const Batch *batch = (const Batch *)base;
    const Resources *resources = renderer->resources;
    const Draw *draw = batch->writer->draw;
    OpContext context = {.material =
                             material_in_slot(resources, id_slot(resources->default_material.id)),
                         .predicate = draw ? &draw->predicate : NULL};
    for (size_t i = 0; i < base->count; i++) {
        const LayerView *layer_view = &batch->layer_views[batch->entries[i]->layer_view];
        const DisplayList *display_list = layer_display_list(renderer->canvases, layer_view->layer);
        const DrawOp *op = batch->entries[i]->data;
        context.only = op->within ? op : NULL;
        context.owner = op->opens ? hash_word(1, layer_view->layer.id) : 0;
        dip_draw_op_write(batch->writer, layer_view, display_list, outermost_op(display_list, op),
                          context);
    }
}

static void describe(const void *data, dip_hit *hit, void *user)
{
    const dip_renderer *renderer = user;
    const DrawOp *op = data;
    hit->user =
        display_list_style(layer_display_list(renderer->canvases, hit->layer), op->style).user;
}

static void empty_layer(dip_layer layer, void *user)
{
    dip_renderer *renderer = user;
    Canvases *canvases = renderer->canvases;
    if (id_slot(layer.id) >= canvases->layers.count)
        return;
    DisplayList *display_list = &canvases->layers.items[id_slot(layer.id)];
    if (canvases->layer_recorder.display_list == display_list)
        canvases->layer_recorder.display_list = NULL;
    dip_display_list_clear(renderer, display_list);
    dip_display_list_free(renderer, display_list);
}

bool dip_canvas_add_type(dip_renderer *renderer)
{
    const ComponentType *type = dip_component_add(
        renderer, &(dip_component_desc){.name = "canvas",
                                        .key_name = "texture, shape or set of constants",
                                        .user = renderer,
                                        .register_entries = register_draw_ops,
                                        .batch = draw_batch,
                                        .describe = describe,
                                        .layer_destroyed = empty_layer});
    if (type)
        dip_component_holds_groups(renderer, type);
    return type != NULL;
}
