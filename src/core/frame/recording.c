/* Carries out a plan: runs each of its commands through the render list into the frame record. */
#include "core/frame/pipeline.h"

static void record_draw(Pipeline *pipeline, size_t index)
{
    Writer *writer = &pipeline->writer;
    dip_renderer *renderer = writer->renderer;
    RenderList *list = &pipeline->list;
    const Draw *draw = &pipeline->drawn.commands.items[index].draw;
    writer->failed = !dip_list_select(renderer, list, draw) ||
                     !trace_add(renderer, &pipeline->trace,
                                (Step){.kind = STEP_COMMAND,
                                       .index = index,
                                       .entries = list->survivors.count,
                                       .pruned = list->pruned,
                                       .culled = list->culled});
    if (writer->failed)
        return;
    renderer->stats.entries_pruned += list->pruned;
    renderer->stats.entries_culled += list->culled;

    if (draw->material.id)
        writer->material = material_in_slot(renderer->resources, id_slot(draw->material.id));
    writer->constants = stored_constants(&pipeline->drawn.constants, draw->constants);
    renderer->stats.batches += dip_list_dispatch(list, list->survivors.items, list->survivors.count,
                                                 writer, &pipeline->trace);
    writer->material = NULL;
    writer->constants = (Constants){0};
}

static void record_draw_ops(Writer *writer, const DisplayList *display_list, const Command *command,
                            const Area *area)
{
    const Resources *resources = writer->renderer->resources;
    const Material *plain = material_in_slot(resources, id_slot(resources->default_material.id));
    Area with_margin = area_with_margin(*area);
    for (size_t i = command->first_op; i < command->op_end; i++) {
        const DrawOp *op = &display_list->ops.items[i];
        if (area_touches(op->drawable ? &with_margin : area, draw_op_bounds(op)))
            dip_draw_op_write(writer, area->layer_view, display_list, op, plain);
    }
    dip_writer_close(writer);
}

static void record_command(Pipeline *pipeline, size_t index, const Area *viewport)
{
    Writer *writer = &pipeline->writer;
    const Command *command = &pipeline->drawn.commands.items[index];
    size_t objects = writer->record->objects.count;
    if (command->kind == COMMAND_DRAW) {
        record_draw(pipeline, index);
        return;
    }
    if (command->kind == COMMAND_FILL)
        dip_writer_fill(writer, viewport->layer_view->viewport, command->color, command->blend);
    else
        record_draw_ops(writer, &pipeline->drawn.display_list, command, viewport);
    objects = writer->record->objects.count - objects;
    if (objects > 0 && !writer->failed)
        writer->failed =
            !trace_add(writer->renderer, &pipeline->trace,
                       (Step){.kind = STEP_COMMAND, .index = index, .objects = objects});
}

static void record_pass(Pipeline *pipeline, size_t index, const Region *region)
{
    Writer *writer = &pipeline->writer;
    dip_renderer *renderer = writer->renderer;
    const Pass *pass = &pipeline->drawn.passes.items[index];
    Rect pixels = pass->pixels.viewport;
    Area viewport;
    if (pass->command_count == 0 || (region && !region_touches(region, pixels)) ||
        !dip_layer_view_area(&pass->pixels, pixels, region, &viewport))
        return;

    writer->pass = index;
    writer->region = viewport.region;
    writer->wanted = region ? region->bounds : NO_CLIP;
    writer->failed = pass->draws && !dip_list_register(renderer, &pipeline->list, &pipeline->drawn,
                                                       pass, pixels, region);
    size_t entries = pass->draws ? pipeline->list.entries.count : 0;
    renderer->stats.entries_registered += entries;
    writer->failed =
        writer->failed || !trace_add(renderer, &pipeline->trace,
                                     (Step){.kind = STEP_PASS, .index = index, .entries = entries});
    for (size_t i = 0; i < pass->command_count && !writer->failed; i++)
        record_command(pipeline, pass->first_command + i, &viewport);
}

/* Records all that is drawn in the region, or everything if there is none. */
static void record_render_target_passes(Pipeline *pipeline, const RenderTarget *render_target,
                                        const Region *region)
{
    Writer *writer = &pipeline->writer;
    const Plan *plan = &pipeline->drawn;
    dip_writer_fill(writer, rect_of_size(render_target->size),
                    render_target->number == MAIN_TARGET ? plan->clear : 0, DIP_BLEND_REPLACE);
    for (size_t i = 0; i < plan->passes.count && !writer->failed; i++) {
        if (plan->passes.items[i].render_target == render_target->number)
            record_pass(pipeline, i, region);
    }
}

