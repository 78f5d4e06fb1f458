/* The scene frame: from the scene, through the render list, into the backbuffer. */
#include "core/render/pipeline.h"

#include "core/base/error.h"

static bool pass_on_damage(void *context, const Damage *damage)
{
    Backbuffer *backbuffer = context;
    return backbuffer->ops->invalidate(backbuffer, damage);
}

static void empty_layer(dip_renderer *renderer, dip_layer layer)
{
    const RenderList *list = &renderer->pipeline->list;
    for (size_t i = 0; i < list->types.count; i++) {
        const ComponentType *type = &list->types.items[i];
        if (type->empty_layer)
            type->empty_layer(type->context, layer);
    }
}

bool dip_pipeline_create(dip_renderer *renderer)
{
    Pipeline *pipeline = dip_allocate(renderer, 1, sizeof *pipeline);
    if (!pipeline)
        return false;
    pipeline->clear = pixel_pack(0, 0, 0, 255);
    pipeline->script = dip_plan_default;
    renderer->pipeline = pipeline;
    renderer->scene->empty_layer = empty_layer;
    return true;
}

void dip_pipeline_destroy(dip_renderer *renderer)
{
    Pipeline *pipeline = renderer->pipeline;
    if (!pipeline)
        return;
    dip_plan_free(renderer, &pipeline->drawn);
    dip_plan_free(renderer, &pipeline->next);
    dip_list_free(renderer, &pipeline->list);
    dip_record_free(renderer, &pipeline->record);
    dip_free(renderer, pipeline);
}

void dip_pipeline_set_backbuffer(dip_renderer *renderer, Backbuffer *backbuffer)
{
    renderer->pipeline->backbuffer = backbuffer;
    renderer->scene->damage = (DamageSink){.take = pass_on_damage, .context = backbuffer};
}

bool dip_component_add(dip_renderer *renderer, const ComponentType *type)
{
    RenderList *list = &renderer->pipeline->list;
    if (list->types.count == MAX_COMPONENT_TYPES) {
        dip_fail(renderer, DIP_ERROR_LIMIT, "cannot add another component type: the limit is %d",
                 MAX_COMPONENT_TYPES);
        return false;
    }
    ComponentType *added = ARRAY_PUSH(renderer, list->types);
    if (added)
        *added = *type;
    return added != NULL;
}

/* Makes the next plan the drawn one, and gives the region in which that changes the picture, or
 * NULL if the backbuffer redraws everything. */
static const Region *adopt_plan(dip_renderer *renderer, bool full_redraw)
{
    Pipeline *pipeline = renderer->pipeline;
    Scene *scene = renderer->scene;
    Backbuffer *backbuffer = pipeline->backbuffer;

    scene->damage.listening &= !full_redraw;
    dip_plan_report_changes(&pipeline->drawn, &pipeline->next, scene->size, &scene->damage);
    dip_scene_end_edits(scene);
    const Region *region = NULL;
    if (backbuffer->ops->region) {
        if (!scene->damage.listening)
            pass_on_damage(backbuffer,
                           &(Damage){.kind = DAMAGE_SURFACE, .rect = rect_of_size(scene->size)});
        region = backbuffer->ops->region(backbuffer);
    }

    Plan drawn = pipeline->drawn;
    pipeline->drawn = pipeline->next;
    pipeline->next = drawn;
    return region;
}

static bool record_pass(dip_renderer *renderer, const Pass *pass, const Region *region)
{
    Pipeline *pipeline = renderer->pipeline;
    RenderList *list = &pipeline->list;
    Output output = {&pipeline->record, pipeline->backbuffer->samples > 1, &renderer->stats};
    if (!dip_list_register(renderer, list, &pipeline->drawn, pass, pass->viewport, region))
        return false;
    renderer->stats.entries_registered += list->entries.count;

    for (size_t i = 0; i < pass->command_count; i++) {
        const Command *command = &pipeline->drawn.commands.items[pass->first_command + i];
        bool recorded = command->kind == COMMAND_FILL
                            ? dip_record_fill(renderer, output.record, pass->viewport,
                                              command->color, command->blend)
                            : dip_list_select(renderer, list, &command->draw, output.stats) &&
                                  dip_list_dispatch(renderer, list, list->survivors.items,
                                                    list->survivors.count, &output);
        if (!recorded)
            return false;
    }
    return true;
}

/* Records all that is drawn in the region, or everything if there is none. */
static bool record_frame(dip_renderer *renderer, const Region *region)
{
    Pipeline *pipeline = renderer->pipeline;
    if (!dip_record_fill(renderer, &pipeline->record, rect_of_size(renderer->scene->size),
                         pipeline->drawn.clear, DIP_BLEND_REPLACE))
        return false;
    for (size_t i = 0; i < pipeline->drawn.passes.count; i++) {
        const Pass *pass = &pipeline->drawn.passes.items[i];
        if ((!region || region_touches(region, pass->viewport)) &&
            !record_pass(renderer, pass, region))
            return false;
    }
    return true;
}

static void report_changed_resources(const FrameRecord *record, DamageSink *sink)
{
    for (size_t i = 0; i < record->objects.count; i++) {
        const RenderObject *object = &record->objects.items[i];
        if (!object->material_changed && !object->texture_changed)
            continue;
        const Quad *quads = &record->quads.items[object->first_quad];
        for (uint32_t q = 0; q < object->quad_count && sink->listening; q++)
            damage_surface(sink, object->material_changed
                                     ? quad_bounds(&quads[q])
                                     : dip_quad_pixels_reading(&quads[q], object->sampler,
                                                               object->texture.changed));
    }
}

static dip_result render(dip_renderer *renderer, bool full_redraw)
{
    Pipeline *pipeline = renderer->pipeline;
    dip_plan_reset(&pipeline->next, pipeline->clear);
    if (!pipeline->script(renderer, &pipeline->next))
        return dip_failure(renderer);
    const Region *region = adopt_plan(renderer, full_redraw);

    /* The visible users of a changed texture or material are found by recording all that is
     * visible. Only the dirty region is repainted from it. */
    bool resources_changed = renderer->resources->changed;
    if (!record_frame(renderer, resources_changed ? NULL : region))
        return dip_failure(renderer);
    if (resources_changed)
        report_changed_resources(&pipeline->record, &renderer->scene->damage);
    return pipeline->backbuffer->ops->render(pipeline->backbuffer, &pipeline->record);
}

dip_result dip_render_scene_frame(dip_renderer *renderer, bool full_redraw)
{
    Pipeline *pipeline = renderer->pipeline;
    dip_result result = render(renderer, full_redraw);
    dip_record_reset(renderer, &pipeline->record);

    /* A sink that is not listening makes the next frame a full one. */
    renderer->scene->damage.listening =
        result == DIP_OK && !full_redraw && pipeline->backbuffer->ops->invalidate;
    renderer->resources->frame++;
    renderer->resources->changed = false;
    return result;
}
