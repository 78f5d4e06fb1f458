/* How much the bitmap backend repaints, by its counters: what changed, and little else. */
#include "present/props.h"

enum {
    WIDTH = 640,
    HEIGHT = 384,
    ALL = WIDTH * HEIGHT,
    CELL = 32 * 32
};

static const dip_rect left_half = {0, 0, WIDTH / 2, HEIGHT};
static const dip_rect right_half = {WIDTH / 2, 0, WIDTH / 2, HEIGHT};

/* A background that fills the surface, with a small sprite on it; painted once. */
typedef struct Scene {
    dip_renderer *renderer;
    dip_sprite background, box;
} Scene;

static Scene open_scene(void)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, WIDTH, HEIGHT);
    Scene scene = {.renderer = renderer};
    scene.background = add_noise(renderer, (dip_size){WIDTH, HEIGHT});
    scene.box = add_box(renderer, (dip_rect){8, 8, 16, 16}, GREEN);
    ck_assert_uint_eq(rig_repaint(renderer), ALL);
    return scene;
}

/* The frame and its presentation count, but touch no pixel. */
static void expect_idle_paint(dip_renderer *renderer)
{
    const dip_stats *stats = dip_get_stats(renderer);
    dip_stats before = *stats;
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    ck_assert_uint_eq(stats->scene_frames, before.scene_frames + 1);
    ck_assert_uint_eq(stats->presents, before.presents + 1);
    ck_assert_uint_eq(stats->pixels_presented, before.pixels_presented);
    ck_assert_uint_eq(stats->draw_calls, before.draw_calls);
    ck_assert_uint_eq(dip_last_paint(renderer)->damage_count, 0);
}

static void expect_repaint_up_to(dip_renderer *renderer, uint64_t most)
{
    uint64_t repainted = rig_repaint(renderer);
    ck_assert_uint_gt(repainted, 0);
    ck_assert_uint_le(repainted, most);
}

static void set_same_sprite_values(dip_renderer *renderer, dip_sprite sprite)
{
    dip_sprite_info info;
    ASSERT_OK(renderer, dip_sprite_get(renderer, sprite, &info));
    ASSERT_OK(renderer, dip_sprite_set_texture(renderer, sprite, info.texture, info.frame));
    ASSERT_OK(renderer, dip_sprite_set_frame(renderer, sprite, (dip_rect){0}));
    ASSERT_OK(renderer, dip_sprite_set_layer(renderer, sprite, info.layer));
    ASSERT_OK(renderer, dip_sprite_set_material(renderer, sprite, info.material));
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, sprite, info.position));
    ASSERT_OK(renderer, dip_sprite_set_pivot(renderer, sprite, info.pivot));
    ASSERT_OK(renderer, dip_sprite_set_scale(renderer, sprite, info.scale));
    ASSERT_OK(renderer, dip_sprite_set_rotation(renderer, sprite, info.rotation_degrees));
    ASSERT_OK(renderer, dip_sprite_set_flip(renderer, sprite, info.flip));
    ASSERT_OK(renderer, dip_sprite_set_tint(renderer, sprite, info.tint));
    ASSERT_OK(renderer, dip_sprite_set_opacity(renderer, sprite, info.opacity));
    ASSERT_OK(renderer, dip_sprite_set_z(renderer, sprite, info.z));
    ASSERT_OK(renderer, dip_sprite_set_visible(renderer, sprite, true));
    ASSERT_OK(renderer, dip_sprite_set_user(renderer, sprite, 7));
    dip_sprite_arrays values = {.positions = &info.position, .tints = &info.tint, .z = &info.z};
    ASSERT_OK(renderer, dip_sprites_set(renderer, &sprite, 1, &values));
    dip_image texel = {.size = {1, 1}, .pixels = &(Pixel){noise_at(5, 6)}};
    ASSERT_OK(renderer, dip_texture_update(renderer, info.texture, 5, 6, &texel));
    ASSERT_OK(renderer, dip_material_set_blend(renderer, info.material, DIP_BLEND_NORMAL));
    ASSERT_OK(renderer, dip_material_set_sampler(renderer, info.material, DIP_SAMPLER_LINEAR));
    ASSERT_OK(renderer, dip_material_set_tags(renderer, info.material, NULL));
}

