/* A renderer that skips unchanged frames shows, after every edit, what one that skips none does.
 * So does one that sleeps whenever it may, while tweens play. */
#include "property/world.h"
#include "support/mosaic.h"

enum {
    SCENES = 6,
    SCENES_ON_GL = 2, /* What is skipped does not depend on the backend. */
    FRAMES = 120,
    PLAYS = 150,
    PLAY_FRAMES = 400,
    ACTORS = 4
};

static void start(World *world, dip_backend backend, uint64_t seed, bool on_demand)
{
    Style style = {.size = {160, 120},
                   .sprites = 12,
                   .shapes = 4,
                   .groups = seed % 2 ? 3 : 0,
                   .magnifies = true};
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){
        .config = {.backend = backend, .logical = style.size, .on_demand = on_demand}});
    world_build(world, renderer, seed, style);
}

START_TEST(skipping_never_leaves_a_stale_picture)
{
    uint64_t first = test_seed(7000);
    int32_t scenes = _i == DIP_BACKEND_GPU ? SCENES_ON_GL : rounds_of(SCENES);
    uint64_t skipped = 0;
    int32_t blank = 0;
    for (uint64_t seed = first; seed < first + (uint64_t)scenes; seed++) {
        World worlds[2];
        Random random = {~seed};
        start(&worlds[0], (dip_backend)_i, seed, true);
        start(&worlds[1], (dip_backend)_i, seed, false);
        for (int frame = 0; frame < FRAMES; frame++) {
            bool paused = !one_in(&random, 4);
            const char *name = NULL;
            Picture shown[2];
            for (int i = 0; i < 2; i++) {
                dip_renderer *renderer = worlds[i].renderer;
                name = world_edit(&worlds[i]);
                ASSERT_OK(renderer, dip_set_paused(renderer, paused));
                rig_paint(renderer);
                shown[i] = picture_of_destination(renderer);
            }
            ck_assert_msg(picture_difference(&shown[0], &shown[1]).pixels == 0,
                          "scene %llu, frame %d (%s)", (unsigned long long)seed, frame, name);
            blank += picture_is_blank(&shown[1]);
            picture_free(&shown[0]);
            picture_free(&shown[1]);
        }
        skipped += FRAMES - dip_get_stats(worlds[0].renderer)->scene_frames;
        dip_renderer_destroy(worlds[0].renderer);
        dip_renderer_destroy(worlds[1].renderer);
    }
    ck_assert_uint_gt(skipped, (uint64_t)scenes * FRAMES / 10);
    ck_assert_int_lt(blank, scenes * FRAMES / 2);
}
END_TEST

/* A small scene for tweens, much of which is out of sight. */
typedef struct Play {
    dip_renderer *renderer;
    Random random;
    dip_layer layers[2];
    dip_view views[2];
    dip_node group;
    dip_sprite actors[ACTORS];
    dip_tween last;
    int32_t done_count;
} Play;

static dip_point a_place(Random *random)
{
    double x = random_real(random, -60, 90);
    return (dip_point){x, random_real(random, -30, 50)};
}

static void open_play(Play *play, uint64_t seed, bool on_demand)
{
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){
        .config = {.backend = DIP_BACKEND_BITMAP, .logical = {32, 24}, .on_demand = on_demand}});
    *play = (Play){.renderer = renderer, .random = {seed}, .views = {dip_default_view(renderer)}};
    play->layers[0] = dip_default_layer(renderer);
    play->layers[1] = mosaic_layer(renderer, (dip_layer_desc){0});
    play->views[1] = mosaic_view(renderer, (dip_view_desc){.viewport = &(dip_rect){20, 12, 12, 12},
                                                           .hidden = seed % 2,
                                                           .layers = &play->layers[1],
                                                           .layer_count = 1});
    play->group = dip_group_create(renderer, &(dip_node_desc){.rotation_degrees = 30}, NULL);
    for (int i = 0; i < ACTORS; i++)
        play->actors[i] =
            mosaic_sprite(renderer, "RGBW|CMYW",
                          (dip_sprite_desc){.layer.id = i == 0 ? 0 : play->layers[i % 2].id,
                                            .parent.id = i == 0 ? play->group.id : 0,
                                            .position = a_place(&play->random),
                                            .scale = &(dip_vec2){5, 5}});
}

static void count_done(dip_renderer *renderer, dip_tween tween, void *user)
{
    (void)renderer, (void)tween;
    ((Play *)user)->done_count++;
}

static dip_tween_value a_value(Random *random, dip_tween_kind kind)
{
    dip_point place = a_place(random);
    double share = one_in(random, 3) ? random_int(random, 0, 1) : random_real(random, 0, 1);
    const dip_tween_value values[] = {
        [DIP_TWEEN_POSITION] = {.point = place},
        [DIP_TWEEN_SCALE] = {.point = {share * 20, place.y / 4}},
        [DIP_TWEEN_ROTATION] = {.number = share * 360},
        [DIP_TWEEN_OPACITY] = {.number = share},
        [DIP_TWEEN_TINT] = {.color = {255, 99, 200, (uint8_t)(share * 255)}},
        [DIP_TWEEN_ZOOM] = {.number = 0.4 + share},
        [DIP_TWEEN_SLIDE] = {.point = {share / 2, 0}},
        [DIP_TWEEN_SHAKE] = {.number = share * 5},
        [DIP_TWEEN_WIPE] = {.number = share},
        [DIP_TWEEN_IRIS] = {.number = share},
        [DIP_TWEEN_MAGNIFY] = {.number = 0.5 + share},
        [DIP_TWEEN_FADE] = {.number = share},
        [DIP_TWEEN_CROSSFADE] = {0}};
    return values[kind];
}

