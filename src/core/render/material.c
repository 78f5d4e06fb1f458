/* The public functions of materials. */
#include "core/base/check.h"
#include "core/render/resources.h"

static bool check_blend(dip_renderer *renderer, const char *caller, dip_blend blend)
{
    return dip_check_enum(renderer, caller, "blend", blend, DIP_BLEND_REPLACE);
}

static bool check_sampler(dip_renderer *renderer, const char *caller, dip_sampler sampler)
{
    return dip_check_enum(renderer, caller, "sampler", sampler, DIP_SAMPLER_NEAREST);
}

static void mark_changed(Resources *resources, Material *material)
{
    material->changed_frame = resources->frame;
    resources->changed = true;
}

dip_material dip_default_material(const dip_renderer *renderer)
{
    return renderer ? renderer->resources->default_material : (dip_material){0};
}

dip_material dip_material_create(dip_renderer *renderer, const dip_material_desc *desc)
{
    dip_material id = {0};
    TagSet tags;
    if (!dip_check_pointer(renderer, __func__, "desc", desc) ||
        !check_blend(renderer, __func__, desc->blend) ||
        !check_sampler(renderer, __func__, desc->sampler) ||
        !dip_tags_parse(renderer, __func__, &renderer->resources->tag_names, desc->tags, &tags))
        return id;
    Material *material = dip_pool_add(renderer, &renderer->resources->materials, &id.id);
    if (material)
        *material = (Material){.users = 1,
                               .slot = id_slot(id.id),
                               .blend = desc->blend,
                               .sampler = desc->sampler,
                               .tags = tags};
    return id;
}

void dip_material_release(dip_renderer *renderer, Material *material)
{
    if (--material->users == 0)
        dip_pool_recycle(&renderer->resources->materials, material->slot);
}

dip_result dip_material_destroy(dip_renderer *renderer, dip_material material)
{
    Material *found = find_material(renderer, __func__, material);
    if (!found)
        return dip_failure(renderer);
    if (material.id == renderer->resources->default_material.id)
        return dip_fail(renderer, DIP_ERROR_ARGUMENT,
                        "%s: the default material cannot be destroyed", __func__);
    dip_pool_retire(&renderer->resources->materials, found->slot);
    dip_material_release(renderer, found);
    return DIP_OK;
}

dip_result dip_material_set_blend(dip_renderer *renderer, dip_material material, dip_blend blend)
{
    Material *found = find_material(renderer, __func__, material);
    if (!found || !check_blend(renderer, __func__, blend))
        return dip_failure(renderer);
    if (found->blend != blend)
        mark_changed(renderer->resources, found);
    found->blend = blend;
    return DIP_OK;
}

dip_result dip_material_set_sampler(dip_renderer *renderer, dip_material material,
                                    dip_sampler sampler)
{
    Material *found = find_material(renderer, __func__, material);
    if (!found || !check_sampler(renderer, __func__, sampler))
        return dip_failure(renderer);
    if (found->sampler != sampler)
        mark_changed(renderer->resources, found);
    found->sampler = sampler;
    return DIP_OK;
}

dip_result dip_material_set_tags(dip_renderer *renderer, dip_material material, const char *tags)
{
    Material *found = find_material(renderer, __func__, material);
    TagSet parsed;
    if (!found ||
        !dip_tags_parse(renderer, __func__, &renderer->resources->tag_names, tags, &parsed))
        return dip_failure(renderer);
    if (!tags_equal(&found->tags, &parsed))
        renderer->resources->retaggings++;
    found->tags = parsed;
    return DIP_OK;
}
