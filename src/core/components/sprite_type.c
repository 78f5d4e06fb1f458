/* Sprites as a component type. */
#include "core/components/sprite.h"

static bool register_sprite(void *context, const Member *member)
{
    const Sprite *sprite = (const Sprite *)member;
    return list_add(context, (Entry){.data = sprite,
                                     .serial = sprite->serial,
                                     .batch_key = sprite->texture,
                                     .y = member->position.y,
                                     .z = sprite->z,
                                     .material = sprite->material});
}

static void register_sprites(dip_registration *registration, void *user)
{
    const dip_renderer *renderer = user;
    const Layer *layer = scene_layer(renderer->scene, id_slot(registration->layer.id));
    dip_members_query(&layer->members[MEMBERS_SPRITES], &((Registration *)registration)->area,
                      register_sprite, registration);
}

static bool is_visible(const void *data, const dip_frustum *frustum, void *user)
{
    (void)user;
    const Sprite *sprite = data;
    return dip_frustum_touches(frustum, sprite_matrix(sprite), sprite_box(sprite),
                               sprite->member.position, sprite->z);
}

static void draw_batch(dip_batch *base, void *user)
{
    const dip_renderer *renderer = user;
    const Batch *batch = (const Batch *)base;
    Look look = {.kind = OBJECT_QUADS,
                 .texture = texture_in_slot(renderer->resources, (uint32_t)base->batch_key),
                 .material = batch->material};
    if (!dip_writer_open(batch->writer, &look, base->count))
        return;
    for (size_t i = 0; i < base->count; i++) {
        const Sprite *sprite = batch->entries[i]->data;
        const Placement *placement = &batch->placements[batch->entries[i]->placement];
        Stamp stamp = place_stamp(placement, sprite_matrix(sprite), sprite->member.position,
                                  sprite_box(sprite));
        const Actor *actor = sprite_actor(renderer->sprites, sprite);
        stamp.frame = actor ? actor->frame->rect : sprite_frame(sprite);
        stamp.trim = actor ? actor->frame->trim : (Trim){0};
        stamp.flip = sprite->flip;
        stamp.tint = pixel_from_faded_color(sprite->tint, sprite->opacity * placement->opacity);
        writer_add_stamp(batch->writer, placement, placement->clip, &stamp);
    }
}

static void describe(const void *data, dip_hit *hit, void *user)
{
    const dip_renderer *renderer = user;
    const Sprite *sprite = data;
    hit->sprite.id = dip_pool_id_of(&renderer->sprites->pool, sprite);
    hit->user = sprite->user;
}

/* A hidden sprite is in no member set, so this has to look at them all. */
static void empty_layer(dip_layer layer, void *user)
{
    dip_renderer *renderer = user;
    const Pool *pool = &renderer->sprites->pool;
    for (uint32_t slot = 0; slot < pool->generations.count; slot++) {
        const Sprite *sprite = pool_at(pool, slot);
        if (pool_id(pool, slot) && sprite->member.layer == id_slot(layer.id))
            dip_sprite_remove(renderer, slot);
    }
}

bool dip_sprites_create(dip_renderer *renderer)
{
    renderer->sprites = dip_allocate(renderer, 1, sizeof *renderer->sprites);
    if (!renderer->sprites)
        return false;
    renderer->sprites->pool = (Pool){
        .noun = "sprite", .item_size = sizeof(Sprite), .limit = DIP_MAX_SPRITES, .page_shift = 9};
    return dip_component_add(renderer, &(dip_component_desc){.name = "sprite",
                                                             .key_name = "texture",
                                                             .user = renderer,
                                                             .animate = dip_actors_animate,
                                                             .register_entries = register_sprites,
                                                             .is_visible = is_visible,
                                                             .batch = draw_batch,
                                                             .describe = describe,
                                                             .layer_destroyed = empty_layer});
}

void dip_sprites_destroy(dip_renderer *renderer)
{
    if (!renderer->sprites)
        return;
    dip_pool_free(renderer, &renderer->sprites->pool);
    dip_free(renderer, renderer->sprites->actors.items);
    dip_free(renderer, renderer->sprites);
}