static void set_default_layer_and_view_values(dip_renderer *renderer)
{
    dip_layer layer = dip_default_layer(renderer);
    ASSERT_OK(renderer, dip_layer_set_order(renderer, layer, 0));
    ASSERT_OK(renderer, dip_layer_set_flags(renderer, layer, 0));
    ASSERT_OK(renderer, dip_layer_set_visible(renderer, layer, true));
    ASSERT_OK(renderer, dip_layer_set_opacity(renderer, layer, 1));
    ASSERT_OK(renderer, dip_layer_set_parallax(renderer, layer, (dip_point){1, 1}));
    ASSERT_OK(renderer, dip_layer_set_offset(renderer, layer, (dip_point){0, 0}));
    ASSERT_OK(renderer, dip_layer_set_clip(renderer, layer, NULL));
    dip_view view = dip_default_view(renderer);
    ASSERT_OK(renderer, dip_view_set_viewport(renderer, view, NULL));
    ASSERT_OK(renderer, dip_view_set_camera(renderer, view, &(dip_camera){.zoom = 1}));
    ASSERT_OK(renderer, dip_view_set_background(renderer, view, (dip_color){0}));
    ASSERT_OK(renderer, dip_view_set_order(renderer, view, 0));
    ASSERT_OK(renderer, dip_view_set_visible(renderer, view, true));
    ASSERT_OK(renderer, dip_view_set_layers(renderer, view, NULL, 0));
}

