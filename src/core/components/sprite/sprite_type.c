/* The component type of sprites. sprite_entries.c registers them, and sprite_draw.c draws them. */
#include "core/components/sprite/sprite.h"

#include <assert.h>

static_assert(sizeof(Sprite) <= 128, "a sprite is to fit two cache lines");
static_assert(DIP_MAX_SPRITES / SPRITES_A_PAGE < UINT16_MAX, "Member.page is to count the pages");

static bool is_visible(const void *data, const dip_frustum *frustum, void *user)
{
    (void)user;
    const Sprite *sprite = data;
    return dip_frustum_touches(frustum, member_matrix(&sprite->member), sprite_padded_box(sprite),
                               sprite->member.position, sprite->member.z);
}

static void describe(const void *data, dip_hit *hit, void *user)
{
    const dip_renderer *renderer = user;
    const Sprite *sprite = data;
    hit->sprite.id = dip_pool_id_of(&renderer->sprites->pool, sprite);
    hit->user = sprite->member.user;
}

static void empty_layer(dip_layer layer, void *user)
{
    dip_renderer *renderer = user;
    dip_index_drain(&scene_layer(renderer->scene, id_slot(layer.id))->members[MEMBERS_SPRITES],
                    dip_sprite_remove, renderer);
}

bool dip_sprites_create(dip_renderer *renderer)
{
    renderer->sprites = dip_allocate(renderer, 1, sizeof *renderer->sprites);
    if (!renderer->sprites)
        return false;
    renderer->sprites->pool = (Pool){.noun = "sprite",
                                     .item_size = sizeof(Sprite),
                                     .limit = DIP_MAX_SPRITES,
                                     .page_shift = SPRITE_PAGE_SHIFT};
    ComponentType *type =
        dip_component_add(renderer, &(dip_component_desc){.name = "sprite",
                                                          .key_name = "texture",
                                                          .user = renderer,
                                                          .animate = dip_sprites_animate,
                                                          .register_entries = dip_sprites_register,
                                                          .is_visible = is_visible,
                                                          .batch = dip_sprites_draw,
                                                          .describe = describe,
                                                          .layer_destroyed = empty_layer});
    if (!type)
        return false;
    dip_component_serve(renderer, type, MEMBERS_SPRITES, dip_sprite_register);
    type->key_is_texture = true;
    type->animate_shown = dip_sprites_animate_shown;
    return true;
}

void dip_sprites_destroy(dip_renderer *renderer)
{
    if (!renderer->sprites)
        return;
    dip_pool_free(renderer, &renderer->sprites->pool);
    dip_free(renderer, renderer->sprites->runs.items);
    dip_free(renderer, renderer->sprites->extras.items);
    dip_free(renderer, renderer->sprites->animations.items);
    dip_free(renderer, renderer->sprites);
}
