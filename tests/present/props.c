/* Small scenes, comparisons and an allocator that the tests of presentation share. */
#include "present/props.h"

#include <stdlib.h>

Pixel noise_at(int32_t x, int32_t y)
{
    uint32_t bits = ((uint32_t)x + 1) * 0x9e3779b1U ^ ((uint32_t)y + 1) * 0x85ebca6bU;
    return (bits ^ bits >> 15) * 0xc2b2ae35U >> 8 | OPAQUE(1, 0, 0);
}

Picture noise_picture(dip_size size)
{
    Picture picture = picture_create(size);
    for (int32_t i = 0; i < size.width * size.height; i++)
        picture.pixels[i] = noise_at(i % size.width, i / size.width);
    return picture;
}

dip_sprite add_picture(dip_renderer *renderer, const Picture *picture)
{
    dip_texture texture =
        rig_texture(renderer, picture->size.width, picture->size.height, picture->pixels);
    return rig_sprite(renderer, (dip_sprite_desc){.texture = texture});
}

dip_sprite add_noise(dip_renderer *renderer, dip_size size)
{
    Picture picture = noise_picture(size);
    dip_sprite sprite = add_picture(renderer, &picture);
    picture_free(&picture);
    return sprite;
}

dip_sprite add_box(dip_renderer *renderer, dip_rect area, Pixel color)
{
    dip_texture texture = rig_solid_texture(renderer, area.width, area.height, color);
    return rig_sprite(renderer,
                      (dip_sprite_desc){.texture = texture, .position = {area.x, area.y}});
}

void move_sprite(dip_renderer *renderer, dip_sprite sprite, double x, double y)
{
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, sprite, (dip_point){x, y}));
}

void configure(dip_renderer *renderer, const char *key, const char *value)
{
    ASSERT_OK(renderer, dip_configure(renderer, key, value));
}

bool paint_at(dip_renderer *renderer, double seconds)
{
    ASSERT_OK(renderer, dip_paint(renderer, seconds));
    return dip_last_paint(renderer)->rendered;
}

bool is_damaged(const dip_renderer *renderer, int32_t x, int32_t y)
{
    const dip_paint_info *info = dip_last_paint(renderer);
    for (size_t i = 0; i < info->damage_count; i++) {
        if (rect_holds(rect_from_public(info->damage[i]), (dip_point){x, y}))
            return true;
    }
    return false;
}

bool all_is_damaged(const dip_renderer *renderer)
{
    const dip_paint_info *info = dip_last_paint(renderer);
    return info->damage_count == 1 &&
           rect_equal(rect_from_public(info->damage[0]), rect_of_size(info->destination));
}

void picture_fill(Picture *picture, dip_rect area, Pixel color)
{
    Rect inside = rect_intersect(rect_from_public(area), rect_of_size(picture->size));
    for (int32_t y = inside.top; y < inside.bottom; y++) {
        for (int32_t x = inside.left; x < inside.right; x++)
            picture->pixels[y * picture->size.width + x] = color;
    }
}

static void *reallocate_rationed(void *memory, size_t size, void *user)
{
    Ration *ration = user;
    if (size == 0) {
        free(memory);
        return NULL;
    }
    if ((ration->countdown > 0 && --ration->countdown == 0) ||
        (ration->largest > 0 && size > ration->largest))
        return NULL;
    return realloc(memory, size);
}

dip_allocator rationed_allocator(Ration *ration)
{
    return (dip_allocator){reallocate_rationed, ration};
}