START_TEST(an_unchanged_scene_and_setters_that_change_nothing_touch_no_pixel)
{
    Scene scene = open_scene();
    dip_renderer *renderer = scene.renderer;
    expect_idle_paint(renderer);
    set_same_sprite_values(renderer, scene.background);
    expect_idle_paint(renderer);
    set_default_layer_and_view_values(renderer);
    expect_idle_paint(renderer);
    ASSERT_OK(renderer, dip_set_clear_color(renderer, (dip_color){0, 0, 0, 255}));
    ASSERT_OK(renderer, dip_set_config(renderer, dip_get_config(renderer)));
    ASSERT_OK(renderer, dip_request_frame(renderer));
    expect_idle_paint(renderer);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(changes_off_screen_or_hidden_touch_no_pixel)
{
    Scene scene = open_scene();
    dip_renderer *renderer = scene.renderer;
    dip_sprite far = add_box(renderer, (dip_rect){-100, 50, 16, 16}, RED);
    expect_idle_paint(renderer);
    /* The sprite goes from one side to the other, but not across. */
    move_sprite(renderer, far, WIDTH + 100, 50);
    expect_idle_paint(renderer);

    dip_layer hidden = dip_layer_create(renderer, &(dip_layer_desc){.hidden = true});
    ASSERT_OK(renderer, dip_sprite_set_layer(renderer, far, hidden));
    move_sprite(renderer, far, 50, 50);
    expect_idle_paint(renderer);

    ASSERT_OK(renderer, dip_sprite_set_visible(renderer, scene.box, false));
    expect_repaint_up_to(renderer, CELL);
    move_sprite(renderer, scene.box, 100, 100);
    ASSERT_OK(renderer, dip_sprite_destroy(renderer, scene.box));
    ASSERT_OK(renderer, dip_layer_destroy(renderer, hidden));
    expect_idle_paint(renderer);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(two_small_sprites_in_opposite_corners_repaint_under_two_percent)
{
    Scene scene = open_scene();
    dip_renderer *renderer = scene.renderer;
    dip_sprite other = add_box(renderer, (dip_rect){WIDTH - 24, HEIGHT - 24, 16, 16}, RED);
    rig_paint(renderer);
    uint64_t presented = dip_get_stats(renderer)->pixels_presented;
    move_sprite(renderer, scene.box, 9, 9);
    move_sprite(renderer, other, WIDTH - 25, HEIGHT - 25);
    expect_repaint_up_to(renderer, ALL / 50);
    ck_assert_uint_le(dip_get_stats(renderer)->pixels_presented - presented, ALL / 50);

    /* Nor does a jump repaint what lies between. */
    move_sprite(renderer, scene.box, WIDTH - 24, HEIGHT - 24);
    expect_repaint_up_to(renderer, ALL / 50);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(half_a_turn_about_its_centre_repaints_no_more_than_the_sprites_place)
{
    Scene scene = open_scene();
    dip_renderer *renderer = scene.renderer;
    dip_sprite needle = add_box(renderer, (dip_rect){320, 208, 240, 16}, RED);
    ASSERT_OK(renderer, dip_sprite_set_pivot(renderer, needle, (dip_vec2){0.5F, 0.5F}));
    uint64_t place = rig_repaint(renderer);
    ck_assert_uint_le(place, 8 * CELL);
    ASSERT_OK(renderer, dip_sprite_set_rotation(renderer, needle, 180));
    expect_repaint_up_to(renderer, place);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(many_scattered_changes_never_become_a_full_repaint)
{
    Scene scene = open_scene();
    for (int32_t i = 0; i < 60; i++)
        add_box(scene.renderer, (dip_rect){i % 10 * 64 + 8, i / 10 * 64 + 8, 4, 4}, RED);
    expect_repaint_up_to(scene.renderer, ALL / 4);
    dip_renderer_destroy(scene.renderer);
}
END_TEST

START_TEST(when_everything_moves_no_pixel_is_repainted_twice)
{
    Scene scene = open_scene();
    dip_renderer *renderer = scene.renderer;
    dip_sprite sprites[500];
    for (int32_t i = 0; i < 500; i++)
        sprites[i] = add_box(renderer, (dip_rect){i * 37 % WIDTH, i * 91 % HEIGHT, 48, 48}, RED);
    rig_paint(renderer);
    for (int32_t i = 0; i < 500; i++)
        move_sprite(renderer, sprites[i], i * 41 % WIDTH, i * 83 % HEIGHT);
    move_sprite(renderer, scene.background, 1, 0);
    uint64_t presented = dip_get_stats(renderer)->pixels_presented;
    ck_assert_uint_eq(rig_repaint(renderer), ALL);
    ck_assert_uint_le(dip_get_stats(renderer)->pixels_presented - presented,
                      ALL); /* Some cells stay red. */
    expect_idle_paint(renderer);
    dip_renderer_destroy(renderer);
}
END_TEST

static void expect_repaint_within(dip_renderer *renderer, dip_rect area)
{
    expect_repaint_up_to(renderer, rect_area(rect_from_public(area)));
    const dip_paint_info *paint = dip_last_paint(renderer);
    for (size_t i = 0; i < paint->damage_count; i++) {
        Rect damage = rect_from_public(paint->damage[i]);
        ck_assert(rect_equal(rect_intersect(damage, rect_from_public(area)), damage));
    }
}

START_TEST(a_camera_viewport_or_layer_change_repaints_only_the_views_that_it_affects)
{
    Scene scene = open_scene();
    dip_renderer *renderer = scene.renderer;
    dip_layer both[] = {dip_default_layer(renderer),
                        dip_layer_create(renderer, &(dip_layer_desc){0})};
    ASSERT_OK(renderer, dip_sprite_set_layer(renderer, scene.box, both[1]));
    dip_view left = dip_default_view(renderer);
    ASSERT_OK(renderer, dip_view_set_viewport(renderer, left, &left_half));
    ASSERT_OK(renderer, dip_view_set_layers(renderer, left, both, 1));
    dip_view right = dip_view_create(renderer, &(dip_view_desc){.viewport = &right_half});
    rig_paint(renderer);

    ASSERT_OK(renderer, dip_view_set_camera(renderer, left, &(dip_camera){.position = {5, 0}}));
    expect_repaint_within(renderer, left_half);
    ASSERT_OK(renderer, dip_view_set_viewport(renderer, left, &(dip_rect){32, 32, 100, 100}));
    expect_repaint_within(renderer, left_half);
    ASSERT_OK(renderer, dip_view_set_visible(renderer, left, false));
    expect_repaint_within(renderer, (dip_rect){32, 32, 128, 128});
    ASSERT_OK(renderer, dip_view_set_visible(renderer, left, true));
    rig_paint(renderer);

    ASSERT_OK(renderer, dip_layer_set_opacity(renderer, both[1], 0.5F));
    expect_repaint_within(renderer, right_half);
    ASSERT_OK(renderer, dip_layer_set_offset(renderer, both[1], (dip_point){3, 3}));
    expect_repaint_within(renderer, right_half);
    move_sprite(renderer, scene.box, 40, 40);
    expect_repaint_within(renderer, right_half);
    ASSERT_OK(renderer, dip_view_set_background(renderer, right, (dip_color){9, 9, 9, 255}));
    expect_repaint_within(renderer, right_half);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(full_redraw_repaints_and_presents_everything_until_it_is_turned_off)
{
    Scene scene = open_scene();
    configure(scene.renderer, "full-redraw", "on");
    for (int32_t paint = 0; paint < 2; paint++) {
        ck_assert_uint_eq(rig_repaint(scene.renderer), ALL);
        ck_assert(all_is_damaged(scene.renderer));
    }
    configure(scene.renderer, "full-redraw", "off");
    rig_paint(scene.renderer); /* Changes were not being tracked, so this paint may be whole too. */
    expect_idle_paint(scene.renderer);
    dip_renderer_destroy(scene.renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_unchanged_scene_and_setters_that_change_nothing_touch_no_pixel);
    tcase_add_test(tests, changes_off_screen_or_hidden_touch_no_pixel);
    tcase_add_test(tests, two_small_sprites_in_opposite_corners_repaint_under_two_percent);
    tcase_add_test(tests, half_a_turn_about_its_centre_repaints_no_more_than_the_sprites_place);
    tcase_add_test(tests, many_scattered_changes_never_become_a_full_repaint);
    tcase_add_test(tests, when_everything_moves_no_pixel_is_repainted_twice);
    tcase_add_test(tests,
                   a_camera_viewport_or_layer_change_repaints_only_the_views_that_it_affects);
    tcase_add_test(tests, full_redraw_repaints_and_presents_everything_until_it_is_turned_off);
}
