/* Picking names what is drawn at a point. */
#include "support/mosaic.h"
#include "support/random.h"

#include <string.h>

enum {
    SIDE = 64,
    SPRITES = 60
};

static dip_hit pick(dip_renderer *renderer, double x, double y, dip_pick_mode mode)
{
    dip_hit hit;
    memset(&hit, 0xff, sizeof hit);
    ASSERT_OK(renderer,
              dip_pick(renderer, (dip_point){x, y}, &(dip_pick_desc){.mode = mode}, &hit));
    return hit;
}

static void assert_misses(dip_renderer *renderer, double x, double y, dip_pick_mode mode)
{
    dip_hit hit = pick(renderer, x, y, mode);
    ck_assert_msg(!hit.found && !hit.view.id && !hit.layer.id && !hit.sprite.id && !hit.user,
                  "something is at (%g, %g)", x, y);
}

START_TEST(a_hit_names_the_view_the_layer_the_sprite_and_its_user_value)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 4, 2);
    dip_layer layer = mosaic_layer(renderer, (dip_layer_desc){0});
    dip_sprite sprite = mosaic_sprite(
        renderer, "RRRR", (dip_sprite_desc){.layer = layer, .position = {1, 0}, .user = 77});
    ASSERT_SHOWS(renderer, ".RRR|....");
    dip_hit hit = pick(renderer, 1, 0.99, DIP_PICK_SHAPE);
    ck_assert(hit.found && hit.view.id == dip_default_view(renderer).id);
    ck_assert(hit.layer.id == layer.id && hit.sprite.id == sprite.id && hit.user == 77);

    const dip_point misses[] = {{0.99, 0}, {1, 1}, {4, 0}, {1, -0.01}, {1e300, -1e300}};
    for (int i = 0; i < 5; i++)
        assert_misses(renderer, misses[i].x, misses[i].y, DIP_PICK_SHAPE);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(picking_by_alpha_sees_through_what_picking_by_shape_does_not)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 2, 1);
    dip_sprite back = mosaic_sprite(renderer, "BB", (dip_sprite_desc){0});
    dip_sprite front =
        mosaic_sprite(renderer, "_R", (dip_sprite_desc){.opacity = &(float){1.0F / 255}});
    rig_paint(renderer);
    ck_assert_uint_eq(pick(renderer, 0, 0, DIP_PICK_SHAPE).sprite.id, front.id);
    ck_assert_uint_eq(pick(renderer, 0, 0, DIP_PICK_ALPHA).sprite.id, back.id);
    ck_assert_uint_eq(pick(renderer, 1, 0, DIP_PICK_ALPHA).sprite.id, front.id);

    ASSERT_OK(renderer, dip_layer_set_opacity(renderer, dip_default_layer(renderer), 0));
    ck_assert_uint_eq(pick(renderer, 1, 0, DIP_PICK_SHAPE).sprite.id, front.id);
    assert_misses(renderer, 1, 0, DIP_PICK_ALPHA);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_pick_sees_unpainted_edits_and_disturbs_neither_counters_nor_the_next_frame)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 3, 1);
    dip_sprite sprite = mosaic_sprite(renderer, "R", (dip_sprite_desc){0});
    ASSERT_SHOWS(renderer, "R..");
    dip_stats before = *dip_get_stats(renderer);
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, sprite, (dip_point){1, 0}));
    mosaic_look(renderer, (dip_camera){.position = {-1, 0}});
    assert_misses(renderer, 0, 0, DIP_PICK_SHAPE);
    ck_assert(pick(renderer, 2, 0, DIP_PICK_SHAPE).found);
    ck_assert_mem_eq(dip_get_stats(renderer), &before, sizeof before);
    ASSERT_SHOWS(renderer, "..R");

    ASSERT_OK(renderer, dip_layer_set_visible(renderer, dip_default_layer(renderer), false));
    assert_misses(renderer, 2, 0, DIP_PICK_SHAPE);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(only_an_opaque_background_hides_the_views_beneath)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 4, 1);
    mosaic_sprite(renderer, "RRRR", (dip_sprite_desc){0});
    dip_view upper = mosaic_view(renderer, (dip_view_desc){.viewport = &(dip_rect){1, 0, 2, 1},
                                                           .camera.position = {3, 0},
                                                           .background = {0, 0, 255, 254}});
    rig_paint(renderer);
    uint64_t lower = dip_default_view(renderer).id;
    ck_assert_uint_eq(pick(renderer, 1, 0, DIP_PICK_SHAPE).view.id, upper.id);
    ck_assert_uint_eq(pick(renderer, 2, 0, DIP_PICK_SHAPE).view.id, lower);

    ASSERT_OK(renderer, dip_view_set_background(renderer, upper, mosaic_color('B')));
    assert_misses(renderer, 2, 0, DIP_PICK_SHAPE);
    ck_assert_uint_eq(pick(renderer, 3, 0, DIP_PICK_SHAPE).view.id, lower);
    ASSERT_OK(renderer, dip_view_set_visible(renderer, upper, false));
    ck_assert_uint_eq(pick(renderer, 1, 0, DIP_PICK_SHAPE).view.id, lower);
    dip_renderer_destroy(renderer);
}
END_TEST

