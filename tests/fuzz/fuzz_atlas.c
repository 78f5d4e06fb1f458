/* Fuzzes the reader of TexturePacker's and Aseprite's atlases. */
#include "fuzz/bundle.h"

static uint64_t load(dip_renderer *renderer, const char *path)
{
    return dip_atlas_load(renderer, path).id;
}

static void show(dip_renderer *renderer, uint64_t id, dip_layer layer)
{
    dip_atlas atlas = {id};
    dip_atlas_info info;
    ASSERT_OK(renderer, dip_atlas_get(renderer, atlas, &info));
    for (int32_t i = 0; i < info.frame_count; i++) {
        dip_frame_info frame;
        ASSERT_OK(renderer, dip_atlas_get_frame(renderer, (dip_atlas_frame){atlas, i}, &frame));
        ck_assert_uint_eq(dip_atlas_find_frame(renderer, atlas, frame.name).atlas.id, id);
        dip_sprite_desc desc = {.atlas_frame = {atlas, i},
                                .layer = layer,
                                .position = {5 * i - 20, -10},
                                .rotation_degrees = (float)(i % 2 * 30)};
        assert_done(renderer, dip_sprite_create(renderer, &desc).id);
    }
    for (int32_t i = 0; i < info.animation_count; i++) {
        dip_animation animation = {atlas, i};
        dip_animation_info about;
        ASSERT_OK(renderer, dip_animation_get(renderer, animation, &about));
        touch_text(about.name);
        dip_sprite_desc desc = {.atlas_frame = dip_animation_frame(renderer, animation, NULL, 1e6),
                                .layer = layer,
                                .position = {5 * i - 20, 0}};
        dip_sprite sprite = dip_sprite_create(renderer, &desc);
        assert_done(renderer,
                    sprite.id && dip_sprite_play(renderer, sprite, animation, NULL) == DIP_OK);
    }
    bundle_paint(renderer, (dip_point){0, 0});
}

static dip_result destroy(dip_renderer *renderer, uint64_t id)
{
    return dip_atlas_destroy(renderer, (dip_atlas){id});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bundle_try(data, size, (Loader){load, show, destroy});
    return 0;
}
