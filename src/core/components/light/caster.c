/* The public functions of casters. A caster only lies in the spatial index, for lights to find. */
#include "core/components/light/light.h"

#include "core/base/hash.h"

#include <string.h>

static void release(dip_renderer *renderer, void *content)
{
    dip_free(renderer, ((Caster *)content)->points.items);
}

static bool register_nothing(void *registration, const Member *member)
{
    (void)registration, (void)member;
    return true;
}

const NodeKind *dip_caster_kind(void)
{
    static const NodeKind kind = {.noun = "caster",
                                  .members = MEMBERS_CASTERS,
                                  .content_size = sizeof(Caster),
                                  .release = release,
                                  .register_parts = register_nothing};
    return &kind;
}

static bool check_desc(dip_renderer *renderer, const char *caller, const dip_caster_desc *desc)
{
    if (!CHECK_DESC(renderer, caller, "desc", desc) ||
        !dip_check_pointer(renderer, caller, "points", desc->points) ||
        !dip_check_count(renderer, caller, "points", desc->point_count, DIP_MAX_CASTER_POINTS))
        return false;
    if (desc->point_count < 2) {
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: a caster needs at least two points", caller);
        return false;
    }
    for (size_t i = 0; i < desc->point_count; i++) {
        if (!dip_check_position(renderer, caller, "a point", desc->points[i]))
            return false;
    }
    return true;
}

static bool set_desc(dip_renderer *renderer, Node *node, const dip_caster_desc *desc)
{
    Caster *caster = node->content;
    size_t bytes = desc->point_count * sizeof *desc->points;
    uint64_t hash = hash_bytes(hash_word(desc->is_open, desc->is_lit), desc->points, bytes);
    if (hash == caster->hash)
        return true;
    if (!ARRAY_RESERVE(renderer, caster->points, desc->point_count))
        return false;
    member_will_change(renderer, &node->member);
    memcpy(caster->points.items, desc->points, bytes);
    caster->points.count = desc->point_count;
    caster->is_open = desc->is_open || desc->point_count == 2;
    caster->is_lit = desc->is_lit;
    caster->hash = hash;
    Box box = NO_BOX;
    for (size_t i = 0; i < desc->point_count; i++)
        box = box_union(box, box_translate((Box){0}, desc->points[i].x, desc->points[i].y));
    dip_node_set_box(node, box);
    return true;
}

dip_node dip_caster_create(dip_renderer *renderer, const dip_node_desc *node,
                           const dip_caster_desc *desc)
{
    Node *added = check_desc(renderer, __func__, desc)
                      ? dip_node_add(renderer, __func__, dip_caster_kind(), node)
                      : NULL;
    if (added && !set_desc(renderer, added, desc)) {
        dip_node_remove(renderer, &added->member);
        added = NULL;
    }
    return added ? added->id : (dip_node){0};
}

dip_result dip_caster_set(dip_renderer *renderer, dip_node caster, const dip_caster_desc *desc)
{
    Node *found = dip_node_edit(renderer, __func__, caster, dip_caster_kind());
    return found && check_desc(renderer, __func__, desc) && set_desc(renderer, found, desc)
               ? DIP_OK
               : dip_failure(renderer);
}
