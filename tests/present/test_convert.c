/* dip_convert() between the world, a view, the backbuffer, the destination and the window. */
#include "present/props.h"
#include "support/random.h"

enum {
    SPACES = DIP_SPACE_WINDOW + 1,
    LONGEST_SIDE = 400
};

typedef struct Setup {
    dip_renderer *renderer;
    dip_view view;
    dip_layer layer;
    Picture buffer;
} Setup;

static Setup set_up(dip_size logical, dip_view_desc view, dip_layer_desc layer)
{
    dip_renderer *renderer = rig_create((dip_renderer_desc){.config = {.logical = logical}});
    Setup setup = {renderer, dip_view_create(renderer, &view), dip_layer_create(renderer, &layer),
                   picture_create((dip_size){LONGEST_SIDE, LONGEST_SIDE})};
    ck_assert(setup.view.id && setup.layer.id);
    return setup;
}

static void use_buffer(Setup *setup, dip_size pixels, dip_size points, dip_rotation rotation)
{
    dip_pixel_buffer buffer = {.pixels = setup->buffer.pixels,
                               .size = pixels,
                               .rotation = rotation,
                               .window_size = points};
    ASSERT_OK(setup->renderer, dip_use_pixels(setup->renderer, &buffer));
}

static void finish(Setup *setup)
{
    dip_renderer_destroy(setup->renderer);
    picture_free(&setup->buffer);
}

static dip_point convert(const Setup *setup, dip_space from, dip_space to, dip_point point)
{
    ASSERT_OK(setup->renderer,
              dip_convert(setup->renderer, setup->view, setup->layer, from, to, &point));
    return point;
}

/* `places` has one point in each space. Every one must convert to every other. */
static void expect_same_place(const Setup *setup, const dip_point places[SPACES], double tolerance)
{
    for (dip_space from = 0; from <= DIP_SPACE_WINDOW; from++) {
        for (dip_space to = 0; to <= DIP_SPACE_WINDOW; to++) {
            dip_point found = convert(setup, from, to, places[from]);
            if (!(hypot(found.x - places[to].x, found.y - places[to].y) <= tolerance))
                ck_abort_msg("from space %d to %d gives (%g, %g), not (%g, %g)", from, to, found.x,
                             found.y, places[to].x, places[to].y);
        }
    }
}

/* The layer's point (70, 25) is at (80, 20) with its offset, and the camera at (50, 10) with the
 * parallax. That leaves (30, 10), which is (60, 20) zoomed, and (20, -60) turned. */
static Setup set_up_example(uint32_t layer_flags)
{
    dip_camera camera = {
        .position = {100, 40}, .anchor = {0.5F, 1}, .zoom = 2, .rotation_degrees = 90};
    return set_up((dip_size){160, 100},
                  (dip_view_desc){.viewport = &(dip_rect){30, 10, 80, 70}, .camera = camera},
                  (dip_layer_desc){.flags = layer_flags,
                                   .parallax = &(dip_point){0.5, 0.25},
                                   .offset = {10, -5}});
}

START_TEST(one_place_converts_between_every_pair_of_spaces)
{
    Setup setup = set_up_example(0);
    use_buffer(&setup, (dip_size){400, 200}, (dip_size){320, 160}, DIP_ROTATION_0);
    const dip_point places[SPACES] = {{70, 25}, {60, 10}, {90, 20}, {220, 40}, {176, 32}};
    expect_same_place(&setup, places, 1e-9);
    finish(&setup);
}
END_TEST

START_TEST(an_overlay_takes_its_offset_but_no_camera)
{
    Setup setup = set_up_example(DIP_LAYER_OVERLAY);
    ASSERT_POINT(convert(&setup, DIP_SPACE_WORLD, DIP_SPACE_VIEW, (dip_point){70, 25}), 80, 20);
    finish(&setup);
}
END_TEST

START_TEST(the_destination_and_the_window_turn_with_the_buffer)
{
    /* Upright, the point is (220, 40) in 400x200. */
    static const dip_point turned[] = {{220, 40}, {160, 220}, {180, 160}, {40, 180}};
    Setup setup = set_up_example(0);
    for (dip_rotation rotation = 0; rotation <= DIP_ROTATION_270; rotation++) {
        dip_size size = rotation % 2 ? (dip_size){200, 400} : (dip_size){400, 200};
        use_buffer(&setup, size, (dip_size){size.width / 2, size.height / 4}, rotation);
        dip_point pixel = turned[rotation];
        const dip_point places[SPACES] = {
            {70, 25}, {60, 10}, {90, 20}, pixel, {pixel.x / 2, pixel.y / 4}};
        expect_same_place(&setup, places, 1e-9);
    }
    finish(&setup);
}
END_TEST

