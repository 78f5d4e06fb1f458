/* Carries out a plan: runs each of its commands through the render list into a frame record. */
#include "core/frame/pipeline.h"

#include "core/base/hash.h"
#include "core/damage/backdrops.h"
#include "core/damage/resource_users.h"
#include "core/frame/groups.h"
#include "core/record/compose/effects.h"
#include "core/record/compose/stages.h"

/* A search is no part of the frame that the dump describes. */
static Trace *trace_of(const Writer *writer)
{
    return writer->purpose == PURPOSE_RENDER ? &writer->renderer->pipeline->trace : NULL;
}

static void add_step(Writer *writer, Step step)
{
    writer->failed = writer->failed || !trace_add(writer->renderer, trace_of(writer), step);
}

static WriterDraw describe_draw(const Resources *resources, const Plan *plan, const Draw *draw)
{
    const Material *material =
        draw->material.id ? material_in_slot(resources, id_slot(draw->material.id)) : NULL;
    Constants constants = stored_constants(&plan->constants, draw->constants);
    uint64_t hash = hash_word(hash_word(draw->retaggings, draw->order), draw->material.id);
    hash = hash_bytes(hash, &draw->predicate, sizeof draw->predicate);
    hash = hash_bytes(hash, constants.items, constants.count * sizeof(Constant));
    return (WriterDraw){draw, hash, material, constants};
}

static void record_draw(Writer *writer, const Plan *plan, size_t index)
{
    dip_renderer *renderer = writer->renderer;
    RenderList *list = &renderer->pipeline->list;
    const Draw *draw = &plan->commands.items[index].draw;
    writer_set_draw(writer, describe_draw(renderer->resources, plan, draw));
    list->is_searching = writer_prunes_by_resources(writer);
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
    writer_set_draw(writer, (WriterDraw){0});
}

static void record_draw_ops(Writer *writer, const DisplayList *display_list, const Command *command,
                            const Area *area)
{
    const Resources *resources = writer->renderer->resources;
    OpContext context = {.material =
                             material_in_slot(resources, id_slot(resources->default_material.id)),
                         .owner = hash_word(0, UINT64_MAX)};
    Area with_margin = area_with_margin(*area);
    for (size_t i = command->first_op; i < command->op_end;
         i = display_list_next(display_list, i)) {
        const DrawOp *op = &display_list->ops.items[i];
        bool has_margin = draw_op_margin(resources, display_list, op) > 0;
        if (op->opens ||
            area_touches(has_margin ? &with_margin : area, draw_state_bounds(&op->state)))
            dip_draw_op_write(writer, area->layer_view, display_list, op, context);
    }
    dip_writer_close(writer);
}

/* A fill under a clip to a shape needs a mask, as any other quad does. */
static void record_fill(Writer *writer, Rect rect, const Command *command)
{
    if (!writer->clip) {
        dip_writer_fill(writer, rect, command->color, command->blend);
    } else if (command_fills(command)) {
        Quad quad;
        quad_set_solid(&quad, rect, command->color);
        dip_draw_offscreen(writer, NULL, quad,
                           (OffscreenPaint){.tint = command->color, .blend = command->blend});
    }
}

static void record_command(Writer *writer, const Plan *plan, size_t index, const Area *viewport)
{
    const Command *command = &plan->commands.items[index];
    size_t objects = writer->object_count;
    if (command->kind == COMMAND_DRAW) {
        record_draw(writer, plan, index);
        return;
    }
    if (command->kind == COMMAND_FILL)
        record_fill(writer, viewport->layer_view->clip, command);
    else
        record_draw_ops(writer, &plan->display_list, command, viewport);
    objects = writer->object_count - objects;
    if (objects > 0)
        add_step(writer, (Step){.kind = STEP_COMMAND, .index = index, .objects = objects});
}

static uint64_t wanted_types(const Writer *writer)
{
    if (writer->purpose == PURPOSE_BACKDROPS)
        return writer->renderer->pipeline->list.group_types;
    return writer->purpose == PURPOSE_SEARCH ? writer->renderer->resources->search.types
                                             : UINT64_MAX;
}

static void record_commands(Writer *writer, const Pass *pass, const LayerView *pixels,
                            const LayerView *layer_views)
{
    dip_renderer *renderer = writer->renderer;
    const Plan *plan = renderer->pipeline->next;
    RenderList *list = &renderer->pipeline->list;
    Area viewport;
    if (!dip_layer_view_area(pixels, writer->wanted, writer->region, &viewport))
        return;
    Selection selection = {writer->wanted, writer->region, wanted_types(writer),
                           writer->purpose == PURPOSE_RENDER && !pass->culls};
    writer->failed =
        writer->failed || (pass->draws && !dip_list_register(renderer, list, layer_views,
                                                             pass->layer_view_count, selection));
    size_t entries = pass->draws ? list_size(list) : 0;
    renderer->stats.entries_registered += entries;
    add_step(writer, (Step){.kind = STEP_PASS, .index = writer->pass, .entries = entries});
    for (size_t i = 0; i < pass->command_count && !writer->failed; i++)
        record_command(writer, plan, pass->first_command + i, &viewport);
}

