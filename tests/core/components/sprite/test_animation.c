/* Animations: which frame shows when. */
#include "support/mosaic.h"

#include <string.h>

/* Red, green and blue, for one, two and one tenth of a second. */
static dip_animation add_animation(dip_renderer *renderer, dip_animation_desc desc)
{
    static const dip_animation_step steps[] = {{0, 0.1}, {1, 0.2}, {2, 0.1}};
    desc.name = "blink";
    desc.steps = steps;
    desc.step_count = 3;
    dip_atlas_desc atlas = {.grid = {.texture = mosaic_texture(renderer, "RGB"), .size = {1, 1}},
                            .animations = &desc,
                            .animation_count = 1};
    return dip_atlas_find_animation(renderer, dip_atlas_create(renderer, &atlas), "blink");
}

typedef struct Case {
    dip_animation_desc desc;
    dip_playback playback;
    const char *frames; /* The frame at each tenth of a second. */
} Case;

static const Case cases[] = {
    {.frames = "RGGBRGGBRG"},
    {.desc.mode = DIP_PLAY_ONCE, .frames = "RGGBBBBBBB"},
    {.desc.reversed = true, .frames = "BGGRBGGRBG"},
    {.desc.passes = 2, .frames = "RGGBRGGBBB"},
    {.desc.mode = DIP_PLAY_PING_PONG, .frames = "RGGBGGRGGBGGR"},
    {.desc = {.mode = DIP_PLAY_PING_PONG, .reversed = true}, .frames = "BGGRGGBGGR"},
    {.desc = {.mode = DIP_PLAY_PING_PONG, .passes = 2}, .frames = "RGGBGGRRRR"},
    {.desc = {.mode = DIP_PLAY_PING_PONG, .passes = 3}, .frames = "RGGBGGRGGBBBB"},
    {.desc = {.reversed = true, .passes = 1},
     .playback = {.mode = DIP_PLAY_LOOP, .reversed = true},
     .frames = "RGGBRGGB"},
    {.playback = {.mode = DIP_PLAY_ONCE, .reversed = true}, .frames = "BGGRRR"},
    {.playback.speed = 0.5, .frames = "RRGGGGBBRR"},
    {.playback.start_seconds = 0.3, .frames = "BRGGB"},
};

