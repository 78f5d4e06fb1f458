/* What animates where no view shows it lets the program sleep, and is right when it is next shown.
 */
#include "core/components/node/node.h"
#include "present/props.h"
#include "support/random.h"

#include <math.h>

typedef enum Animated {
    ANIMATED_EMITTER,
    ANIMATED_ATTACHED_EMITTER,
    ANIMATED_SPRITE,
    ANIMATED_TILE,
    ANIMATED_KINDS
} Animated;

typedef enum Hiding {
    HIDE_MEMBER,
    FADE_MEMBER,
    HIDE_LAYER,
    FADE_LAYER,
    HIDE_VIEW,
    LOOK_AWAY,
    HIDINGS
} Hiding;

typedef struct Diorama {
    dip_renderer *renderer;
    dip_node node;
    dip_sprite sprite;
} Diorama;

static const dip_emitter_desc fountain = {.rate = 90,
                                          .life_seconds = {0.3F, 1},
                                          .speed = {10, 60},
                                          .direction_degrees = {-130, -50},
                                          .size = {1, 3},
                                          .gravity = {0, 60}};

/* Frame 0 is one texel and frame 1 is eight. They take turns, as an animation and as tile 1. */
static dip_atlas add_blinking_atlas(dip_renderer *renderer)
{
    const Pixel texels[] = {RED, GREEN, GREEN, GREEN, GREEN, GREEN, GREEN, GREEN, GREEN};
    dip_texture texture = rig_texture(renderer, 9, 1, texels);
    const dip_animation_step steps[] = {{0, 0.5}, {1, 0.25}};
    const dip_frame_desc frames[] = {
        {.texture = texture, .rect = {0, 0, 1, 1}, .tile_animation = &(int32_t){0}},
        {.texture = texture, .rect = {1, 0, 8, 1}}};
    dip_atlas_desc desc = {
        .frames = frames,
        .frame_count = 2,
        .animations = &(dip_animation_desc){.name = "blink", .steps = steps, .step_count = 2},
        .animation_count = 1};
    return (dip_atlas){must_exist(renderer, dip_atlas_create(renderer, &desc).id)};
}

static Diorama open_diorama(dip_backend backend, Animated animated, dip_renderer_desc desc)
{
    desc.config = (dip_config){.backend = backend, .logical = {64, 64}, .on_demand = true};
    dip_renderer *renderer = rig_open_with(desc);
    Diorama diorama = {.renderer = renderer};
    dip_node_desc node = {.position = {32, 40}};
    dip_atlas atlas = add_blinking_atlas(renderer);
    if (animated == ANIMATED_SPRITE) {
        diorama.sprite = rig_sprite(renderer, (dip_sprite_desc){.atlas_frame = {atlas, 0}});
        ASSERT_OK(renderer,
                  dip_sprite_play(renderer, diorama.sprite, (dip_animation){atlas, 0}, NULL));
    } else if (animated == ANIMATED_TILE) {
        diorama.node = dip_tilemap_create(renderer, &node,
                                          &(dip_tilemap_desc){.atlas = atlas, .grid.cell = {8, 8}});
        ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, diorama.node, (dip_cell){0, 0}, 1));
    } else {
        dip_emitter_desc emitter = fountain;
        emitter.attached = animated == ANIMATED_ATTACHED_EMITTER;
        diorama.node.id = must_exist(renderer, dip_emitter_create(renderer, &node, &emitter).id);
    }
    return diorama;
}

static void look_at(dip_renderer *renderer, dip_point corner)
{
    ASSERT_OK(renderer, dip_view_set_camera(renderer, dip_default_view(renderer),
                                            &(dip_camera){.position = corner}));
}

static void hide(const Diorama *diorama, Hiding hiding, bool hidden)
{
    dip_renderer *renderer = diorama->renderer;
    dip_layer layer = dip_default_layer(renderer);
    float opacity = hidden ? 0 : 1;
    if (hiding == HIDE_MEMBER)
        ASSERT_OK(renderer, diorama->node.id
                                ? dip_node_set_visible(renderer, diorama->node, !hidden)
                                : dip_sprite_set_visible(renderer, diorama->sprite, !hidden));
    if (hiding == FADE_MEMBER)
        ASSERT_OK(renderer, diorama->node.id
                                ? dip_node_set_opacity(renderer, diorama->node, opacity)
                                : dip_sprite_set_opacity(renderer, diorama->sprite, opacity));
    if (hiding == HIDE_LAYER)
        ASSERT_OK(renderer, dip_layer_set_visible(renderer, layer, !hidden));
    if (hiding == FADE_LAYER)
        ASSERT_OK(renderer, dip_layer_set_opacity(renderer, layer, opacity));
    if (hiding == HIDE_VIEW)
        ASSERT_OK(renderer, dip_view_set_visible(renderer, dip_default_view(renderer), !hidden));
    if (hiding == LOOK_AWAY)
        look_at(renderer, (dip_point){hidden ? 200 : 0, 0});
}

