/* Textures that several maps, atlases or fonts use at once. shared_textures.h says how. */
#include "core/resource/shared_textures.h"

dip_texture dip_shared_texture_find(Resources *resources, uint64_t source_hash, bool *is_new_id)
{
    uint64_t found = 0;
    *is_new_id = false;
    if (!table_get(&resources->shared_slots, source_hash, &found))
        return (dip_texture){0};
    uint32_t slot = (uint32_t)found;
    if (texture_in_slot(resources, slot)->source_hash != table_key(source_hash))
        return (dip_texture){0};
    *is_new_id = pool_id(&resources->textures, slot) == 0;
    if (*is_new_id) {
        dip_pool_reissue(&resources->textures, slot);
        texture_in_slot(resources, slot)->users++;
    }
    return (dip_texture){pool_id(&resources->textures, slot)};
}

/* The table keeps the hashes of textures that have gone, until they are the majority. Putting back
 * fewer keys than it had cannot fail. */
static void drop_stale_hashes(dip_renderer *renderer)
{
    Resources *resources = renderer->resources;
    size_t slot_count = resources->textures.generations.count;
    if (resources->shared_slots.count < 2 * slot_count)
        return;
    dip_table_clear(&resources->shared_slots);
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        uint64_t hash = texture_in_slot(resources, slot)->source_hash;
        if (hash)
            dip_table_put(renderer, &resources->shared_slots, hash, slot);
    }
}

bool dip_shared_texture_add(dip_renderer *renderer, uint64_t source_hash, Texture *texture)
{
    drop_stale_hashes(renderer);
    if (!dip_table_put(renderer, &renderer->resources->shared_slots, source_hash,
                       texture->state.slot))
        return false;
    texture->source_hash = table_key(source_hash);
    return true;
}

dip_texture dip_shared_texture_clone(dip_renderer *renderer, Texture *shared)
{
    dip_texture id = dip_texture_add(
        renderer, (Texels){dip_pixmap_retain(shared->state.pixmap), shared->translucent_texels});
    if (id.id) {
        texture_in_slot(renderer->resources, id_slot(id.id))->original = shared;
        shared->users++;
    }
    return id;
}
