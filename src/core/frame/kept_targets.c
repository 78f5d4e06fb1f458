/* Targets that keep their contents: their damage, and their way from one backbuffer to the next. */
#include "core/frame/kept_targets.h"

#include "core/damage/sink.h"
#include "core/frame/pipeline.h"
#include "core/record/compose/effects.h"
#include "core/record/compose/stages.h"

#include <string.h>

dip_result dip_target_set(dip_renderer *renderer, dip_texture target, const dip_target_desc *desc)
{
    Texture *found = edit_texture(renderer, __func__, target);
    if (!found || !dip_check_target(renderer, __func__, found) ||
        !CHECK_DESC(renderer, __func__, "desc", desc))
        return dip_failure(renderer);
    const char *name = desc->name ? desc->name : "";
    if (!dip_name_copy(renderer, __func__, "name", name, strlen(name), &found->name))
        return dip_failure(renderer);
    if (desc->keeps_contents != found->state.keeps_contents)
        dip_damage_all(renderer->damage);
    dip_target_keep(renderer, found, desc->keeps_contents);
    return DIP_OK;
}

static void drop_saved(dip_renderer *renderer, Texture *target)
{
    dip_texture_release(renderer, target->saved);
    target->saved = NULL;
}

static bool save(dip_renderer *renderer, Backbuffer *backbuffer, Texture *target)
{
    Rect whole = rect_of_size(target->state.pixmap->size);
    Pixel *pixels = dip_allocate(renderer, (size_t)rect_area(whole), sizeof *pixels);
    target->saved = pixels ? dip_texture_create_cache(renderer, rect_size(whole)) : NULL;
    bool is_saved =
        target->saved &&
        backbuffer->ops->read_target(backbuffer, target->state.slot, pixels) == DIP_OK &&
        dip_texture_write(renderer, target->saved, whole, pixels);
    dip_free(renderer, pixels);
    if (!is_saved || backbuffer->lost_targets)
        drop_saved(renderer, target);
    target->is_on_backend = !target->saved;
    return is_saved;
}

dip_result dip_kept_targets_save(dip_renderer *renderer, Backbuffer *backbuffer)
{
    for (Texture *target = renderer->resources->kept_targets; target; target = target->next_kept) {
        if (target->is_on_backend && !save(renderer, backbuffer, target))
            return dip_failure(renderer);
    }
    return DIP_OK;
}

bool dip_kept_targets_forget(dip_renderer *renderer)
{
    bool is_lost = false;
    Texture *first = renderer->resources->kept_targets;
    for (const Texture *target = first; target; target = target->next_kept)
        is_lost |= target->is_on_backend;
    for (Texture *target = first; target && is_lost; target = target->next_kept) {
        target->is_on_backend = false;
        drop_saved(renderer, target);
    }
    return is_lost;
}

static bool damage_commands(dip_renderer *renderer, const Backbuffer *backbuffer,
                            const RenderTarget *target)
{
    FrameRecord *record = &renderer->pipeline->record;
    Writer writer;
    dip_writer_start(&writer, renderer, record, PURPOSE_MEASURE, backbuffer);
    dip_record_target(&writer, target, NULL);
    for (size_t i = 0; i < record->quads.count; i++)
        dip_damage_pixels(renderer->damage, target->number, quad_bounds(&record->quads.items[i]),
                          NULL);
    dip_record_reset(renderer, record);
    return !writer.failed;
}

bool dip_damage_kept_targets(dip_renderer *renderer, const Backbuffer *backbuffer)
{
    DamageSink *sink = renderer->damage;
    for (Texture *texture = renderer->resources->kept_targets; texture && damage_is_tracking(sink);
         texture = texture->next_kept) {
        const RenderTarget *target = plan_target(renderer->pipeline->next, texture->state.slot);
        Region *dirty = &sink->targets.items[target->number].dirty;
        dip_region_clear(dirty);
        sink->full_targets = 0;
        if (!texture->is_on_backend)
            dip_damage_pixels(sink, target->number, rect_of_size(target->size), NULL);
        else if (target->first_pass != NO_PASS && !damage_commands(renderer, backbuffer, target))
            return false;
        if (dirty->cell_count > 0) {
            texture->changed_frame = renderer->resources->frame;
            dip_texture_search(renderer->resources, texture);
        }
    }
    return true;
}

void dip_restore_kept_targets(Writer *writer)
{
    for (const Texture *target = writer->renderer->resources->kept_targets; target;
         target = target->next_kept) {
        if (target->is_on_backend)
            continue;
        Rect whole = rect_of_size(target->state.pixmap->size);
        OpenStage none = dip_stage_open(writer, &target->state, NULL);
        if (target->saved)
            dip_draw_offscreen(writer, &(Offscreen){.texture = target->saved},
                               offscreen_copy(whole, 0, 0),
                               (OffscreenPaint){.tint = PIXEL_WHITE, .blend = DIP_BLEND_REPLACE});
        else
            dip_writer_fill(writer, whole, 0, DIP_BLEND_REPLACE);
        dip_stage_close(writer, none);
    }
}

void dip_kept_targets_end_frame(dip_renderer *renderer)
{
    for (Texture *target = renderer->resources->kept_targets; target; target = target->next_kept) {
        target->is_on_backend = true;
        drop_saved(renderer, target);
    }
}
