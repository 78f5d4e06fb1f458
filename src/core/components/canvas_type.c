/* What the canvas drew on layers, as a component type: one entry for each figure. */
#include "core/components/canvas.h"

static bool share_an_object(const Sketch *sketch, const Figure *a, const Figure *b)
{
    Ink first = sketch_ink(sketch, a->ink);
    Ink second = sketch_ink(sketch, b->ink);
    return a->texture == b->texture && !a->shape.vertex_count == !b->shape.vertex_count &&
           first.material == second.material && first.constants.first == second.constants.first &&
           first.constants.count == second.constants.count;
}

/* The entries tie in everything but their batch keys, which only rise, so they keep call order
 * under any sort. */
static void register_figures(dip_registration *base, void *user)
{
    const dip_renderer *renderer = user;
    Registration *registration = (Registration *)base;
    const Sketch *sketch = layer_sketch(&renderer->pipeline->canvases, base->layer);
    const Figure *previous = NULL;
    uint64_t run = 0;
    Area fringed = area_with_fringe(registration->area);
    for (size_t i = 0; sketch && i < sketch->figures.count; i++) {
        const Figure *figure = &sketch->figures.items[i];
        if (!area_touches(figure->artwork ? &fringed : &registration->area, figure_bounds(figure)))
            continue;
        run += previous && !share_an_object(sketch, previous, figure);
        previous = figure;
        const Material *material = sketch_ink(sketch, figure->ink).material;
        uint32_t slot =
            material ? material->slot : id_slot(renderer->resources->default_material.id);
        if (!list_add(registration, (Entry){.data = figure,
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
        const Placement *placement = &batch->placements[batch->entries[i]->placement];
        dip_figure_write(batch->writer, placement,
                         layer_sketch(&renderer->pipeline->canvases, placement->layer),
                         batch->entries[i]->data, batch->material);
    }
}

static void describe(const void *data, dip_hit *hit, void *user)
{
    const dip_renderer *renderer = user;
    const Figure *figure = data;
    hit->user =
        sketch_ink(layer_sketch(&renderer->pipeline->canvases, hit->layer), figure->ink).user;
}

static void empty_layer(dip_layer layer, void *user)
{
    dip_renderer *renderer = user;
    Canvases *canvases = &renderer->pipeline->canvases;
    if (id_slot(layer.id) >= canvases->layers.count)
        return;
    Sketch *sketch = &canvases->layers.items[id_slot(layer.id)];
    if (canvases->layer_pen.sketch == sketch)
        canvases->layer_pen.sketch = NULL;
    dip_sketch_clear(renderer, sketch);
    dip_sketch_free(renderer, sketch);
}

bool dip_canvas_add_type(dip_renderer *renderer)
{
    return dip_component_add(renderer,
                             &(dip_component_desc){.name = "canvas",
                                                   .key_name = "texture, shape or set of constants",
                                                   .user = renderer,
                                                   .register_entries = register_figures,
                                                   .batch = draw_batch,
                                                   .describe = describe,
                                                   .layer_destroyed = empty_layer});
}
