/* Small batches from many textures are drawn from one shared page: the same pixels, one call,
 * uploads only of what is new, and bounded memory. */
#include "core/base/cache.h"
#include "gpu/record_rig.h"
#include "support/suite.h"

enum {
    TEXTURES = 12,
    CELL = 24,
    COLUMNS = 12
};

static const dip_size surface = {COLUMNS * CELL, 4 * CELL};

typedef struct Gallery {
    RecordRig rig;
    TextureState textures[TEXTURES];
    int32_t shown;
} Gallery;

typedef struct Cost {
    int32_t draws;
    int64_t texels;
} Cost;

static void begin(Gallery *gallery)
{
    gallery->shown = 0;
    record_rig_begin(&gallery->rig);
}

static void gallery_open(Gallery *gallery, dip_size texture_size, GLint max_texture_side)
{
    record_rig_open(&gallery->rig, (dip_size){0}, 1);
    spy()->max_texture_side = max_texture_side;
    record_rig_restart(&gallery->rig);
    bool is_new = false;
    ck_assert_int_eq(record_rig_ensure(&gallery->rig, surface, 1, &is_new), DIP_OK);
    for (uint32_t i = 0; i < TEXTURES; i++)
        gallery->textures[i] = record_rig_texture(&gallery->rig, i, texture_size);
    begin(gallery);
}

/* Adds a batch that stretches a frame over the next cell, filtered, so that its edges show. */
static void add(Gallery *gallery, TextureState texture, dip_rect frame)
{
    int32_t x = gallery->shown % COLUMNS * CELL;
    int32_t y = gallery->shown++ / COLUMNS * CELL;
    dip_point scale = {(CELL - 3.0) / frame.width, (CELL - 3.0) / frame.height};
    record_rig_batch(&gallery->rig, texture, DIP_BLEND_REPLACE, DIP_SAMPLER_LINEAR);
    record_rig_quad(&gallery->rig, turned_quad(frame, (dip_point){x + CELL / 2.0, y + CELL / 2.0},
                                               scale, 5, (Rect){x, y, x + CELL, y + CELL}));
}

static void add_each(Gallery *gallery, dip_rect frame)
{
    for (int32_t i = 0; i < TEXTURES; i++)
        add(gallery, gallery->textures[i], frame);
}

/* Checks the picture, begins the next one, and returns what this one cost. */
static Cost show(Gallery *gallery)
{
    spy()->draws = 0;
    spy()->texels_uploaded = 0;
    record_rig_assert_renders_reference(&gallery->rig, 0);
    begin(gallery);
    return (Cost){spy()->draws, spy()->texels_uploaded};
}

#define ASSERT_COST(gallery, expected_draws, expected_texels)                                      \
    do {                                                                                           \
        Cost cost = show(gallery);                                                                 \
        ck_assert_int_eq(cost.draws, expected_draws);                                              \
        ck_assert_int_eq(cost.texels, (int64_t)(expected_texels));                                 \
    } while (0)

static TextureState edit(Gallery *gallery, TextureState texture, Rect changed)
{
    for (int32_t y = changed.top; y < changed.bottom; y++) {
        for (int32_t x = changed.left; x < changed.right; x++)
            *pixmap_at(texture.pixmap, x, y) = record_rig_random_pixel(&gallery->rig);
    }
    texture.base_version = texture.version;
    texture.version = ++gallery->rig.last_version;
    texture.changed = changed;
    return texture;
}

START_TEST(only_the_cells_that_are_drawn_are_copied_and_only_once)
{
    Gallery gallery;
    gallery_open(&gallery, (dip_size){600, 70}, 0);
    add_each(&gallery, (dip_rect){33, 2, 9, 7});
    add_each(&gallery, (dip_rect){590, 60, 10, 10}); /* Its region ends with the texture. */
    ASSERT_COST(&gallery, 1, TEXTURES * (32 * 32 + 24 * 38));
    add_each(&gallery, (dip_rect){32, 0, 32, 32});
    add_each(&gallery, (dip_rect){580, 63, 3, 2});
    ASSERT_COST(&gallery, 1, 0);
    record_rig_close(&gallery.rig);
}
END_TEST

START_TEST(the_copies_follow_updates_and_a_slot_that_has_a_new_texture)
{
    Gallery gallery;
    const dip_rect frame = {32, 32, 20, 20};
    gallery_open(&gallery, (dip_size){80, 80}, 0);
    TextureState *changing = &gallery.textures[5];
    add_each(&gallery, frame);
    show(&gallery);

    *changing = edit(&gallery, *changing, (Rect){20, 35, 37, 38});
    add_each(&gallery, frame);
    ASSERT_COST(&gallery, 1, 5 * 3);
    *changing = edit(&gallery, *changing, (Rect){0, 0, 9, 9});
    add_each(&gallery, frame);
    ASSERT_COST(&gallery, 1, 0);
    *changing = edit(&gallery, *changing, (Rect){40, 40, 42, 42}); /* This is never drawn. */
    *changing = edit(&gallery, *changing, (Rect){0, 0, 9, 9});
    add_each(&gallery, frame);
    ASSERT_COST(&gallery, 1, 32 * 32);

    for (int32_t side = 90; side > 50; side -= 30) {
        gallery.rig.gpu->ops->release_texture(gallery.rig.gpu, changing->slot);
        *changing = record_rig_texture(&gallery.rig, changing->slot, (dip_size){side, side});
        add_each(&gallery, frame);
        ASSERT_COST(&gallery, 1, side == 90 ? 32 * 32 : 28 * 28);
    }
    record_rig_close(&gallery.rig);
}
END_TEST

