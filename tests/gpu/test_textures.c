/* GL's copies of textures: what is uploaded, when, and when they go. */
#include "gpu/record_rig.h"
#include "support/suite.h"

#include <stdlib.h>

static const dip_size surface = {64, 48};
static const dip_size small = {21, 10};

static void record_texture(RecordRig *record_rig, TextureState texture)
{
    dip_rect frame = {0, 0, small.width, small.height};
    record_rig_begin(record_rig);
    record_rig_batch(record_rig, texture, DIP_BLEND_REPLACE, DIP_SAMPLER_NEAREST);
    record_rig_quad(record_rig, copy_quad(frame, 3, 5));
}

/* Checks that the texture is drawn as it now is, and returns how many texels that uploaded. */
static int64_t show(RecordRig *record_rig, TextureState texture)
{
    spy()->texels_uploaded = 0;
    record_texture(record_rig, texture);
    record_rig_assert_renders_reference(record_rig, 0);
    return spy()->texels_uploaded;
}

static TextureState edit(RecordRig *record_rig, TextureState texture, Rect changed)
{
    for (int32_t y = changed.top; y < changed.bottom; y++) {
        for (int32_t x = changed.left; x < changed.right; x++)
            *pixmap_at(texture.pixmap, x, y) = record_rig_random_pixel(record_rig);
    }
    texture.base_version = texture.version;
    texture.version = ++record_rig->last_version;
    texture.changed = changed;
    return texture;
}

START_TEST(only_what_changed_since_the_copy_was_made_is_uploaded)
{
    RecordRig record_rig;
    record_rig_open(&record_rig, surface, 1);
    TextureState texture = record_rig_texture(&record_rig, 3, small);
    ck_assert_int_eq(show(&record_rig, texture), 210);
    ck_assert_int_eq(show(&record_rig, texture), 0);
    texture = edit(&record_rig, texture, (Rect){18, 6, 21, 10});
    ck_assert_int_eq(show(&record_rig, texture), 12);

    texture = edit(&record_rig, texture, (Rect){0, 0, 2, 2}); /* A version that is never drawn. */
    texture = edit(&record_rig, texture, (Rect){5, 5, 7, 7});
    ck_assert_int_eq(show(&record_rig, texture), 210);
    record_rig_close(&record_rig);
}
END_TEST

START_TEST(a_released_texture_is_deleted_once_the_context_is_current_again)
{
    RecordRig record_rig;
    record_rig_open(&record_rig, surface, 1);
    TextureState kept = record_rig_texture(&record_rig, 1, small);
    show(&record_rig, kept);
    int32_t objects = spy()->live_objects;
    show(&record_rig, record_rig_texture(&record_rig, 0, small));
    show(&record_rig, record_rig_texture(&record_rig, 4, small));

    owner_set_current(&record_rig.owner, false);
    const uint32_t slots[] = {4, 0, 4, 2, 1000}; /* One twice, and two that were never drawn. */
    for (size_t i = 0; i < COUNT_OF(slots); i++)
        record_rig.gpu->ops->release_texture(record_rig.gpu, slots[i]);
    ck_assert_int_eq(spy()->live_objects, objects + 2);
    owner_set_current(&record_rig.owner, true);

    ck_assert_int_eq(show(&record_rig, kept), 0);
    ck_assert_int_eq(spy()->live_objects, objects);
    record_rig_close(&record_rig);
}
END_TEST

START_TEST(a_reused_slot_shows_its_new_texture_and_keeps_it)
{
    RecordRig record_rig;
    record_rig_open(&record_rig, surface, 1);
    show(&record_rig, record_rig_texture(&record_rig, 2, small));
    record_rig.gpu->ops->release_texture(record_rig.gpu, 2);
    TextureState next = record_rig_texture(&record_rig, 2, (dip_size){30, 30});
    ck_assert_int_eq(show(&record_rig, next), 900);
    ck_assert_int_eq(show(&record_rig, next), 0);
    record_rig_close(&record_rig);
}
END_TEST

START_TEST(a_texture_that_cannot_be_uploaded_fails_the_frame_and_keeps_the_last_one)
{
    RecordRig record_rig;
    record_rig_open(&record_rig, (dip_size){0}, 1);
    spy()->max_texture_side = 128;
    record_rig_restart(&record_rig);
    bool is_new = false;
    ck_assert_int_eq(record_rig_ensure(&record_rig, surface, 1, &is_new), DIP_OK);
    record_texture(&record_rig, record_rig_texture(&record_rig, 0, (dip_size){128, 10}));
    Pixel *before = record_rig_render(&record_rig);

    record_texture(&record_rig, record_rig_texture(&record_rig, 1, (dip_size){129, 10}));
    assert_refused(&record_rig.renderer,
                   record_rig.gpu->ops->render(record_rig.gpu, &record_rig.record, NULL),
                   DIP_ERROR_LIMIT, "129x10 is too large: this GL driver allows 128");
    TextureState heavy = record_rig_texture(&record_rig, 2, (dip_size){100, 100});
    record_texture(&record_rig, heavy);
    spy()->memory_in_pixels = 5000;
    assert_refused(&record_rig.renderer,
                   record_rig.gpu->ops->render(record_rig.gpu, &record_rig.record, NULL),
                   DIP_ERROR_MEMORY, "upload a texture of 100x100");
    Pixel *after = record_rig_read(&record_rig);
    assert_same_picture(after, before, surface, 0);

    spy()->memory_in_pixels = 0;
    ck_assert_int_eq(show(&record_rig, heavy), 10000);
    free(before);
    free(after);
    record_rig_close(&record_rig);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, only_what_changed_since_the_copy_was_made_is_uploaded);
    tcase_add_test(tests, a_released_texture_is_deleted_once_the_context_is_current_again);
    tcase_add_test(tests, a_reused_slot_shows_its_new_texture_and_keeps_it);
    tcase_add_test(tests, a_texture_that_cannot_be_uploaded_fails_the_frame_and_keeps_the_last_one);
}