/* Moves the pass's layer views to where its view's group has put the view's own pixels. */
static void record_styled_pass(Writer *writer, const LayerView *pixels, void *context)
{
    const Pass *pass = context;
    Pipeline *pipeline = writer->renderer->pipeline;
    writer->failed =
        !ARRAY_RESERVE(writer->renderer, pipeline->moved_views, pass->layer_view_count);
    dip_size by = layer_view_moved_by(pixels, &pass->pixels);
    for (size_t i = 0; i < pass->layer_view_count && !writer->failed; i++) {
        LayerView *view = &pipeline->moved_views.items[i];
        *view = pass_layer_views(pipeline->next, pass)[i];
        layer_view_move(view, by);
        view->viewport = view->outer_viewport = pixels->viewport;
        view->clip = rect_intersect(rect_translate(view->clip, by.width, by.height), pixels->clip);
        view->outer_clip =
            rect_intersect(rect_translate(view->outer_clip, by.width, by.height), pixels->clip);
    }
    record_commands(writer, pass, pixels, pipeline->moved_views.items);
}

static void record_pass(Writer *writer, const Plan *plan, const Pass *pass, const Region *region)
{
    Rect viewport = pass->pixels.viewport;
    if (pass->command_count == 0 || rect_is_empty(viewport) ||
        (region && !region_touches(region, viewport)))
        return;
    writer->pass = (size_t)(pass - plan->passes.items);
    writer->render_target = pass->render_target;
    writer->target_size = plan_target(plan, pass->render_target)->size;
    writer->region = region && !region_is_full(region) ? region : NULL;
    writer->wanted = region ? region->bounds : NO_CLIP;
    if (!pass->loose.style) {
        record_commands(writer, pass, &pass->pixels, pass_layer_views(plan, pass));
        return;
    }
    LayerView view;
    GroupForm form = dip_unloosen(plan, &pass->loose, &view);
    dip_write_group(writer, &view,
                    &(GroupDraw){form, .write_children = record_styled_pass,
                                 .context = (void *)pass,
                                 .spares_backdrop = !pass->loose.leading_draw});
}

static void record_clear(Writer *writer, const Plan *plan, const RenderTarget *target)
{
    if (!target->keeps_contents)
        dip_writer_fill(writer, rect_of_size(target->size),
                        target->number == MAIN_TARGET ? plan->clear : 0, DIP_BLEND_REPLACE);
}

void dip_record_target(Writer *writer, const RenderTarget *target, const Region *region)
{
    const Plan *plan = writer->renderer->pipeline->next;
    record_clear(writer, plan, target);
    for (const Pass *pass = plan_pass(plan, target->first_pass); pass && !writer->failed;
         pass = plan_pass(plan, pass->next))
        record_pass(writer, plan, pass, region);
}

/* Copies aside the pixels that the frame draws on only for its backdrops' sake. */
static Offscreen *save_borrowed(Writer *writer, uint32_t target, const Region *borrowed)
{
    Rect bounds = borrowed->bounds;
    Offscreen *saved = dip_offscreen_take(writer, rect_size(bounds), false);
    FilterPass copy = {
        .kind = FILTER_CONVOLVE,
        .rect = rect_of_size(rect_size(bounds)),
        .source = {.target = target, .rect = bounds, .x = bounds.left, .y = bounds.top},
        .axes = AXIS_X,
        .gain = GAIN_ONE,
        .weights = {FILTER_ONE}};
    if (saved)
        dip_stage_filter(writer, &saved->texture->state, &copy);
    return saved;
}

static void restore_borrowed(Writer *writer, Offscreen *saved, const Region *borrowed)
{
    for (int32_t row = 0; row < borrowed->rows; row++) {
        Rect run;
        for (int32_t column = 0; dip_region_next_run(borrowed, row, &column, &run);)
            dip_draw_offscreen(writer, saved,
                               offscreen_copy(run, borrowed->bounds.left, borrowed->bounds.top),
                               (OffscreenPaint){.tint = PIXEL_WHITE, .blend = DIP_BLEND_REPLACE});
    }
    dip_offscreen_hand_to_stage(writer, saved);
}

