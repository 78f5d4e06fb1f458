/* Groups render objects into draw calls. */
#include "gpu/calls.h"

enum {
    FEWEST_OBJECTS = 8,
    MOST_QUADS = 128 /* An object with more quads is worth a call of its own. */
};

static bool can_join(const RenderObject *first, const RenderObject *object)
{
    return object->kind == OBJECT_QUADS && !object->effect && !object->has_inputs &&
           !object->is_minified && !object->is_masked && !object->block &&
           object->quad_count <= MOST_QUADS && object->blend == first->blend &&
           object->sampler == first->sampler;
}

static bool follows(const RenderObject *object, const RenderObject *previous)
{
    return object->first_quad == previous->first_quad + previous->quad_count;
}

/* Returns the objects at the start of `rest` that differ only in their textures, and whose quads
 * lie together. */
static Range find_group(const FrameRecord *record, Range rest)
{
    const RenderObject *objects = record->objects.items;
    size_t end = rest.first;
    while (end < rest.end && can_join(&objects[rest.first], &objects[end]) &&
           (end == rest.first || follows(&objects[end], &objects[end - 1])))
        end++;
    return (Range){rest.first, end};
}

static bool has_one_texture(const FrameRecord *record, Range group)
{
    const RenderObject *objects = record->objects.items;
    for (size_t i = group.first; i < group.end; i++) {
        if (objects[i].texture.pixmap != objects[group.first].texture.pixmap)
            return false;
    }
    return true;
}

/* Adds one call for all of these objects, if there are any. */
static bool add_joint_call(dip_renderer *renderer, DrawCalls *calls, const FrameRecord *record,
                           Range run, bool is_shared)
{
    const RenderObject *objects = record->objects.items;
    if (run.first == run.end)
        return true;
    DrawCall *call = ARRAY_PUSH(renderer, calls->list);
    if (!call)
        return false;
    *call = (DrawCall){.object = (uint32_t)run.first,
                       .first_quad = objects[run.first].first_quad,
                       .is_untinted = true,
                       .is_shared = is_shared};
    for (const RenderObject *object = &objects[run.first]; object < objects + run.end; object++) {
        call->quad_count += object->quad_count;
        call->is_untinted &= object->is_untinted;
        if (object->most_general > call->most_general)
            call->most_general = object->most_general;
    }
    return true;
}

/* Gives the call the mip pages of one more quad, unless it has another page for one of the roles.
 */
static bool join_mip_pages(DrawCall *call, const uint32_t pages[MIP_ROLES])
{
    for (MipRole role = MIP_FINE; role < MIP_ROLES; role++) {
        if (pages[role] && call->mip_pages[role] && pages[role] != call->mip_pages[role])
            return false;
    }
    for (MipRole role = MIP_FINE; role < MIP_ROLES; role++)
        call->mip_pages[role] = pages[role] ? pages[role] : call->mip_pages[role];
    return true;
}

/* How many of an object's quads, from the call's first on, agree on their mip pages and on the
 * image that a shader reads. */
static uint32_t take_quads(DrawCall *call, const FrameRecord *record)
{
    const RenderObject *object = &record->objects.items[call->object];
    if (!object->is_minified && !object->is_shaded)
        return object->quad_count;
    uint32_t first = call->first_quad - object->first_quad;
    call->image = object->is_shaded ? record->inputs.items[object->first_inputs + first].image : 0;
    uint32_t end = first;
    while (
        end < object->quad_count &&
        (!object->is_shaded ||
         record->inputs.items[object->first_inputs + end].image == call->image) &&
        (!object->is_minified ||
         join_mip_pages(call, record->minifications.items[object->first_minification + end].pages)))
        end++;
    return end - first;
}

static bool add_object_calls(dip_renderer *renderer, DrawCalls *calls, const FrameRecord *record,
                             uint32_t index)
{
    const RenderObject *object = &record->objects.items[index];
    for (uint32_t done = 0; done < object->quad_count;) {
        DrawCall *call = ARRAY_PUSH(renderer, calls->list);
        if (!call)
            return false;
        *call = (DrawCall){.object = index,
                           .first_quad = object->first_quad + done,
                           .most_general = object->most_general,
                           .is_untinted = object->is_untinted};
        call->quad_count = take_quads(call, record);
        done += call->quad_count;
    }
    return true;
}

/* An object that the page refuses gets a call of its own, between two shared ones. */
static bool add_shared_calls(const GpuContext *context, DrawCalls *calls, SharedPage *page,
                             const FrameRecord *record, Range group)
{
    dip_renderer *renderer = context->renderer;
    const RenderObject *objects = record->objects.items;
    const RenderObject *last = &objects[group.end - 1];
    if (!ARRAY_EXTEND(renderer, calls->places, (size_t)last->first_quad + last->quad_count))
        return false;
    Range run = {group.first, group.first};
    for (; run.end < group.end; run.end++) {
        const RenderObject *object = &objects[run.end];
        PageSharing sharing = dip_shared_page_add(context, page, record, object,
                                                  &calls->places.items[object->first_quad]);
        if (sharing == SHARING_DONE)
            continue;
        if (sharing == SHARING_FAILED || !add_joint_call(renderer, calls, record, run, true) ||
            !add_object_calls(renderer, calls, record, (uint32_t)run.end))
            return false;
        run.first = run.end + 1;
    }
    return add_joint_call(renderer, calls, record, run, true);
}

static bool add_stage_calls(const GpuContext *context, DrawCalls *calls, SharedPage *page,
                            const FrameRecord *record, Range objects)
{
    bool is_planned = true;
    while (is_planned && objects.first < objects.end) {
        Range group = find_group(record, objects);
        if (group.end - group.first < FEWEST_OBJECTS) {
            group.end = group.first + 1;
            is_planned = add_object_calls(context->renderer, calls, record, (uint32_t)group.first);
        } else if (has_one_texture(record, group)) {
            is_planned = add_joint_call(context->renderer, calls, record, group, false);
        } else {
            is_planned = add_shared_calls(context, calls, page, record, group);
        }
        objects.first = group.end;
    }
    return is_planned;
}

bool dip_gpu_calls_plan(const GpuContext *context, DrawCalls *calls, SharedPage *page,
                        const FrameRecord *record)
{
    demand_note(&calls->demand, ARRAY_USED_BYTES(calls->list) + ARRAY_USED_BYTES(calls->places));
    calls->list.count = calls->places.count = 0;
    if (dip_demand_has_fallen(&calls->demand,
                              ARRAY_BYTES(calls->list) + ARRAY_BYTES(calls->places))) {
        ARRAY_TRIM(context->renderer, calls->list);
        ARRAY_TRIM(context->renderer, calls->places);
    }
    bool is_planned = true;
    for (size_t i = 0; is_planned && i < record->stages.count; i++)
        is_planned = add_stage_calls(context, calls, page, record, record->stages.items[i].objects);
    return is_planned;
}

void dip_gpu_calls_free(const dip_renderer *renderer, DrawCalls *calls)
{
    dip_free(renderer, calls->list.items);
    dip_free(renderer, calls->places.items);
}
