/* On a layer that snaps, nothing wobbles or blurs while the camera glides. */
#include "core/scene/mosaic.h"

enum {
    SIDE = 61, /* Odd, which puts a centred anchor between pixels. */
    TENTHS = 40
};

static const double zooms[] = {1, 2, 3, 1.5};

/* The first pixel of exactly this colour. */
static dip_point find(const Picture *picture, char letter)
{
    for (int32_t y = 0; y < SIDE; y++) {
        for (int32_t x = 0; x < SIDE; x++) {
            if (picture_at(picture, x, y) == mosaic_pixel(letter))
                return (dip_point){x, y};
        }
    }
    ck_abort_msg("no pixel is '%c'", letter);
    return (dip_point){0};
}

static dip_camera camera_at(int32_t tenths, double zoom)
{
    return (dip_camera){
        .position = {tenths * 0.1, tenths * -0.07}, .anchor = {0.5F, 0.5F}, .zoom = zoom};
}

/* Pans across the origin, and counts the steps at which red and green moved against each other. */
static int32_t count_wobbles(dip_renderer *renderer, double zoom)
{
    int32_t wobbles = 0;
    dip_point last = {0};
    for (int32_t step = -TENTHS; step <= TENTHS; step++) {
        mosaic_look(renderer, camera_at(step, zoom));
        Picture picture = rig_render(renderer);
        dip_point red = find(&picture, 'R');
        dip_point green = find(&picture, 'G');
        picture_free(&picture);
        dip_point apart = {green.x - red.x, green.y - red.y};
        wobbles += step > -TENTHS && (apart.x != last.x || apart.y != last.y);
        last = apart;
    }
    return wobbles;
}

START_TEST(still_sprites_keep_their_distance_while_the_camera_glides)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, SIDE, SIDE);
    mosaic_sprite(renderer, "RR|RR", (dip_sprite_desc){.position = {-3.5, -2.3}});
    mosaic_sprite(renderer, "GGG|GGG",
                  (dip_sprite_desc){.position = {2.15, 1.5}, .pivot = {0.5F, 0.3F}});
    ck_assert_int_gt(count_wobbles(renderer, 1), 0);
    ASSERT_OK(renderer, dip_layer_set_flags(renderer, dip_default_layer(renderer), DIP_LAYER_SNAP));
    for (size_t i = 0; i < sizeof zooms / sizeof *zooms; i++)
        ck_assert_int_eq(count_wobbles(renderer, zooms[i]), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_followed_sprite_keeps_its_place_on_the_screen)
{
    dip_renderer *renderer = rig_open((dip_backend)_i, SIDE, SIDE);
    dip_layer layer = mosaic_layer(renderer, (dip_layer_desc){.flags = DIP_LAYER_SNAP});
    dip_sprite hero = mosaic_sprite(renderer, "RGB|CMY|WRG",
                                    (dip_sprite_desc){.layer = layer, .pivot = {0.5F, 0.5F}});
    for (size_t i = 0; i < sizeof zooms / sizeof *zooms; i++) {
        mosaic_look(renderer, camera_at(0, zooms[i]));
        ASSERT_OK(renderer, dip_sprite_set_position(renderer, hero, (dip_point){0, 0}));
        Picture first = rig_render(renderer);
        for (int32_t step = -TENTHS; step <= TENTHS; step++) {
            dip_camera camera = camera_at(step, zooms[i]);
            mosaic_look(renderer, camera);
            ASSERT_OK(renderer, dip_sprite_set_position(renderer, hero, camera.position));
            Picture picture = rig_render(renderer);
            assert_pictures_match(&picture, &first, 0);
            picture_free(&picture);
        }
        picture_free(&first);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(the_camera_and_the_sprite_each_go_to_the_nearest_pixel_and_nothing_blurs)
{
    dip_renderer *renderer = rig_open((dip_backend)_i, 5, 1);
    dip_layer layer = mosaic_layer(renderer, (dip_layer_desc){.flags = DIP_LAYER_SNAP});
    dip_sprite sprite =
        mosaic_sprite(renderer, "RG", (dip_sprite_desc){.layer = layer, .position = {1.6, -0.4}});
    ASSERT_SHOWS(renderer, "..RG.");
    mosaic_look(renderer, (dip_camera){.position = {0.4, 0.4}});
    ASSERT_SHOWS(renderer, "..RG.");
    mosaic_look(renderer, (dip_camera){.position = {0.6, 0}});
    ASSERT_SHOWS(renderer, ".RG..");
    mosaic_look(renderer, (dip_camera){.position = {-0.6, 0}});
    ASSERT_SHOWS(renderer, "...RG");
    ASSERT_OK(renderer, dip_sprite_set_pivot(renderer, sprite, (dip_vec2){0.3F, 0.3F}));
    ASSERT_SHOWS(renderer, "..RG.");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_camera_that_moves_within_a_pixel_repaints_nothing)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, SIDE, SIDE);
    ASSERT_OK(renderer, dip_layer_set_flags(renderer, dip_default_layer(renderer), DIP_LAYER_SNAP));
    mosaic_sprite(renderer, "RG", (dip_sprite_desc){.position = {9, 9}});
    rig_paint(renderer);
    mosaic_look(renderer, (dip_camera){.position = {0.4, -0.4}});
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    mosaic_look(renderer, (dip_camera){.position = {0.6, -0.4}});
    ck_assert_uint_gt(rig_repaint(renderer), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, still_sprites_keep_their_distance_while_the_camera_glides);
    ADD_ON_BOTH_BACKENDS(tests, a_followed_sprite_keeps_its_place_on_the_screen);
    ADD_ON_BOTH_BACKENDS(tests,
                         the_camera_and_the_sprite_each_go_to_the_nearest_pixel_and_nothing_blurs);
    tcase_add_test(tests, a_camera_that_moves_within_a_pixel_repaints_nothing);
}
