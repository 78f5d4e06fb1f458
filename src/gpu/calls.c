/* Groups render objects into draw calls. */
#include "gpu/calls.h"

enum {
    FEWEST_OBJECTS = 8,
    MOST_QUADS = 128 /* An object with more quads is worth a call of its own. */
};

/* Every render target starts with a clear, which ends a group, so no group spans two targets. */
static bool can_join(const RenderObject *first, const RenderObject *object)
{
    return object->kind == OBJECT_QUADS && !object->effect && !object->is_minified &&
           !object->is_masked && object->quad_count <= MOST_QUADS &&
           object->blend == first->blend && object->sampler == first->sampler;
}

/* Returns the index of the object's texture among the call's images, or their count if it is
 * new. */
static uint32_t find_image(const DrawCall *call, const RenderObject *objects,
                           const RenderObject *object)
{
    uint32_t image = 0;
    while (image < call->image_count &&
           objects[call->images[image]].texture.pixmap != object->texture.pixmap)
        image++;
    return image;
}

/* Adds as many objects as can join the call, and returns the index after the last. */
static uint32_t gather(DrawCall *call, const FrameRecord *record)
{
    const RenderObject *objects = record->objects.items;
    uint32_t end = call->object;
    for (; end < record->objects.count && can_join(&objects[call->object], &objects[end]); end++) {
        uint32_t image = find_image(call, objects, &objects[end]);
        if (image == MOST_IMAGES)
            break;
        if (image == call->image_count)
            call->images[call->image_count++] = end;
        call->quad_count += objects[end].quad_count;
        call->is_untinted &= objects[end].is_untinted;
        if (objects[end].most_general > call->most_general)
            call->most_general = objects[end].most_general;
    }
    return end;
}

static bool choose_images(dip_renderer *renderer, DrawCalls *calls, const DrawCall *call,
                          const RenderObject *objects, uint32_t end)
{
    if (!ARRAY_EXTEND(renderer, calls->choices,
                      (size_t)objects[call->object].first_quad + call->quad_count))
        return false;
    for (const RenderObject *object = &objects[call->object]; object < objects + end; object++) {
        uint32_t image = find_image(call, objects, object);
        for (uint32_t i = 0; i < object->quad_count; i++)
            calls->choices.items[object->first_quad + i] = image;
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

/* How many of an object's quads, from the call's first on, agree on their mip pages. */
static uint32_t take_mip_pages(DrawCall *call, const FrameRecord *record)
{
    const RenderObject *object = &record->objects.items[call->object];
    const Minification *minifications = &record->minifications.items[object->first_minification];
    uint32_t first = call->first_quad - object->first_quad;
    uint32_t end = first;
    while (end < object->quad_count && join_mip_pages(call, minifications[end].pages))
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
                           .is_untinted = object->is_untinted,
                           .image_count = 1,
                           .images = {index}};
        call->quad_count = object->is_minified ? take_mip_pages(call, record) : object->quad_count;
        done += call->quad_count;
    }
    return true;
}

bool dip_gpu_calls_plan(dip_renderer *renderer, DrawCalls *calls, const FrameRecord *record)
{
    const RenderObject *objects = record->objects.items;
    demand_note(&calls->demand, ARRAY_USED_BYTES(calls->list) + ARRAY_USED_BYTES(calls->choices));
    calls->list.count = 0;
    calls->choices.count = 0;
    if (dip_demand_has_fallen(&calls->demand,
                              ARRAY_BYTES(calls->list) + ARRAY_BYTES(calls->choices))) {
        ARRAY_TRIM(renderer, calls->list);
        ARRAY_TRIM(renderer, calls->choices);
    }
    for (uint32_t first = 0, end = 0; first < record->objects.count; first = end) {
        DrawCall call = {
            .object = first, .first_quad = objects[first].first_quad, .is_untinted = true};
        end = gather(&call, record);
        if (end - first < FEWEST_OBJECTS) {
            if (!add_object_calls(renderer, calls, record, first))
                return false;
            end = first + 1;
            continue;
        }
        if (!ARRAY_RESERVE(renderer, calls->list, calls->list.count + 1) ||
            (call.image_count > 1 && !choose_images(renderer, calls, &call, objects, end)))
            return false;
        calls->list.items[calls->list.count++] = call;
    }
    return true;
}

void dip_gpu_calls_free(const dip_renderer *renderer, DrawCalls *calls)
{
    dip_free(renderer, calls->list.items);
    dip_free(renderer, calls->choices.items);
}