/* Each sprite's user value is its red level, which is never the background's. */
static void scatter_sprites(dip_renderer *renderer, Random *random, const char *art)
{
    dip_layer layers[3];
    layers[0] = mosaic_layer(
        renderer, (dip_layer_desc){.flags = DIP_LAYER_OVERLAY, .clip = &(dip_rect){5, 7, 20, 30}});
    layers[1] =
        mosaic_layer(renderer, (dip_layer_desc){.flags = DIP_LAYER_SNAP | DIP_LAYER_Y_SORT});
    layers[2] =
        mosaic_layer(renderer, (dip_layer_desc){.order = -1, .parallax = &(dip_point){0.5, 0.5}});
    dip_texture texture = mosaic_texture(renderer, art);
    for (uint32_t i = 1; i <= SPRITES; i++) {
        dip_vec2 scale;
        scale.x = (float)random_real(random, -5, 5);
        scale.y = (float)random_real(random, 1, 5);
        dip_sprite_desc desc = {.texture = texture,
                                .layer = layers[i % 3],
                                .scale = &scale,
                                .tint = &(dip_color){(uint8_t)i, 0, 0, 255},
                                .hidden = i % 10 == 0,
                                .user = i};
        desc.position.x = random_int(random, 0, 2 * SIDE) / 2.0;
        desc.position.y = random_int(random, 0, 2 * SIDE) / 2.0;
        desc.rotation_degrees = one_in(random, 2) ? 0 : (float)random_real(random, 0, 360);
        desc.flip = random_bits(random) % 4;
        desc.z = (float)random_int(random, 0, 2);
        rig_sprite(renderer, desc);
    }
}

START_TEST(every_pixel_of_a_random_scene_picks_the_sprite_that_it_shows)
{
    Random random = {test_seed(81)};
    for (dip_pick_mode mode = DIP_PICK_SHAPE; mode <= DIP_PICK_ALPHA; mode++) {
        dip_renderer *renderer = mosaic_open((dip_backend)_i, SIDE, SIDE);
        scatter_sprites(renderer, &random, mode == DIP_PICK_SHAPE ? "WWW|WWW|WWW" : "W_W|WW_|_WW");
        mosaic_look(renderer, (dip_camera){.position = {3.3, -2.5}});
        mosaic_view(
            renderer,
            (dip_view_desc){.viewport = &(dip_rect){30, 25, 40, 30},
                            .camera = {.position = {20, 9}, .zoom = 1.3, .rotation_degrees = 25}});
        Picture picture = rig_render(renderer);
        ck_assert(!picture_is_blank(&picture));
        for (int32_t y = 0; y < SIDE; y++) {
            for (int32_t x = 0; x < SIDE; x++) {
                uint32_t shown = pixel_channel(picture_at(&picture, x, y), 0);
                uint32_t picked =
                    (uint32_t)pick(renderer, x + random_real(&random, 0, 0.99), y, mode).user;
                if (picked != shown)
                    ck_abort_msg("(%d, %d) shows sprite %u but picks %u", x, y, shown, picked);
            }
        }
        picture_free(&picture);
        dip_renderer_destroy(renderer);
    }
}
END_TEST

START_TEST(a_pick_sees_through_the_layers_that_it_does_not_name)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_layer layers[3];
    for (uint64_t i = 0; i < 3; i++) {
        layers[i].id = must_exist(renderer, dip_layer_create(renderer, NULL).id);
        mosaic_sprite(renderer, "R", (dip_sprite_desc){.layer = layers[i], .user = i + 1});
    }
    dip_hit hit;
    for (size_t count = 0; count <= 3; count++) {
        dip_pick_desc desc = {.layers = layers, .layer_count = count};
        ASSERT_OK(renderer, dip_pick(renderer, (dip_point){0, 0}, &desc, &hit));
        ck_assert_uint_eq(hit.user, count);
    }
    ASSERT_OK(renderer, dip_layer_destroy(renderer, layers[0]));
    dip_pick_desc stale = {.layers = layers, .layer_count = 1};
    assert_refused(renderer, dip_pick(renderer, (dip_point){0, 0}, &stale, &hit),
                   DIP_ERROR_STALE_ID, "layer");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_hit_names_the_view_the_layer_the_sprite_and_its_user_value);
    tcase_add_test(tests, picking_by_alpha_sees_through_what_picking_by_shape_does_not);
    tcase_add_test(tests,
                   a_pick_sees_unpainted_edits_and_disturbs_neither_counters_nor_the_next_frame);
    tcase_add_test(tests, only_an_opaque_background_hides_the_views_beneath);
    ADD_ON_BOTH_BACKENDS(tests, every_pixel_of_a_random_scene_picks_the_sprite_that_it_shows);
    tcase_add_test(tests, a_pick_sees_through_the_layers_that_it_does_not_name);
}