START_TEST(a_large_frame_and_a_second_version_of_a_texture_take_calls_of_their_own)
{
    Gallery gallery;
    const dip_rect frame = {0, 0, 9, 9};
    gallery_open(&gallery, (dip_size){513, 9}, 0);
    add_each(&gallery, frame);
    add(&gallery, gallery.textures[0], (dip_rect){0, 0, 512, 9});
    add(&gallery, gallery.textures[1], (dip_rect){0, 0, 513, 9});
    add_each(&gallery, frame);
    ck_assert_int_eq(show(&gallery).draws, 3);

    add_each(&gallery, frame);
    add(&gallery, record_rig_texture(&gallery.rig, 3, (dip_size){513, 9}), frame);
    ck_assert_int_eq(show(&gallery).draws, 2);
    record_rig_close(&gallery.rig);
}
END_TEST

/* The driver's limit gives the page room for sixteen of these frames. */
START_TEST(a_page_grows_to_its_limit_and_then_makes_room_for_what_is_drawn_now)
{
    Gallery gallery;
    gallery_open(&gallery, (dip_size){256, 128}, 512);
    add_each(&gallery, (dip_rect){0, 0, 9, 9});
    show(&gallery);
    add_each(&gallery, (dip_rect){0, 0, 9, 9});
    add_each(&gallery, (dip_rect){0, 0, 128, 128});
    ASSERT_COST(&gallery, 1, TEXTURES * (32 * 32 + 128 * 128));

    for (int frame = 0; frame < 3; frame++) {
        add_each(&gallery, (dip_rect){0, 0, 128, 128});
        add_each(&gallery, (dip_rect){128, 0, 128, 128});
        ASSERT_COST(&gallery, 1 + TEXTURES, frame == 0 ? TEXTURES * 256 * 128 : 0);
    }
    int32_t draws = 0;
    for (int frame = 0; frame < 3; frame++) {
        add_each(&gallery, (dip_rect){128, 0, 128, 128});
        draws = show(&gallery).draws;
    }
    ck_assert_int_eq(draws, 1);
    record_rig_close(&gallery.rig);
}
END_TEST

START_TEST(a_page_stays_while_it_is_used_and_is_deleted_afterwards)
{
    Gallery gallery;
    gallery_open(&gallery, (dip_size){9, 9}, 0);
    Backbuffer *gpu = gallery.rig.gpu;
    add_each(&gallery, (dip_rect){0, 0, 9, 9});
    for (int frame = 0; frame <= 2 * CACHE_MEMORY_FRAMES; frame++)
        ck_assert_int_eq(gpu->ops->render(gpu, &gallery.rig.record, NULL), DIP_OK);
    ck_assert_int_eq(spy()->texels_uploaded, (int64_t)TEXTURES * 9 * 9);

    int32_t objects = spy()->live_objects;
    begin(&gallery);
    for (int frame = 0; frame <= 2 * CACHE_MEMORY_FRAMES; frame++)
        ck_assert_int_eq(gpu->ops->render(gpu, &gallery.rig.record, NULL), DIP_OK);
    ck_assert_int_eq(spy()->live_objects, objects - 1);
    add_each(&gallery, (dip_rect){0, 0, 9, 9});
    ASSERT_COST(&gallery, 1, TEXTURES * 9 * 9);
    record_rig_close(&gallery.rig);
}
END_TEST

START_TEST(a_page_that_finds_no_memory_fails_the_frame_and_is_made_later)
{
    Gallery gallery;
    gallery_open(&gallery, (dip_size){9, 9}, 0);
    add_each(&gallery, (dip_rect){0, 0, 9, 9});
    spy()->memory_in_pixels = 5000;
    assert_refused(&gallery.rig.renderer,
                   gallery.rig.gpu->ops->render(gallery.rig.gpu, &gallery.rig.record, NULL),
                   DIP_ERROR_MEMORY, "a shared texture of 256x256: the GPU is out of memory");
    gallery.rig.owner.complaints = 0; /* The driver objects to filling what it refused. */
    spy()->memory_in_pixels = 0;
    ASSERT_COST(&gallery, 1, TEXTURES * 9 * 9);
    record_rig_close(&gallery.rig);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, only_the_cells_that_are_drawn_are_copied_and_only_once);
    tcase_add_test(tests, the_copies_follow_updates_and_a_slot_that_has_a_new_texture);
    tcase_add_test(tests, a_large_frame_and_a_second_version_of_a_texture_take_calls_of_their_own);
    tcase_add_test(tests, a_page_grows_to_its_limit_and_then_makes_room_for_what_is_drawn_now);
    tcase_add_test(tests, a_page_stays_while_it_is_used_and_is_deleted_afterwards);
    tcase_add_test(tests, a_page_that_finds_no_memory_fails_the_frame_and_is_made_later);
}