static const Region *dirty_region(const Pipeline *pipeline, uint32_t render_target)
{
    Backbuffer *tracker = pipeline->tracker;
    return tracker ? tracker->ops->region(tracker, render_target) : NULL;
}

/* Dirties the pixels of an object that can show a rectangle of its texture. */
static void damage_readers(const Pipeline *pipeline, const RenderObject *object,
                           uint32_t render_target, Rect texels)
{
    DamageSink *sink = &pipeline->writer.renderer->scene->damage;
    const Effect *effect = object_effect(&pipeline->record, object);
    if (effect && effect->shader)
        texels = rect_grow(texels, effect->shader->reach + 1); /* One more for dip_sample(). */
    const FrameRecord *record = &pipeline->record;
    for (uint32_t i = object->first_quad, end = i + object->quad_count; i < end && sink->listening;
         i++) {
        Sampler sampler = object_sampler(record, object, i, NULL);
        damage_surface(sink, render_target,
                       dip_quad_pixels_reading(&record->quads.items[i], &sampler, texels));
    }
}

static void damage_target_readers(const Pipeline *pipeline, const RenderObject *object,
                                  uint32_t render_target)
{
    const Region *changed = dirty_region(pipeline, object->texture.slot);
    if (region_is_full(changed)) {
        damage_readers(pipeline, object, render_target, changed->bounds);
        return;
    }
    for (int32_t row = 0; row < changed->rows; row++) {
        Rect run;
        for (int32_t column = 0; dip_region_next_run(changed, row, &column, &run);)
            damage_readers(pipeline, object, render_target, run);
    }
}

static void damage_changed_objects(const Pipeline *pipeline, size_t first, uint32_t render_target)
{
    const FrameRecord *record = &pipeline->record;
    DamageSink *sink = &pipeline->writer.renderer->scene->damage;
    for (size_t i = first; i < record->objects.count && sink->listening; i++) {
        const RenderObject *object = &record->objects.items[i];
        if (object->material_changed) {
            for (uint32_t q = 0; q < object->quad_count; q++)
                damage_surface(sink, render_target,
                               quad_bounds(&record->quads.items[object->first_quad + q]));
        } else if (object->texture_changed && is_target(&object->texture)) {
            damage_target_readers(pipeline, object, render_target);
        } else if (object->texture_changed) {
            damage_readers(pipeline, object, render_target, object->texture.changed);
        }
    }
}

static bool end_target(dip_renderer *renderer, FrameRecord *record, const Texture *target)
{
    TargetRecord *added = ARRAY_PUSH(renderer, record->targets);
    if (!added)
        return false;
    *added = (TargetRecord){target->state, record->objects.count};
    dip_pixmap_retain(target->state.pixmap);
    return true;
}

static bool copy_raw_hooks(dip_renderer *renderer, FrameRecord *record, const Plan *plan)
{
    if (!ARRAY_RESERVE(renderer, record->raw_hooks, plan->raw_hooks.count))
        return false;
    for (size_t i = 0; i < plan->raw_hooks.count; i++)
        record->raw_hooks.items[record->raw_hooks.count++] = plan->raw_hooks.items[i];
    return true;
}

bool dip_record_plan(dip_renderer *renderer, bool whole)
{
    Pipeline *pipeline = renderer->pipeline;
    FrameRecord *record = &pipeline->record;
    const Plan *plan = &pipeline->drawn;
    dip_writer_start(&pipeline->writer, renderer, record, pipeline->backbuffer->backend,
                     pipeline->backbuffer->samples > 1);
    for (size_t i = 0; i < plan->render_targets.count; i++) {
        const RenderTarget *render_target = &plan->render_targets.items[i];
        const Region *region = dirty_region(pipeline, render_target->number);
        size_t first = record->objects.count;

        /* The visible users of whatever has changed are found by recording all that is visible.
         * Only the dirty region is repainted from it. */
        record_render_target_passes(pipeline, render_target, whole ? NULL : region);
        if (pipeline->writer.failed)
            return false;
        dip_find_targets(renderer, render_target->number, first, whole ? NULL : region);
        if (whole)
            damage_changed_objects(pipeline, first, render_target->number);
        if (render_target->number == MAIN_TARGET)
            break;

        Texture *target = texture_in_slot(renderer->resources, render_target->number);
        if (!end_target(renderer, record, target))
            return false;
        if (region && region->cell_count > 0) {
            target->changed_frame = renderer->resources->frame;
            whole = true;
        }
    }
    dip_map_views_on_targets(renderer);
    return copy_raw_hooks(renderer, record, plan);
}