/* Returns how many pixels are not the clear colour. */
static size_t assert_same_picture(const Diorama *first, const Diorama *second)
{
    Picture pictures[] = {picture_of_backbuffer(first->renderer),
                          picture_of_backbuffer(second->renderer)};
    ck_assert_uint_eq(picture_difference(&pictures[0], &pictures[1]).pixels, 0);
    size_t drawn = (size_t)64 * 64 - picture_count(&pictures[0], OPAQUE(0, 0, 0));
    picture_free(&pictures[0]);
    picture_free(&pictures[1]);
    return drawn;
}

START_TEST(what_is_unseen_lets_the_program_sleep_and_comes_back_as_if_it_had_run)
{
    for (int i = 0; i < ANIMATED_KINDS * HIDINGS; i++) {
        Animated animated = (Animated)(i % ANIMATED_KINDS);
        Diorama seen = open_diorama(THIS_BACKEND, animated, (dip_renderer_desc){0});
        Diorama unseen = open_diorama(THIS_BACKEND, animated, (dip_renderer_desc){0});
        Hiding hiding = (Hiding)(i / ANIMATED_KINDS);
        paint_at(unseen.renderer, 0.9);
        hide(&unseen, hiding, true);
        paint_at(unseen.renderer, 1);
        paint_at(unseen.renderer, 1.1);
        ck_assert_msg(isinf(dip_idle_seconds(unseen.renderer)), "case %d is awake", i);

        for (int frame = 1; frame <= 17; frame++)
            paint_at(seen.renderer, frame / 8.0);
        ASSERT_OK(unseen.renderer, dip_slept_until(unseen.renderer, 17 / 8.0));
        hide(&unseen, hiding, false);
        paint_at(unseen.renderer, 17 / 8.0);
        ck_assert_uint_ge(assert_same_picture(&seen, &unseen), animated == ANIMATED_TILE ? 1 : 8);
        paint_at(unseen.renderer, 17 / 8.0);
        ck_assert_double_lt(dip_idle_seconds(unseen.renderer), 0.13);
        dip_renderer_destroy(seen.renderer);
        dip_renderer_destroy(unseen.renderer);
    }
}
END_TEST

static dip_range random_range(Random *random, float lowest, float highest)
{
    float from = (float)random_real(random, lowest, highest);
    return (dip_range){from, (float)random_real(random, lowest, highest)};
}

/* Most values of `edit` change nothing. */
static void edit_emitter(const Diorama *diorama, int edit, dip_point point, dip_emitter_desc desc)
{
    dip_renderer *renderer = diorama->renderer;
    dip_node node = diorama->node;
    if (edit == 0)
        ASSERT_OK(renderer, dip_emitter_set(renderer, node, &desc));
    if (edit == 1)
        ASSERT_OK(renderer, dip_emitter_burst(renderer, node, 5));
    if (edit == 2)
        ASSERT_OK(renderer, dip_emitter_set_rate(renderer, node, 0));
    if (edit == 3)
        ASSERT_OK(renderer, dip_node_set_rotation(renderer, node, (float)point.x));
    if (edit == 4)
        ASSERT_OK(renderer,
                  dip_node_set_scale(renderer, node,
                                     (dip_vec2){(float)point.x / 90, (float)point.y / 90}));
    if (edit == 5)
        ASSERT_OK(renderer, dip_node_set_position(renderer, node, point));
    if (edit == 6 || edit == 7)
        look_at(renderer, (dip_point){point.x / 2, point.y / 2});
}

