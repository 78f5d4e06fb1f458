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

static bool register_sprites(void *context, const Registration *registration)
{
    const dip_renderer *renderer = context;
    const Area *area = &registration->area;
    const Layer *layer = scene_layer(renderer->scene, id_slot(area->placement->layer.id));
    return dip_members_query(&layer->members[MEMBERS_SPRITES], area, register_sprite,
                             (void *)registration);
}

static bool is_visible(void *context, const Entry *entry, const Frustum *frustum)
{
    (void)context;
    const Sprite *sprite = entry->data;
    Matrix matrix = sprite_matrix(sprite);
    Box box = sprite_box(sprite);
    dip_point centre =
        matrix_apply(matrix, (dip_point){(box.left + box.right) / 2, (box.top + box.bottom) / 2});
    centre.x += sprite->member.position.x;
    centre.y += sprite->member.position.y;
    Matrix half_size = {sprite->frame_width / 2.0, 0, 0, sprite->frame_height / 2.0};
    return dip_frustum_touches_box(frustum, centre, sprite->z, matrix_multiply(matrix, half_size));
}

static Stamp place_sprite(const Sprite *sprite, const Placement *placement)
{
    Matrix matrix = matrix_multiply(placement->matrix, sprite_matrix(sprite));
    Box box = sprite_box(sprite);
    dip_point pivot = placement_to_surface(placement, sprite->member.position);
    dip_point to_corner = matrix_apply(matrix, (dip_point){box.left, box.top});
    if (placement->flags & DIP_LAYER_SNAP) {
        pivot = placement_snap(placement, sprite->member.position);
        if (matrix_is_upright(matrix))
            to_corner = snap_point(to_corner);
    }
    return (Stamp){
        .matrix = matrix,
        .corner = {pivot.x + to_corner.x, pivot.y + to_corner.y},
        .frame = sprite_frame(sprite),
        .flip = sprite->flip,
        .tint = pixel_from_faded_color(sprite->tint, sprite->opacity * placement->opacity),
    };
}

static bool draw_batch(void *context, const Batch *batch)
{
    const dip_renderer *renderer = context;
    uint32_t texture = (uint32_t)batch->entries[0]->batch_key;
    if (!dip_batch_open(batch, texture_in_slot(renderer->resources, texture), batch->count))
        return false;
    for (size_t i = 0; i < batch->count; i++) {
        const Entry *entry = batch->entries[i];
        const Placement *placement = &batch->placements[entry->placement];
        Stamp stamp = place_sprite(entry->data, placement);
        batch_add_stamp(batch, placement, &stamp);
    }
    dip_batch_close(batch);
    return true;
}

static void describe(void *context, const Entry *entry, dip_hit *hit)
{
    const dip_renderer *renderer = context;
    const Sprite *sprite = entry->data;
    hit->sprite.id = dip_pool_id_of(&renderer->sprites->pool, sprite);
    hit->user = sprite->user;
}

/* A hidden sprite is in no member set, so this has to look at them all. */
static void empty_layer(void *context, dip_layer layer)
{
    dip_renderer *renderer = context;
    const Pool *pool = &renderer->sprites->pool;
    for (uint32_t slot = 0; slot < pool->generations.count; slot++) {
        const Sprite *sprite = pool_at(pool, slot);
        dip_sprite id = {pool_id(pool, slot)};
        if (id.id && sprite->member.layer == id_slot(layer.id))
            dip_sprite_destroy(renderer, id);
    }
}

bool dip_sprites_create(dip_renderer *renderer)
{
    renderer->sprites = dip_allocate(renderer, 1, sizeof *renderer->sprites);
    if (!renderer->sprites)
        return false;
    renderer->sprites->pool = (Pool){
        .noun = "sprite", .item_size = sizeof(Sprite), .limit = DIP_MAX_SPRITES, .page_shift = 9};
    return dip_component_add(renderer, &(ComponentType){.context = renderer,
                                                        .register_entries = register_sprites,
                                                        .is_visible = is_visible,
                                                        .batch = draw_batch,
                                                        .describe = describe,
                                                        .empty_layer = empty_layer});
}

void dip_sprites_destroy(dip_renderer *renderer)
{
    if (!renderer->sprites)
        return;
    dip_pool_free(renderer, &renderer->sprites->pool);
    dip_free(renderer, renderer->sprites);
}