static void start_a_tween(Play *play, dip_sprite actor, int32_t which)
{
    Random *random = &play->random;
    dip_tween_desc desc = {.old_layer = play->layers[!which],
                           .old_view = play->views[!which],
                           .done = count_done,
                           .user = play};
    bool is_on_picture = one_in(random, 4);
    desc.kind =
        (dip_tween_kind)random_int(random, 0, is_on_picture ? DIP_TWEEN_CROSSFADE : DIP_TWEEN_TINT);
    is_on_picture &= desc.kind != DIP_TWEEN_SCALE && desc.kind != DIP_TWEEN_TINT;
    if (!is_on_picture && one_in(random, 8))
        desc.node = play->group;
    else if (!is_on_picture)
        desc.sprite = actor;
    else if (desc.kind == DIP_TWEEN_ROTATION || desc.kind == DIP_TWEEN_ZOOM ||
             (desc.kind != DIP_TWEEN_OPACITY && one_in(random, 2)))
        desc.view = play->views[which];
    else
        desc.layer = play->layers[which];
    const dip_tween_value from = a_value(random, desc.kind);
    desc.from = one_in(random, 3) ? &from : NULL;
    desc.to = a_value(random, desc.kind);
    desc.easing = (dip_easing)random_int(random, 0, DIP_EASE_IN_OUT_BOUNCE);
    desc.seconds = one_in(random, 8) ? 0 : random_real(random, 0.05, 0.7);
    desc.delay_seconds = one_in(random, 2) ? 0 : random_real(random, 0, 1);
    desc.repeats = random_int(random, 0, 2);
    desc.alternates = one_in(random, 2);
    desc.direction = (dip_vec2){(float)which, 1};
    play->last.id = must_exist(play->renderer, dip_tween_start(play->renderer, &desc).id);
}

static void edit_play(Play *play)
{
    dip_renderer *renderer = play->renderer;
    Random *random = &play->random;
    dip_sprite actor = play->actors[random_int(random, 0, ACTORS - 1)];
    int32_t which = random_int(random, 0, 1);
    int32_t choice = random_int(random, 0, 2);
    switch (random_int(random, 0, 19)) {
    case 0:
        ASSERT_OK(renderer, dip_tween_stop(renderer, play->last, (dip_tween_stop_at)choice));
        break;
    case 1:
        ASSERT_OK(renderer, dip_layer_set_time_scale(renderer, play->layers[which], choice));
        break;
    case 2:
        ASSERT_OK(renderer, dip_set_time_scale(renderer, 0.5 + choice / 2.0));
        break;
    case 3:
        ASSERT_OK(renderer, dip_sprite_set_layer(renderer, actor, play->layers[which]));
        break;
    case 4: /* There is no lag, since its path depends on where the frames fall. */
        ASSERT_OK(renderer, dip_view_follow(renderer, play->views[which],
                                            &(dip_follow){.sprite = actor,
                                                          .axes = (dip_follow_axes)choice,
                                                          .dead_zone = {9, 0}}));
        break;
    default:
        start_a_tween(play, actor, which);
    }
}

/* The frames are 1/64 s apart, so that a clock reads the same however many readings it has summed.
 */
START_TEST(sleeping_misses_no_frame_of_a_tween_and_no_callback)
{
    uint64_t first = test_seed(7100);
    int32_t slept = 0;
    int32_t blank = 0;
    for (uint64_t seed = first; seed < first + PLAYS; seed++) {
        Play plays[2];
        Random random = {~seed};
        open_play(&plays[0], seed, true);
        open_play(&plays[1], seed, false);
        double wakes = 0;
        for (int frame = 0; frame < PLAY_FRAMES; frame++) {
            double now = frame / 64.0;
            bool edits = one_in(&random, 16);
            Picture shown[2];
            for (int i = 0; i < 2; i++) {
                dip_renderer *renderer = plays[i].renderer;
                bool is_awake = i == 1 || now >= wakes;
                if (is_awake || edits)
                    ASSERT_OK(renderer, (is_awake ? dip_paint : dip_slept_until)(renderer, now));
                if (edits) {
                    edit_play(&plays[i]);
                    ASSERT_OK(renderer, dip_paint(renderer, now));
                }
                if (i == 0 && (is_awake || edits))
                    wakes = now + dip_idle_seconds(renderer);
                slept += !is_awake;
                shown[i] = picture_of_destination(renderer);
            }
            if (picture_difference(&shown[0], &shown[1]).pixels > 0 ||
                plays[0].done_count != plays[1].done_count)
                ck_abort_msg("play %llu, frame %d", (unsigned long long)seed, frame);
            blank += picture_is_blank(&shown[1]);
            picture_free(&shown[0]);
            picture_free(&shown[1]);
        }
        dip_renderer_destroy(plays[0].renderer);
        dip_renderer_destroy(plays[1].renderer);
    }
    ck_assert_int_gt(slept, PLAYS * PLAY_FRAMES / 5);
    ck_assert_int_lt(blank, PLAYS * PLAY_FRAMES * 2 / 3);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, sleeping_misses_no_frame_of_a_tween_and_no_callback);
    ADD_ON_BOTH_BACKENDS(tests, skipping_never_leaves_a_stale_picture);
}
