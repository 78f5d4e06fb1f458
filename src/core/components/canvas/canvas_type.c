/* What the canvas drew on layers, as a component type: one entry for each draw op. */
#include "core/components/canvas/canvas.h"

static bool share_an_object(const DisplayList *display_list, const DrawOp *a, const DrawOp *b)
{
    DrawStyle first = display_list_style(display_list, a->style);
    DrawStyle second = display_list_style(display_list, b->style);
    return a->texture == b->texture && !a->image.vertex_count == !b->image.vertex_count &&
           first.material == second.material && first.constants.first == second.constants.first &&
           first.constants.count == second.constants.count;
}

/* The entries tie in everything but their batch keys, which only rise, so they keep call order
 * under any sort. */
static void register_draw_ops(dip_registration *base, void *user)
{
    const dip_renderer *renderer = user;
    Registration *registration = (Registration *)base;
    const DisplayList *display_list = layer_display_list(renderer->canvases, base->layer);
    const DrawOp *previous = NULL;
    uint64_t run = 0;
    Area with_margin = area_with_margin(registration->area);
    for (size_t i = 0; display_list && i < display_list->ops.count; i++) {
        const DrawOp *op = &display_list->ops.items[i];
        if (!area_touches(op->drawable ? &with_margin : &registration->area,
                          draw_state_bounds(&op->state)))
            continue;
        run += previous && !share_an_object(display_list, previous, op);
        previous = op;
        const Material *material = display_list_style(display_list, op->style).material;
        uint32_t slot =
            material ? material->slot : id_slot(renderer->resources->default_material.id);
        if (!list_add(registration, (Entry){.data = op,
                                            .serial = UINT64_MAX,
                                            .batch_key = run,
                                            .z = INFINITY,
                                            .material = (uint16_t)slot}))
            return;
    }
}

static void draw_batch(dip_batch *base, void *user)
{
    const dip_renderer *renderer = user;
    const Batch *batch = (const Batch *)base;
    for (size_t i = 0; i < base->count; i++) {
        const LayerView *layer_view = &batch->layer_views[batch->entries[i]->layer_view];
        dip_draw_op_write(batch->writer, layer_view,
                          layer_display_list(renderer->canvases, layer_view->layer),
                          batch->entries[i]->data, batch->material);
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
    return dip_component_add(renderer,
                             &(dip_component_desc){.name = "canvas",
                                                   .key_name = "texture, shape or set of constants",
                                                   .user = renderer,
                                                   .register_entries = register_draw_ops,
                                                   .batch = draw_batch,
                                                   .describe = describe,
                                                   .layer_destroyed = empty_layer}) != NULL;
}