START_TEST(each_way_of_playing_shows_its_frames_in_turn)
{
    const Case *test = &cases[_i];
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_animation animation = add_animation(renderer, test->desc);
    dip_sprite sprite = mosaic_sprite(renderer, "W", (dip_sprite_desc){0});
    ASSERT_OK(renderer, dip_paint(renderer, 1000.3));
    ASSERT_OK(renderer, dip_sprite_play(renderer, sprite, animation, &test->playback));
    for (size_t i = 0; i < 2 * strlen(test->frames); i++) {
        /* The first and the last moment of each tenth. */
        size_t tenth = i / 2;
        double seconds = 0.1 * (double)tenth + (i % 2 ? 0.09999 : 0);
        ASSERT_OK(renderer, dip_paint(renderer, 1000.3 + seconds));
        Picture picture = picture_of_backbuffer(renderer);
        ck_assert_msg(picture.pixels[0] == mosaic_pixel(test->frames[tenth]), "%s at %g",
                      test->frames, seconds);
        picture_free(&picture);
        ck_assert_int_eq(
            "RGB"[dip_animation_frame(renderer, animation, &test->playback, seconds).index],
            test -> frames[tenth]);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

static dip_sprite_info sprite_at(dip_renderer *renderer, dip_sprite sprite, double seconds)
{
    dip_sprite_info info;
    ASSERT_OK(renderer, dip_paint(renderer, seconds));
    ASSERT_OK(renderer, dip_sprite_get(renderer, sprite, &info));
    return info;
}

START_TEST(playing_again_goes_on_and_a_pause_or_a_stop_holds_the_frame)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_animation animation = add_animation(renderer, (dip_animation_desc){0});
    dip_sprite sprite = mosaic_sprite(renderer, "W", (dip_sprite_desc){0});
    ASSERT_OK(renderer, dip_sprite_play(renderer, sprite, animation, NULL));
    ck_assert_int_eq(sprite_at(renderer, sprite, 0.15).atlas_frame.index, 1);
    ASSERT_OK(renderer, dip_sprite_play(renderer, sprite, animation, NULL));
    ck_assert_int_eq(sprite_at(renderer, sprite, 0.35).atlas_frame.index, 2);

    ASSERT_OK(renderer, dip_set_paused(renderer, true));
    ck_assert_int_eq(sprite_at(renderer, sprite, 0.45).atlas_frame.index, 2);
    ASSERT_OK(renderer, dip_set_paused(renderer, false));
    /* A stall drops steps, but no time from an animation. */
    ck_assert_int_eq(sprite_at(renderer, sprite, 400.25).atlas_frame.index, 1);

    ASSERT_OK(renderer, dip_sprite_stop(renderer, sprite));
    dip_sprite_info stopped = sprite_at(renderer, sprite, 400.45);
    ck_assert(stopped.atlas_frame.index == 1 && !stopped.playing);
    ASSERT_OK(renderer,
              dip_sprite_play(renderer, sprite, animation, &(dip_playback){.mode = DIP_PLAY_ONCE}));
    ck_assert(sprite_at(renderer, sprite, 400.8).playing);
    ck_assert(!sprite_at(renderer, sprite, 400.9).playing);
    assert_refused(renderer,
                   dip_sprite_play(renderer, sprite, animation, &(dip_playback){.speed = -1}),
                   DIP_ERROR_ARGUMENT, "speed");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(only_a_step_repaints_and_destroying_one_player_disturbs_no_other)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 128, 32);
    dip_animation animation = add_animation(renderer, (dip_animation_desc){0});
    dip_sprite sprites[3];
    for (int i = 0; i < 3; i++) {
        sprites[i] = mosaic_sprite(renderer, "W", (dip_sprite_desc){.position = {40 * i, 9}});
        ASSERT_OK(renderer, dip_sprite_play(renderer, sprites[i], animation, NULL));
    }
    ASSERT_OK(renderer, dip_sprite_destroy(renderer, sprites[0]));
    ASSERT_OK(renderer, dip_atlas_destroy(renderer, animation.atlas));
    rig_paint(renderer);
    for (int paint = 2; paint < 18; paint++)
        ck_assert_uint_eq(rig_repaint(renderer), paint == 6 ? 2 * 32 * 32 : 0);
    assert_blended(renderer, 80, 9, mosaic_pixel('B'), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(an_atlas_describes_its_frames_and_animations)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_animation animation =
        add_animation(renderer, (dip_animation_desc){.reversed = true, .passes = 2});
    dip_atlas_info atlas;
    ASSERT_OK(renderer, dip_atlas_get(renderer, animation.atlas, &atlas));
    ck_assert(atlas.frame_count == 3 && atlas.animation_count == 1);

    dip_frame_info frame;
    dip_atlas_frame last = {animation.atlas, 2};
    ASSERT_OK(renderer, dip_atlas_get_frame(renderer, last, &frame));
    ck_assert_str_eq(frame.name, "");
    ck_assert(frame.size.width == 1 && frame.size.height == 1);

    dip_animation_info info;
    ASSERT_OK(renderer, dip_animation_get(renderer, animation, &info));
    ck_assert_str_eq(info.name, "blink");
    ck_assert(info.mode == DIP_PLAY_LOOP && info.reversed && info.passes == 2);
    ck_assert(info.step_count == 3 && info.steps[1].frame == 1);
    ck_assert_double_eq(info.seconds, 0.4);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(naming_an_animation_on_every_step_neither_restarts_nor_freezes_it)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_animation animation = add_animation(renderer, (dip_animation_desc){.mode = DIP_PLAY_ONCE});
    dip_sprite sprite = mosaic_sprite(renderer, "W", (dip_sprite_desc){0});
    /* Each tenth of a second plays for a tenth of its speed. */
    const double speeds[] = {0.5, 0.4, 0.2, 1.8, 0.2, 1, 3, 1};
    char frames[9] = "";
    for (int i = 0; i < 8; i++) {
        dip_playback playback = {.speed = speeds[i]};
        ASSERT_OK(renderer, dip_sprite_play(renderer, sprite, animation, &playback));
        dip_sprite_info info = sprite_at(renderer, sprite, 0.1 * (i + 1));
        frames[i] = (info.playing ? "RGB" : "rgb")[info.atlas_frame.index];
    }
    ck_assert_str_eq(frames, "RRGGBbbb");
    ASSERT_OK(renderer,
              dip_sprite_play(renderer, sprite, animation, &(dip_playback){.restart = true}));
    ck_assert_int_eq(sprite_at(renderer, sprite, 0.85).atlas_frame.index, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_atlas_describes_its_frames_and_animations);
    tcase_add_loop_test(tests, each_way_of_playing_shows_its_frames_in_turn, 0,
                        sizeof cases / sizeof *cases);
    tcase_add_test(tests, playing_again_goes_on_and_a_pause_or_a_stop_holds_the_frame);
    tcase_add_test(tests, only_a_step_repaints_and_destroying_one_player_disturbs_no_other);
    tcase_add_test(tests, naming_an_animation_on_every_step_neither_restarts_nor_freezes_it);
}
