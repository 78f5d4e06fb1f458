/* Puts the trace of the last scene frame into words. */
#include "core/frame/pipeline.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct Dump {
    dip_renderer *renderer;
    Trace *trace;
    const Plan *plan;
    bool failed;
} Dump;

enum {
    LONGEST_PIECE = 256
};

PRINTF_LIKE(2) static void say(Dump *dump, const char *format, ...)
{
    Trace *trace = dump->trace;
    dump->failed = dump->failed ||
                   !ARRAY_RESERVE(dump->renderer, trace->text, trace->text.count + LONGEST_PIECE);
    if (dump->failed)
        return;
    char *end = trace->text.items + trace->text.count;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(end, LONGEST_PIECE, format, arguments);
    va_end(arguments);
    trace->text.count += strlen(end);
}

static void say_count(Dump *dump, uint64_t count, const char *one, const char *many)
{
    say(dump, "%llu %s", (unsigned long long)count, count == 1 ? one : many);
}

static void say_material(Dump *dump, dip_material id)
{
    const Resources *resources = dump->renderer->resources;
    const char *name = material_in_slot(resources, id_slot(id.id))->name.text;
    if (pool_has(&resources->materials, id.id) && name[0])
        say(dump, "material \"%s\"", name);
    else
        say(dump, "material %u", id_slot(id.id));
}

static void say_target(Dump *dump, const RenderTarget *target)
{
    const Texture *texture = texture_in_slot(dump->renderer->resources, target->number);
    if (texture->serial == target->serial && texture->name.text[0])
        say(dump, "target \"%s\"", texture->name.text);
    else
        say(dump, "target %u", target->number);
}

static void say_totals(Dump *dump)
{
    const dip_stats *before = &dump->trace->before;
    const dip_stats *after = &dump->trace->after;
    say(dump, "scene frame %llu%s: ", (unsigned long long)before->scene_frames + 1,
        dump->trace->succeeded ? "" : " (failed)");
    say_count(dump, after->entries_registered - before->entries_registered, "entry", "entries");
    say(dump, " registered, %llu pruned by tag, %llu culled, ",
        (unsigned long long)(after->entries_pruned - before->entries_pruned),
        (unsigned long long)(after->entries_culled - before->entries_culled));
    say_count(dump, after->batches - before->batches, "batch, ", "batches, ");
    say_count(dump, after->draw_calls - before->draw_calls, "draw call, ", "draw calls, ");
    say_count(dump, after->pixels_repainted - before->pixels_repainted, "pixel", "pixels");
    say(dump, " repainted\n");
}

static void say_pass(Dump *dump, const Step *step)
{
    const Pass *pass = &dump->plan->passes.items[step->index];
    dip_rect viewport = rect_to_public(pass->pixels.viewport);
    if (pass->render_target == MAIN_TARGET)
        say(dump, "backbuffer");
    else
        say_target(dump, plan_target(dump->plan, pass->render_target));
    if (pass->view.id)
        say(dump, ", view %u", id_slot(pass->view.id));
    say(dump, ", %dx%d at (%d, %d)", viewport.width, viewport.height, viewport.x, viewport.y);
    if (pass->draws) {
        say(dump, ": ");
        say_count(dump, step->entries, "entry registered", "entries registered");
    }
}

static void say_draw(Dump *dump, const Draw *draw, const Step *step)
{
    static const char *const orders[] = {"", ", front to back", ", in creation order"};
    const TagNames *names = &dump->renderer->resources->tag_names;
    say(dump, "  draw%s", tags_are_empty(&draw->predicate) ? " all" : " tags");
    for (size_t i = 0; i < names->count; i++) {
        if (draw->predicate.bits[i / 64] >> i % 64 & 1)
            say(dump, " %s", names->items[i].text);
    }
    say(dump, "%s", orders[draw->order]);
    if (draw->material.id) {
        say(dump, ", with ");
        say_material(dump, draw->material);
    }
    for (size_t i = 0; i < draw->constants.count; i++)
        say(dump, "%s %s", i == 0 ? ", overriding" : "",
            dump->plan->constants.items[draw->constants.first + i].name.text);
    say(dump, ": %zu pruned, %zu culled, %zu drawn", step->pruned, step->culled, step->entries);
}

static void say_command(Dump *dump, const Step *step)
{
    const Command *command = &dump->plan->commands.items[step->index];
    dip_color color = pixel_to_color(command->color);
    if (command->kind == COMMAND_DRAW) {
        say_draw(dump, &command->draw, step);
    } else if (command->kind == COMMAND_FILL) {
        say(dump, "  %s #%02x%02x%02x%02x",
            command->blend == DIP_BLEND_REPLACE ? "clear" : "background", color.r, color.g, color.b,
            color.a);
    } else {
        say(dump, "  canvas: ");
        say_count(dump, command->op_end - command->first_op, "call, ", "calls, ");
        say_count(dump, step->objects, "render object", "render objects");
    }
}

static void say_batch(Dump *dump, const Step *step)
{
    const RenderList *list = &dump->renderer->pipeline->list;
    const ComponentType *type =
        pool_has(&list->types, step->type.id) ? list_type(list, id_slot(step->type.id)) : NULL;
    say(dump, "    batch of %zu, type \"%s\", ", step->entries,
        type ? type->name.text : "destroyed");
    say_material(dump, step->material);
    say(dump, ", ");
    say_count(dump, step->objects, "render object", "render objects");
    const char *const differences[] = {[BREAK_TYPE] = "component type",
                                       [BREAK_MATERIAL] = "material",
                                       [BREAK_KEY] = type ? type->key_name.text : "batch key"};
    if (step->ended_by == BREAK_END)
        say(dump, "; ends with the draw");
    else
        say(dump, "; the next entry has another %s", differences[step->ended_by]);
}

const char *dip_dump_frame(dip_renderer *renderer)
{
    if (!dip_check_phase(renderer, __func__, PHASE_RECORDING))
        return NULL;
    Pipeline *pipeline = renderer->pipeline;
    Trace *trace = &pipeline->trace;
    if (renderer->resources->frame == 1)
        return "no scene frame has been rendered\n";

    Dump dump = {.renderer = renderer, .trace = trace, .plan = pipeline->shown};
    trace->text.count = 0;
    say_totals(&dump);
    for (size_t i = 0; i < trace->steps.count; i++) {
        const Step *step = &trace->steps.items[i];
        if (step->kind == STEP_PASS)
            say_pass(&dump, step);
        else if (step->kind == STEP_COMMAND)
            say_command(&dump, step);
        else
            say_batch(&dump, step);
        say(&dump, "\n");
    }
    return dump.failed ? NULL : trace->text.items;
}
