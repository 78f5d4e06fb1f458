/* GL's copies of textures: what is uploaded, when, and when they go. */
#include "gpu/sketch.h"
#include "support/suite.h"

#include <stdlib.h>

static const dip_size surface = {64, 48};
static const dip_size small = {21, 10};

static void record_texture(Sketch *sketch, TextureState texture)
{
    dip_rect frame = {0, 0, small.width, small.height};
    sketch_begin(sketch);
    sketch_batch(sketch, texture, DIP_BLEND_REPLACE, DIP_SAMPLER_NEAREST);
    sketch_quad(sketch, copy_quad(frame, 3, 5));
}

/* Checks that the texture is drawn as it now is, and returns how many texels that uploaded. */
static int64_t show(Sketch *sketch, TextureState texture)
{
    spy()->texels_uploaded = 0;
    record_texture(sketch, texture);
    sketch_assert_renders_reference(sketch, 0);
    return spy()->texels_uploaded;
}

static TextureState edit(Sketch *sketch, TextureState texture, Rect changed)
{
    for (int32_t y = changed.top; y < changed.bottom; y++) {
        for (int32_t x = changed.left; x < changed.right; x++)
            *pixmap_at(texture.pixmap, x, y) = sketch_random_pixel(sketch);
    }
    texture.base_version = texture.version;
    texture.version = ++sketch->last_version;
    texture.changed = changed;
    return texture;
}

START_TEST(only_what_changed_since_the_copy_was_made_is_uploaded)
{
    Sketch sketch;
    sketch_open(&sketch, surface, 1);
    TextureState texture = sketch_texture(&sketch, 3, small);
    ck_assert_int_eq(show(&sketch, texture), 210);
    ck_assert_int_eq(show(&sketch, texture), 0);
    texture = edit(&sketch, texture, (Rect){18, 6, 21, 10});
    ck_assert_int_eq(show(&sketch, texture), 12);

    texture = edit(&sketch, texture, (Rect){0, 0, 2, 2}); /* A version that is never drawn. */
    texture = edit(&sketch, texture, (Rect){5, 5, 7, 7});
    ck_assert_int_eq(show(&sketch, texture), 210);
    sketch_close(&sketch);
}
END_TEST

START_TEST(a_released_texture_is_deleted_once_the_context_is_current_again)
{
    Sketch sketch;
    sketch_open(&sketch, surface, 1);
    TextureState kept = sketch_texture(&sketch, 1, small);
    show(&sketch, kept);
    int32_t objects = spy()->live_objects;
    show(&sketch, sketch_texture(&sketch, 0, small));
    show(&sketch, sketch_texture(&sketch, 4, small));

    owner_set_current(&sketch.owner, false);
    const uint32_t slots[] = {4, 0, 4, 2, 1000}; /* One twice, and two that were never drawn. */
    for (size_t i = 0; i < COUNT_OF(slots); i++)
        sketch.gpu->ops->release_texture(sketch.gpu, slots[i]);
    ck_assert_int_eq(spy()->live_objects, objects + 2);
    owner_set_current(&sketch.owner, true);

    ck_assert_int_eq(show(&sketch, kept), 0);
    ck_assert_int_eq(spy()->live_objects, objects);
    sketch_close(&sketch);
}
END_TEST

START_TEST(a_reused_slot_shows_its_new_texture_and_keeps_it)
{
    Sketch sketch;
    sketch_open(&sketch, surface, 1);
    show(&sketch, sketch_texture(&sketch, 2, small));
    sketch.gpu->ops->release_texture(sketch.gpu, 2);
    TextureState next = sketch_texture(&sketch, 2, (dip_size){30, 30});
    ck_assert_int_eq(show(&sketch, next), 900);
    ck_assert_int_eq(show(&sketch, next), 0);
    sketch_close(&sketch);
}
END_TEST

START_TEST(a_texture_that_cannot_be_uploaded_fails_the_frame_and_keeps_the_last_one)
{
    Sketch sketch;
    sketch_open(&sketch, (dip_size){0}, 1);
    spy()->max_texture_side = 128;
    sketch_restart(&sketch);
    bool is_new = false;
    ck_assert_int_eq(sketch_ensure(&sketch, surface, 1, &is_new), DIP_OK);
    record_texture(&sketch, sketch_texture(&sketch, 0, (dip_size){128, 10}));
    Pixel *before = sketch_render(&sketch);

    record_texture(&sketch, sketch_texture(&sketch, 1, (dip_size){129, 10}));
    assert_refused(&sketch.renderer, sketch.gpu->ops->render(sketch.gpu, &sketch.record),
                   DIP_ERROR_LIMIT, "129x10 is too large: this GL driver allows 128");
    TextureState heavy = sketch_texture(&sketch, 2, (dip_size){100, 100});
    record_texture(&sketch, heavy);
    spy()->memory_in_pixels = 5000;
    assert_refused(&sketch.renderer, sketch.gpu->ops->render(sketch.gpu, &sketch.record),
                   DIP_ERROR_MEMORY, "upload a texture of 100x100");
    Pixel *after = sketch_read(&sketch);
    assert_same_picture(after, before, surface, 0);

    spy()->memory_in_pixels = 0;
    ck_assert_int_eq(show(&sketch, heavy), 10000);
    free(before);
    free(after);
    sketch_close(&sketch);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, only_what_changed_since_the_copy_was_made_is_uploaded);
    tcase_add_test(tests, a_released_texture_is_deleted_once_the_context_is_current_again);
    tcase_add_test(tests, a_reused_slot_shows_its_new_texture_and_keeps_it);
    tcase_add_test(tests, a_texture_that_cannot_be_uploaded_fails_the_frame_and_keeps_the_last_one);
}