/* A second view keeps one renderer's emitter awake, and an overlay covers its only pixel. */
START_TEST(an_emitter_that_sleeps_looks_like_one_that_never_does)
{
    Diorama twins[2];
    for (int i = 0; i < 2; i++) {
        twins[i] = open_diorama(DIP_BACKEND_BITMAP, ANIMATED_EMITTER, (dip_renderer_desc){0});
        dip_renderer *renderer = twins[i].renderer;
        dip_view_desc wide = {.viewport = &(dip_rect){0, 0, 1, 1},
                              .camera = {.zoom = 1e-3, .anchor = {0.5F, 0.5F}},
                              .order = -1,
                              .hidden = i == 0};
        must_exist(renderer, dip_view_create(renderer, &wide).id);
        dip_layer_desc overlay = {.flags = DIP_LAYER_OVERLAY};
        ASSERT_OK(renderer, dip_canvas_begin(renderer, dip_layer_create(renderer, &overlay)));
        ASSERT_OK(renderer,
                  dip_canvas_rect(renderer, (dip_box){0, 0, 1, 1}, (dip_color){0, 0, 0, 255}));
    }
    Random random = {test_seed(12)};
    size_t drawn = 0;
    int sleeping_frames = 0;
    for (int frame = 1; frame <= 3000; frame++) {
        int edit = random_int(&random, 0, 39);
        dip_range place = random_range(&random, -150, 150);
        dip_emitter_desc desc = fountain;
        desc.attached = one_in(&random, 3);
        desc.speed = random_range(&random, -40, 90);
        desc.direction_degrees = random_range(&random, -200, 200);
        desc.size = random_range(&random, 1, 20);
        desc.spawn_size = (dip_vec2){place.to / 4, place.from / 4};
        desc.gravity = (dip_vec2){place.from, place.to};
        dip_emitter_info infos[2];
        for (int i = 0; i < 2; i++) {
            edit_emitter(&twins[i], edit, (dip_point){place.from, place.to}, desc);
            paint_at(twins[i].renderer, frame / 16.0);
            ASSERT_OK(twins[i].renderer,
                      dip_emitter_get(twins[i].renderer, twins[i].node, &infos[i]));
        }
        drawn += assert_same_picture(&twins[0], &twins[1]);
        ck_assert_int_eq(infos[0].count, infos[1].count);
        ck_assert(infos[1].count == 0 || twins[1].renderer->nodes->emitters);
        sleeping_frames += infos[0].count > 0 && !twins[0].renderer->nodes->emitters;
    }
    ck_assert_uint_gt(drawn, 10000);
    ck_assert_int_gt(sleeping_frames, 300);
    for (int i = 0; i < 2; i++)
        dip_renderer_destroy(twins[i].renderer);
}
END_TEST

START_TEST(a_sprite_whose_next_frame_reaches_into_view_or_whose_animation_ends_wakes_the_program)
{
    Diorama diorama = open_diorama(DIP_BACKEND_BITMAP, ANIMATED_SPRITE, (dip_renderer_desc){0});
    dip_renderer *renderer = diorama.renderer;
    dip_sprite_info info;
    ASSERT_OK(renderer, dip_sprite_get(renderer, diorama.sprite, &info));
    look_at(renderer, (dip_point){_i ? 200 : 5, 0});
    if (_i)
        ASSERT_OK(renderer, dip_sprite_play(renderer, diorama.sprite,
                                            (dip_animation){info.atlas_frame.atlas, 0},
                                            &(dip_playback){.mode = DIP_PLAY_ONCE}));
    paint_at(renderer, 0);
    paint_at(renderer, 0.1);
    ck_assert_double_eq_tol(dip_idle_seconds(renderer), 0.4, 1e-5);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(animated_tiles_out_of_view_on_a_map_that_is_in_view_let_the_program_sleep)
{
    Diorama diorama = open_diorama(DIP_BACKEND_BITMAP, ANIMATED_TILE, (dip_renderer_desc){0});
    dip_renderer *renderer = diorama.renderer;
    ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, diorama.node, (dip_cell){25, 0}, 2));
    hide(&diorama, LOOK_AWAY, true);
    paint_at(renderer, 0);
    paint_at(renderer, 0.1);
    ck_assert(isinf(dip_idle_seconds(renderer)));
    dip_renderer_destroy(renderer);
}
END_TEST

static void set_same_color(dip_renderer *renderer, void *user)
{
    (void)user;
    ASSERT_OK(renderer, dip_set_clear_color(renderer, (dip_color){0, 0, 0, 255}));
}

START_TEST(an_unseen_animation_is_no_change_of_a_program_that_keeps_making_edits)
{
    Diorama diorama = open_diorama(DIP_BACKEND_BITMAP, (Animated)_i,
                                   (dip_renderer_desc){.frame = set_same_color});
    hide(&diorama, LOOK_AWAY, true);
    for (int frame = 0; frame < 300; frame++) {
        paint_at(diorama.renderer, frame / 60.0);
        ck_assert(frame < 190 || dip_idle_seconds(diorama.renderer) > 0.9);
    }
    dip_renderer_destroy(diorama.renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests,
                         what_is_unseen_lets_the_program_sleep_and_comes_back_as_if_it_had_run);
    tcase_add_test(tests, an_emitter_that_sleeps_looks_like_one_that_never_does);
    tcase_add_loop_test(
        tests,
        a_sprite_whose_next_frame_reaches_into_view_or_whose_animation_ends_wakes_the_program, 0,
        2);
    tcase_add_test(tests,
                   animated_tiles_out_of_view_on_a_map_that_is_in_view_let_the_program_sleep);
    tcase_add_loop_test(tests,
                        an_unseen_animation_is_no_change_of_a_program_that_keeps_making_edits, 0,
                        ANIMATED_KINDS);
}
