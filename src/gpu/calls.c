/* Grouping objects into draw calls. */
#include "gpu/calls.h"

enum {
    FEWEST_OBJECTS = 8,
    MOST_QUADS = 128 /* An object with more is worth a call of its own. */
};

/* Every sheet starts with a clear, so that ends a group too. */
static bool can_join(const RenderObject *first, const RenderObject *object)
{
    return object->kind == OBJECT_QUADS && !object->effect && object->quad_count <= MOST_QUADS &&
           object->blend == first->blend && object->sampler == first->sampler;
}

/* The place of the object's texture among the call's, or their count. */
static uint32_t find_image(const Call *call, const RenderObject *objects,
                           const RenderObject *object)
{
    uint32_t image = 0;
    while (image < call->image_count &&
           objects[call->images[image]].texture.pixmap != object->texture.pixmap)
        image++;
    return image;
}

/* Takes in as many objects as can be, from the call's own on, and returns the end of them. */
static uint32_t gather(Call *call, const FrameRecord *record)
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

static bool choose_images(dip_renderer *renderer, Calls *calls, const Call *call,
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

bool dip_gpu_calls_plan(dip_renderer *renderer, Calls *calls, const FrameRecord *record)
{
    const RenderObject *objects = record->objects.items;
    calls->list.count = 0;
    calls->choices.count = 0;
    for (uint32_t first = 0, end = 0; first < record->objects.count; first = end) {
        Call *call = ARRAY_PUSH(renderer, calls->list);
        if (!call)
            return false;
        *call = (Call){.object = first, .is_untinted = true};
        end = gather(call, record);
        if (end - first < FEWEST_OBJECTS) {
            *call = (Call){first,
                           objects[first].quad_count,
                           objects[first].most_general,
                           objects[first].is_untinted,
                           1,
                           {first}};
            end = first + 1;
        }
        if (call->image_count > 1 && !choose_images(renderer, calls, call, objects, end))
            return false;
    }
    return true;
}

void dip_gpu_calls_free(const dip_renderer *renderer, Calls *calls)
{
    dip_free(renderer, calls->list.items);
    dip_free(renderer, calls->choices.items);
}
