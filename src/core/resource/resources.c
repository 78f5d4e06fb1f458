/* Creates and destroys the store of textures and materials, with the built-in ones. */
#include "core/resource/resources.h"

bool dip_resources_create(dip_renderer *renderer)
{
    Resources *resources = dip_allocate(renderer, 1, sizeof *resources);
    if (!resources)
        return false;
    renderer->resources = resources;
    resources->textures = (Pool){.noun = "texture",
                                 .item_size = sizeof(Texture),
                                 .limit = DIP_MAX_TEXTURES,
                                 .built_in = 1, /* The white texture. */
                                 .page_shift = 5};
    resources->materials = (Pool){.noun = "material",
                                  .item_size = sizeof(Material),
                                  .limit = DIP_MAX_MATERIALS,
                                  .page_shift = 4};
    resources->frame = 1;

    /* The white texture takes the first slot, so that no target has the number of MAIN_TARGET. */
    dip_texture white =
        dip_texture_create(renderer, &(dip_image){.size = {1, 1}, .pixels = &(Pixel){PIXEL_WHITE}});
    if (!white.id)
        return false;
    resources->white = texture_in_slot(resources, id_slot(white.id));
    resources->default_material =
        dip_material_add(renderer, __func__, &(dip_material_desc){.name = "default"});
    return resources->default_material.id != 0;
}

void dip_resources_end_frame(dip_renderer *renderer)
{
    Resources *resources = renderer->resources;
    dip_spare_pixmaps_age(renderer, &resources->spares, 1);
    resources->frame++;
    resources->search = (Usage){0};
    resources->searched_texture_types = 0;
}

void dip_resources_destroy(dip_renderer *renderer)
{
    Resources *resources = renderer->resources;
    if (!resources)
        return;
    for (uint32_t slot = 0; slot < resources->textures.generations.count; slot++) {
        const Texture *texture = texture_in_slot(resources, slot);
        dip_pixmap_release(renderer, texture->state.pixmap);
        dip_mip_cache_destroy(renderer, texture->mip_cache);
        dip_free(renderer, texture->imported.items);
    }
    for (uint32_t slot = 0; slot < resources->materials.generations.count; slot++) {
        const Material *material = material_in_slot(resources, slot);
        dip_free(renderer, material->constants);
        dip_shader_release(renderer, material->shader);
    }
    dip_spare_pixmaps_age(renderer, &resources->spares, SPARE_PIXMAP_FRAMES);
    dip_pool_free(renderer, &resources->textures);
    dip_pool_free(renderer, &resources->materials);
    dip_free(renderer, resources->shared_slots.slots);
    dip_free(renderer, resources->released.items);
    dip_free(renderer, resources->is_released.items);
    dip_free(renderer, resources->tag_names.items);
    dip_free(renderer, resources);
}
