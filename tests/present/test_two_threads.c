/* Renderers on threads of their own, and waking one from another thread. */
#include "present/props.h"
#include "support/fonts.h"

#include <pthread.h>
#include <stdio.h>

typedef struct Painter {
    int number;
    Picture picture;
} Painter;

/* This goes through every library that a renderer uses. */
static void *paint_a_scene(void *argument)
{
    Painter *painter = argument;
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 200, 100);
    dip_sprite noise = add_noise(renderer, (dip_size){60, 60});
    dip_text_style style = {0};
    if (TESTS_HAVE_OUTLINES && TESTS_HAVE_IMAGES)
        style.font = pixel_font(renderer,
                                &(dip_font_desc){.fallback = outline_font(renderer, "Sans", NULL)});
    for (int frame = 0; frame < 100; frame++) {
        move_sprite(renderer, noise, frame * (painter->number + 0.3), 20);
        ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
        ASSERT_OK(renderer, dip_canvas_shape(renderer, &(dip_shape){.box = {frame, 9, 50, 30},
                                                                    .radius = 9,
                                                                    .color = {9, 99, 200, 99}}));
        char text[32];
        snprintf(text, sizeof text, "LOT \xd7\x90 %d", frame + painter->number);
        if (style.font.id)
            ASSERT_OK(renderer, dip_canvas_text(renderer, (dip_point){9, 80}, text, &style));
        ck_assert_int_eq(dip_sprite_destroy(renderer, (dip_sprite){0}), DIP_ERROR_STALE_ID);
        rig_paint(renderer);
    }
    painter->picture = picture_of_destination(renderer);
    dip_renderer_destroy(renderer);
    return NULL;
}

START_TEST(two_renderers_at_once_draw_what_each_draws_alone)
{
    Painter together[] = {{.number = 0}, {.number = 1}};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, paint_a_scene, &together[i]), 0);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < 2; i++) {
        Painter alone = {.number = i};
        paint_a_scene(&alone);
        assert_pictures_match(&together[i].picture, &alone.picture, 0);
        picture_free(&together[i].picture);
        picture_free(&alone.picture);
    }
}
END_TEST

static void *request_a_frame(void *renderer)
{
    dip_request_frame(renderer);
    return NULL;
}

START_TEST(a_request_from_another_thread_ends_a_wait_whenever_it_comes)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 8, 8);
    configure(renderer, "on-demand", "on");
    for (int round = 0; round < 200; round++) {
        while (dip_idle_seconds(renderer) == 0)
            paint_at(renderer, dip_now(renderer));
        pthread_t thread;
        ck_assert_int_eq(pthread_create(&thread, NULL, request_a_frame, renderer), 0);
        while (dip_idle_seconds(renderer) > 0)
            ASSERT_OK(renderer, dip_wait(renderer));
        pthread_join(thread, NULL);
    }
    ck_assert_uint_eq(dip_get_stats(renderer)->scene_frames, 1);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, two_renderers_at_once_draw_what_each_draws_alone);
    tcase_add_test(tests, a_request_from_another_thread_ends_a_wait_whenever_it_comes);
}
