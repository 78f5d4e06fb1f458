/* A sprite's flash and values. Few sprites have any, so they are kept apart to save room. */
#include "core/components/sprite/sprite.h"

bool dip_sprites_reserve_extras(dip_renderer *renderer, uint32_t slot)
{
    return ARRAY_EXTEND(renderer, renderer->sprites->extras, (size_t)slot + 1);
}

void dip_sprite_set_extras(const dip_renderer *renderer, Sprite *sprite, const dip_color *flash,
                           const dip_vec4 *values)
{
    static const StampExtras none;
    Sprites *sprites = renderer->sprites;
    const StampExtras *old =
        sprite_extras(sprites, sprite) ? sprite_extras(sprites, sprite) : &none;
    StampExtras extras = {values ? vec4_without_negative_zero(*values) : old->values,
                          flash ? *flash : old->flash};
    if (extras_equal(&extras, old))
        return;
    if (sprite->member.state != MEMBER_UNLISTED)
        member_will_change(renderer, &sprite->member);
    sprites->extras.items[sprite_slot(sprites, sprite)] = extras;
    sprite->member.flags &= (uint8_t)~SPRITE_HAS_EXTRAS;
    if (!extras_equal(&extras, &none))
        sprite->member.flags |= SPRITE_HAS_EXTRAS;
}

static dip_result set_extras(dip_renderer *renderer, const char *caller, dip_sprite id,
                             const dip_color *flash, const dip_vec4 *values)
{
    Sprite *sprite = edit_sprite(renderer, caller, id);
    if (!sprite || (values && !dip_check_vec4(renderer, caller, "values", *values)) ||
        !dip_sprites_reserve_extras(renderer, id_slot(id.id)))
        return dip_failure(renderer);
    dip_sprite_set_extras(renderer, sprite, flash, values);
    return DIP_OK;
}

dip_result dip_sprite_set_flash(dip_renderer *renderer, dip_sprite sprite, dip_color flash)
{
    return set_extras(renderer, __func__, sprite, &flash, NULL);
}

dip_result dip_sprite_set_values(dip_renderer *renderer, dip_sprite sprite, dip_vec4 values)
{
    return set_extras(renderer, __func__, sprite, NULL, &values);
}
