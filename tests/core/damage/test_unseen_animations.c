/* Animations that no view shows cost nothing, and are right as soon as they are seen or asked
 * about.
 */
#include "support/rig.h"

#include "core/base/renderer.h"

enum {
    SIDE = 128,
    FAR = 5000
};

static const Pixel colors[] = {OPAQUE(200, 0, 0), OPAQUE(0, 200, 0), OPAQUE(0, 0, 200)};

static dip_renderer *open_screen(bool on_demand)
{
    return rig_open_with((dip_renderer_desc){
        .config = {.backend = DIP_BACKEND_BITMAP, .window = {SIDE, SIDE}, .on_demand = on_demand}});
}

static void paint_frames(dip_renderer *renderer, int count)
{
    while (count-- > 0)
        rig_paint(renderer);
}

/* The last of its three frames is far wider than the others. */
static dip_animation add_animation(dip_renderer *renderer)
{
    dip_frame_desc frames[3] = {0};
    for (int i = 0; i < 3; i++)
        frames[i].texture = rig_solid_texture(renderer, i == 2 ? 100 : 8, 8, colors[i]);
    dip_animation_desc animation = {
        .steps = (dip_animation_step[]){{0, 0.05}, {1, 0.05}, {2, 0.05}}, .step_count = 3};
    dip_atlas atlas = dip_atlas_create(renderer, &(dip_atlas_desc){.frames = frames,
                                                                   .frame_count = 3,
                                                                   .animations = &animation,
                                                                   .animation_count = 1});
    must_exist(renderer, atlas.id);
    return (dip_animation){atlas, 0};
}

static dip_sprite add_playing(dip_renderer *renderer, dip_animation animation, dip_point position)
{
    dip_sprite sprite = rig_sprite(
        renderer, (dip_sprite_desc){.atlas_frame = {animation.atlas, 0}, .position = position});
    ASSERT_OK(renderer, dip_sprite_play(renderer, sprite, animation, NULL));
    return sprite;
}

static dip_sprite_info info_of(dip_renderer *renderer, dip_sprite sprite)
{
    dip_sprite_info info;
    ASSERT_OK(renderer, dip_sprite_get(renderer, sprite, &info));
    return info;
}

START_TEST(a_frame_looks_only_at_the_animations_that_it_shows)
{
    dip_renderer *renderer = open_screen(false);
    dip_animation animation = add_animation(renderer);
    for (int i = 0; i < 2000; i++)
        add_playing(renderer, animation, (dip_point){FAR + i, i % 100});
    add_playing(renderer, animation, (dip_point){0, 0});
    paint_frames(renderer, 8);
    Visits before = renderer->visits;
    paint_frames(renderer, 30);
    ck_assert_uint_le(renderer->visits.animations - before.animations, 30);
    ck_assert_uint_le(renderer->visits.members - before.members, 30);
    ck_assert_uint_le(renderer->visits.tree_nodes - before.tree_nodes, 60);
    dip_renderer_destroy(renderer);
}
END_TEST

/* A sprite that stays in view on an overlay tells what the unseen one should show. */
START_TEST(an_unseen_sprite_has_the_right_frame_when_it_is_asked_picked_seen_or_stopped)
{
    dip_renderer *renderer = open_screen(false);
    dip_animation animation = add_animation(renderer);
    dip_sprite unseen = add_playing(renderer, animation, (dip_point){FAR - 50, 0});
    dip_sprite seen = add_playing(renderer, animation, (dip_point){0, 64});
    dip_layer overlay = dip_layer_create(renderer, &(dip_layer_desc){.flags = DIP_LAYER_OVERLAY});
    ASSERT_OK(renderer, dip_sprite_set_layer(renderer, seen, overlay));
    paint_frames(renderer, 8 + _i / 3);
    dip_sprite_info expected = info_of(renderer, seen);
    dip_sprite_info info = info_of(renderer, unseen);
    ck_assert(info.playing && info.atlas_frame.index == expected.atlas_frame.index &&
              info.frame.width == expected.frame.width);

    /* From here only the wide frame is in view. */
    ASSERT_OK(renderer, dip_view_set_camera(renderer, dip_default_view(renderer),
                                            &(dip_camera){.position = {FAR, 0}}));
    if (_i % 3 == 0) {
        dip_hit hit;
        ASSERT_OK(renderer, dip_pick(renderer, (dip_point){4, 4}, NULL, &hit));
        ck_assert_int_eq(hit.found, expected.atlas_frame.index == 2);
    } else if (_i % 3 == 1) {
        ASSERT_OK(renderer, dip_sprite_stop(renderer, unseen));
        ASSERT_OK(renderer, dip_sprite_stop(renderer, seen));
    }
    for (int frame = 0; frame < 12; frame++) {
        Picture picture = rig_render(renderer);
        bool is_wide = info_of(renderer, seen).atlas_frame.index == 2;
        ck_assert_uint_eq(picture.pixels[0], is_wide ? colors[2] : OPAQUE(0, 0, 0));
        picture_free(&picture);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

static void draw_other_tag(dip_renderer *renderer, void *user)
{
    (void)user;
    dip_script_draw(renderer, &(dip_draw_desc){.tags = "other"});
}

START_TEST(what_cannot_be_seen_lets_an_on_demand_loop_sleep_until_it_can)
{
    dip_renderer *renderer = open_screen(true);
    dip_sprite sprite = add_playing(renderer, add_animation(renderer), (dip_point){0, 0});
    dip_node emitter =
        dip_emitter_create(renderer, &(dip_node_desc){.position = {64, 64}},
                           &(dip_emitter_desc){.rate = 50, .size = {4, 4}, .attached = true});
    dip_layer empty = dip_layer_create(renderer, NULL);
    dip_view cover = dip_view_create(
        renderer,
        &(dip_view_desc){.background = {0, 0, 0, 255}, .layers = &empty, .layer_count = 1});
    for (int round = 0; round < 2; round++) {
        bool hides = round == 0;
        float opacity = hides && _i == 0 ? 0 : 1;
        dip_vec2 scale = {hides && _i == 1 ? 0 : 1, 1};
        ASSERT_OK(renderer, dip_sprite_set_opacity(renderer, sprite, opacity));
        ASSERT_OK(renderer, dip_node_set_opacity(renderer, emitter, opacity));
        ASSERT_OK(renderer, dip_sprite_set_scale(renderer, sprite, scale));
        ASSERT_OK(renderer, dip_node_set_scale(renderer, emitter, scale));
        ASSERT_OK(renderer, dip_view_set_visible(renderer, cover, hides && _i == 2));
        dip_set_script(renderer, hides && _i == 3 ? draw_other_tag : NULL, NULL);
        paint_frames(renderer, 200);
        uint64_t pixels = 0;
        for (int frame = 0; frame < 10; frame++) {
            pixels += rig_repaint(renderer);
            ck_assert_int_eq(dip_idle_seconds(renderer) > 0.1, hides);
        }
        ck_assert_int_eq(pixels == 0, hides);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_frame_looks_only_at_the_animations_that_it_shows);
    tcase_add_loop_test(
        tests, an_unseen_sprite_has_the_right_frame_when_it_is_asked_picked_seen_or_stopped, 0, 27);
    tcase_add_loop_test(tests, what_cannot_be_seen_lets_an_on_demand_loop_sleep_until_it_can, 0, 4);
}