static OpenStage open_stage(Writer *writer, const RenderTarget *target, const Region *region)
{
    const Texture *texture = texture_in_slot(writer->renderer->resources, target->number);
    return dip_stage_open(writer, target->number == MAIN_TARGET ? NULL : &texture->state, region);
}

/* Notes what the objects from `first` on show. */
static void note_objects(const Writer *writer, const RenderTarget *target, size_t first)
{
    dip_renderer *renderer = writer->renderer;
    Range objects = {first, writer->record->objects.count};
    if (writer->failed)
        return;
    if (renderer->damage->state != DAMAGE_OFF)
        dip_note_usage(renderer->resources, writer->record, objects, target->size);
    dip_find_target_images(renderer, target->number, objects);
}

static void record_stages(Writer *writer, const RenderTarget *target, bool partial)
{
    dip_renderer *renderer = writer->renderer;
    size_t first = writer->record->objects.count;
    const Region *borrowed = NULL;
    const Region *region = partial ? dip_region_to_draw(renderer, target->number, &borrowed) : NULL;
    Offscreen *saved = borrowed ? save_borrowed(writer, target->number, borrowed) : NULL;
    OpenStage none = open_stage(writer, target, region);
    dip_record_target(writer, target, region);
    if (saved)
        restore_borrowed(writer, saved, borrowed);
    dip_stage_close(writer, none);
    note_objects(writer, target, first);
}

/* Gives each run of passes on one render target a stage, and draws all of it. */
static void record_in_script_order(Writer *writer, const Plan *plan)
{
    for (size_t i = 0; i < plan->passes.count && !writer->failed;) {
        const Pass *pass = &plan->passes.items[i];
        const RenderTarget *target = plan_target(plan, pass->render_target);
        size_t first = writer->record->objects.count;
        OpenStage none = open_stage(writer, target, NULL);
        if (pass->previous == NO_PASS)
            record_clear(writer, plan, target);
        do {
            pass = &plan->passes.items[i++];
            record_pass(writer, plan, pass, NULL);
        } while (!pass_ends_run(plan, pass) && !writer->failed);
        dip_stage_close(writer, none);
        note_objects(writer, target, first);
    }
}

/* Sets `needs_script_order` to what the recording found, unless it had nothing to look at. */
static bool record_plan(dip_renderer *renderer, const Backbuffer *backbuffer, bool partial)
{
    Pipeline *pipeline = renderer->pipeline;
    const Plan *plan = pipeline->next;
    bool is_clean = partial && dip_damage_is_clean(renderer->damage, plan);
    /* Without a script the backbuffer may have no pass, and must still be cleared. */
    bool is_in_order = pipeline->needs_script_order && !is_clean &&
                       plan_target(plan, MAIN_TARGET)->first_pass != NO_PASS;
    if (is_in_order)
        dip_damage_all(renderer->damage);
    Writer writer;
    dip_writer_start(&writer, renderer, &pipeline->record, PURPOSE_RENDER, backbuffer);
    dip_forget_target_images(renderer, partial);
    dip_restore_kept_targets(&writer);
    if (is_in_order)
        record_in_script_order(&writer, plan);
    for (size_t i = 0; !is_in_order && i < plan->render_targets.count && !writer.failed; i++)
        record_stages(&writer, &plan->render_targets.items[i], partial);
    if (!writer.failed && !is_clean)
        pipeline->needs_script_order = writer.needs_script_order;
    return !writer.failed;
}

/* Throws away a record that will not be rendered, with the pictures that it would have drawn. */
static void discard_record(dip_renderer *renderer)
{
    Pipeline *pipeline = renderer->pipeline;
    const dip_stats *before = &pipeline->trace.before;
    dip_record_reset(renderer, &pipeline->record);
    dip_offscreens_begin_frame(renderer, SURFACE_BEHIND);
    pipeline->trace.steps.count = 0;
    renderer->stats.entries_registered = before->entries_registered;
    renderer->stats.entries_pruned = before->entries_pruned;
    renderer->stats.entries_culled = before->entries_culled;
    renderer->stats.batches = before->batches;
    renderer->stats.pixels_composed = before->pixels_composed;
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
    bool was_in_order = renderer->pipeline->needs_script_order;
    if (!record_plan(renderer, backbuffer, partial))
        return false;
    if (renderer->pipeline->needs_script_order && !was_in_order) {
        discard_record(renderer);
        dip_damage_all(renderer->damage);
        if (!record_plan(renderer, backbuffer, partial))
            return false;
    }
    dip_map_views_on_targets(renderer);
    record->is_partial = partial && damage_is_tracking(renderer->damage);
    if (record->is_partial)
        record->scroll = renderer->damage->scroll;
    return copy_raw_hooks(renderer, record, plan);
}