START_TEST(zero_ids_mean_the_default_view_and_layer)
{
    Setup setup = set_up_example(0);
    dip_renderer *renderer = setup.renderer;
    dip_camera camera = {.position = {3, 4}};
    ASSERT_OK(renderer, dip_view_set_camera(renderer, dip_default_view(renderer), &camera));
    ASSERT_OK(renderer,
              dip_layer_set_offset(renderer, dip_default_layer(renderer), (dip_point){10, 20}));
    setup.view = (dip_view){0};
    setup.layer = (dip_layer){0};
    ASSERT_POINT(convert(&setup, DIP_SPACE_WORLD, DIP_SPACE_LOGICAL, (dip_point){0, 0}), 7, 16);
    finish(&setup);
}
END_TEST

static dip_size random_size(Random *random)
{
    return (dip_size){random_int(random, 1, LONGEST_SIDE), random_int(random, 1, LONGEST_SIDE)};
}

static dip_point random_point(Random *random, double reach)
{
    return (dip_point){random_real(random, -reach, reach), random_real(random, -reach, reach)};
}

START_TEST(any_point_makes_the_round_trip_through_any_spaces)
{
    Random random = {test_seed(50)};
    for (int32_t round = 0; round < 200; round++) {
        dip_rect viewport = {random_int(&random, -50, 50), random_int(&random, -50, 50), 90, 70};
        dip_camera camera = {.position = random_point(&random, 1e6),
                             .anchor = {0.25F, 0.5F},
                             .zoom = random_real(&random, 0.1, 10),
                             .rotation_degrees = random_real(&random, -720, 720)};
        dip_point parallax = random_point(&random, 2);
        dip_layer_desc layer = {.flags = random_bits(&random) % 16,
                                .parallax = &parallax,
                                .offset = random_point(&random, 100)};
        Setup setup = set_up(random_size(&random),
                             (dip_view_desc){.viewport = &viewport, .camera = camera}, layer);
        configure(setup.renderer, "fit", one_in(&random, 2) ? "integer" : "contain");
        use_buffer(&setup, random_size(&random), random_size(&random), random_bits(&random) % 4);

        dip_point places[SPACES] = {[DIP_SPACE_WINDOW] = random_point(&random, 500)};
        for (dip_space space = DIP_SPACE_WINDOW; space > DIP_SPACE_WORLD; space--)
            places[space - 1] = convert(&setup, space, space - 1, places[space]);
        expect_same_place(&setup, places, 1e-4);
        finish(&setup);
    }
}
END_TEST

START_TEST(a_sprite_is_drawn_where_its_position_converts_to)
{
    Setup setup = set_up_example(0);
    dip_renderer *renderer = setup.renderer;
    ASSERT_OK(renderer, dip_view_destroy(renderer, dip_default_view(renderer)));
    rig_sprite(renderer, (dip_sprite_desc){.texture = rig_solid_texture(renderer, 1, 1, GREEN),
                                           .layer = setup.layer,
                                           .position = {70, 25},
                                           .pivot = {0.5F, 0.5F}});
    configure(renderer, "filter", "nearest");
    use_buffer(&setup, (dip_size){400, 400}, (dip_size){0}, DIP_ROTATION_270);
    rig_paint(renderer);

    /* The sprite is 5 pixels across, so this is within a pixel of its centre. */
    dip_point at = convert(&setup, DIP_SPACE_WORLD, DIP_SPACE_DESTINATION, (dip_point){70, 25});
    ck_assert_uint_eq(picture_count(&setup.buffer, GREEN), 25);
    for (int32_t side = -1; side <= 1; side += 2)
        ck_assert_uint_eq(picture_at(&setup.buffer, floor_int(at.x + side), floor_int(at.y + side)),
                          GREEN);
    finish(&setup);
}
END_TEST

START_TEST(only_the_destination_and_the_window_need_a_host_with_a_size)
{
    Setup setup = set_up_example(0);
    dip_renderer *renderer = setup.renderer;
    for (int32_t round = 0; round < 2; round++) {
        dip_point point = {70, 25};
        ASSERT_POINT(convert(&setup, DIP_SPACE_WORLD, DIP_SPACE_LOGICAL, point), 90, 20);
        assert_refused(renderer,
                       dip_convert(renderer, setup.view, setup.layer, DIP_SPACE_WORLD,
                                   DIP_SPACE_DESTINATION, &point),
                       DIP_ERROR_STATE, "no destination");
        assert_refused(renderer,
                       dip_convert(renderer, setup.view, setup.layer, DIP_SPACE_WINDOW,
                                   DIP_SPACE_LOGICAL, &point),
                       DIP_ERROR_STATE, "no destination");
        ASSERT_POINT(point, 70, 25);
        use_buffer(&setup, (dip_size){100, 0}, (dip_size){100, 100}, DIP_ROTATION_0);
    }
    finish(&setup);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, one_place_converts_between_every_pair_of_spaces);
    tcase_add_test(tests, an_overlay_takes_its_offset_but_no_camera);
    tcase_add_test(tests, the_destination_and_the_window_turn_with_the_buffer);
    tcase_add_test(tests, zero_ids_mean_the_default_view_and_layer);
    tcase_add_test(tests, any_point_makes_the_round_trip_through_any_spaces);
    tcase_add_test(tests, a_sprite_is_drawn_where_its_position_converts_to);
    tcase_add_test(tests, only_the_destination_and_the_window_need_a_host_with_a_size);
}
