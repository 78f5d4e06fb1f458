/* Carries out a plan: runs each of its commands through the render list into a frame record. */
#include "core/frame/pipeline.h"

#include "core/damage/resource_users.h"
#include "core/record/stages.h"

/* A search is no part of the frame that the dump describes. */
static Trace *trace_of(const Writer *writer)
{
    return writer->purpose == PURPOSE_RENDER ? &writer->renderer->pipeline->trace : NULL;
}

static void add_step(Writer *writer, Step step)
{
    writer->failed = writer->failed || !trace_add(writer->renderer, trace_of(writer), step);
}

static void record_draw(Writer *writer, const Plan *plan, size_t index)
{
    dip_renderer *renderer = writer->renderer;
    RenderList *list = &renderer->pipeline->list;
    const Draw *draw = &plan->commands.items[index].draw;
    if (draw->material.id)
        writer->material = material_in_slot(renderer->resources, id_slot(draw->material.id));
    writer->constants = stored_constants(&plan->constants, draw->constants);
    list->is_searching =
        writer->purpose == PURPOSE_SEARCH &&
        !(writer->material && material_is_searched(renderer->resources, writer->material));
    writer->failed = !dip_list_select(renderer, list, draw);
    list->is_searching = false;
    add_step(writer, (Step){.kind = STEP_COMMAND,
                            .index = index,
                            .entries = list_size(list) - list->pruned - list->culled,
                            .pruned = list->pruned,
                            .culled = list->culled});
    size_t batches = dip_list_dispatch(list, list->survivors.items, list->survivors.count, writer,
                                       trace_of(writer));
    if (writer->purpose == PURPOSE_RENDER) {
        renderer->stats.entries_pruned += list->pruned;
        renderer->stats.entries_culled += list->culled;
        renderer->stats.batches += batches;
    }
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
        bool has_margin = draw_op_margin(resources, display_list, op) > 0;
        if (area_touches(has_margin ? &with_margin : area, draw_state_bounds(&op->state)))
            dip_draw_op_write(writer, area->layer_view, display_list, op, plain);
    }
    dip_writer_close(writer);
}

static void record_command(Writer *writer, const Plan *plan, size_t index, const Area *viewport)
{
    const Command *command = &plan->commands.items[index];
    size_t objects = writer->record->objects.count;
    if (command->kind == COMMAND_DRAW) {
        record_draw(writer, plan, index);
        return;
    }
    if (command->kind == COMMAND_FILL)
        dip_writer_fill(writer, viewport->layer_view->viewport, command->color, command->blend);
    else
        record_draw_ops(writer, &plan->display_list, command, viewport);
    objects = writer->record->objects.count - objects;
    if (objects > 0)
        add_step(writer, (Step){.kind = STEP_COMMAND, .index = index, .objects = objects});
}

static void record_pass(Writer *writer, const Plan *plan, const Pass *pass, const Region *region)
{
    dip_renderer *renderer = writer->renderer;
    RenderList *list = &renderer->pipeline->list;
    Rect pixels = pass->pixels.viewport;
    Area viewport;
    if (pass->command_count == 0 || (region && !region_touches(region, pixels)) ||
        !dip_layer_view_area(&pass->pixels, pixels, region, &viewport))
        return;

    writer->pass = (size_t)(pass - plan->passes.items);
    writer->region = viewport.region;
    writer->wanted = region ? region->bounds : NO_CLIP;
    uint64_t types =
        writer->purpose == PURPOSE_SEARCH ? renderer->resources->search.types : UINT64_MAX;
    Selection selection = {pixels, region, types,
                           writer->purpose == PURPOSE_RENDER && !pass->culls};
    writer->failed = pass->draws && !dip_list_register(renderer, list, plan, pass, selection);
    size_t entries = pass->draws ? list_size(list) : 0;
    renderer->stats.entries_registered += entries;
    add_step(writer, (Step){.kind = STEP_PASS, .index = writer->pass, .entries = entries});
    for (size_t i = 0; i < pass->command_count && !writer->failed; i++)
        record_command(writer, plan, pass->first_command + i, &viewport);
}

void dip_record_target(Writer *writer, const RenderTarget *target, const Region *region)
{
    const Plan *plan = writer->renderer->pipeline->next;
    dip_writer_fill(writer, rect_of_size(target->size),
                    target->number == MAIN_TARGET ? plan->clear : 0, DIP_BLEND_REPLACE);
    for (const Pass *pass = plan_pass(plan, target->first_pass); pass && !writer->failed;
         pass = plan_pass(plan, pass->next))
        record_pass(writer, plan, pass, region);
}

static bool copy_raw_hooks(dip_renderer *renderer, FrameRecord *record, const Plan *plan)
{
    if (!ARRAY_RESERVE(renderer, record->raw_hooks, plan->raw_hooks.count))
        return false;
    for (size_t i = 0; i < plan->raw_hooks.count; i++)
        record->raw_hooks.items[record->raw_hooks.count++] = plan->raw_hooks.items[i];
    return true;
}

bool dip_record_frame(dip_renderer *renderer, const Backbuffer *backbuffer, bool partial)
{
    FrameRecord *record = &renderer->pipeline->record;
    const Plan *plan = renderer->pipeline->next;
    Writer writer;
    dip_writer_start(&writer, renderer, record, PURPOSE_RENDER, backbuffer);
    dip_forget_target_images(renderer, partial);
    for (size_t i = 0; i < plan->render_targets.count; i++) {
        const RenderTarget *target = &plan->render_targets.items[i];
        const Region *region = partial ? damage_region(renderer->damage, target->number) : NULL;
        const Texture *texture = texture_in_slot(renderer->resources, target->number);
        Range objects = {.first = record->objects.count};
        OpenStage none =
            dip_stage_open(&writer, target->number == MAIN_TARGET ? NULL : &texture->state, region);
        dip_record_target(&writer, target, region);
        dip_stage_close(&writer, none);
        objects.end = record->objects.count;
        if (writer.failed)
            return false;
        if (renderer->damage->state != DAMAGE_OFF)
            dip_note_usage(renderer->resources, record, objects, target->size);
        dip_find_target_images(renderer, target->number, objects);
    }
    dip_map_views_on_targets(renderer);
    record->is_partial = partial && damage_is_tracking(renderer->damage);
    if (record->is_partial)
        record->scroll = renderer->damage->scroll;
    return copy_raw_hooks(renderer, record, plan);
}
