/* A frame that allocates nothing on the GPU makes no call that waits for it, and the frames that do
 * allocate still find what is wrong. */
#include "core/base/cache.h"
#include "core/base/memory.h"
#include "gpu/owner.h"
#include "support/fonts.h"
#include "support/rig.h"

#include <diptych/gl.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    VIDEO_SIDE = 32,
    SWAP_CHAIN = 3,
    WARM_FRAMES = 2 * SWAP_CHAIN
};

static const dip_size window = {OWNER_WINDOW_WIDTH, OWNER_WINDOW_HEIGHT};

typedef struct Show {
    Owner owner;
    dip_renderer *renderer;
    dip_gl_destination destination;
    dip_texture video, target, textures[2];
    int32_t frame;
} Show;

static void use_framebuffer(Show *show, GLuint framebuffer)
{
    show->destination.framebuffer = framebuffer;
    ASSERT_OK(show->renderer, dip_gl_use_context(show->renderer, &show->destination));
}

static void show_open(Show *show, dip_config config)
{
    *show = (Show){.destination = {.load = spy_load, .size = window}};
    owner_open(&show->owner);
    show->renderer = rig_create((dip_renderer_desc){.config = config});
    use_framebuffer(show, 0);
    show->textures[0] = rig_solid_texture(show->renderer, 1, 1, OPAQUE(200, 0, 0));
    show->textures[1] = rig_solid_texture(show->renderer, 1, 1, OPAQUE(0, 200, 0));
    rig_sprite(show->renderer, (dip_sprite_desc){.texture = show->textures[0]});
}

static void show_close(Show *show)
{
    dip_renderer_destroy(show->renderer);
    ck_assert_int_eq(spy()->live_objects, 0);
    owner_close(&show->owner);
}

/* Paints, and returns how many calls waited. */
static int32_t paint(Show *show)
{
    int32_t before = spy()->waits;
    rig_paint(show->renderer);
    ck_assert(dip_last_paint(show->renderer)->rendered);
    ck_assert(dip_last_paint(show->renderer)->presented);
    return spy()->waits - before;
}

static void draw_through_target(dip_renderer *renderer, void *user)
{
    const Show *show = user;
    dip_script_use_target(renderer, show->target);
    dip_script_default(renderer);
    dip_script_use_target(renderer, (dip_texture){0});
    dip_canvas_image(renderer, &(dip_stamp){.texture = show->target});
}

static void leave_an_error(const dip_raw_surface *surface, void *user)
{
    (void)surface;
    Owner *owner = user;
    owner->gl.Enable(GL_RGBA);
    owner->complaints--;
    owner->left_an_error = true;
}

static void add_everything(Show *show)
{
    dip_renderer *renderer = show->renderer;
    show->video = rig_solid_texture(renderer, VIDEO_SIDE, VIDEO_SIDE, 0);
    show->target = dip_target_create(renderer, (dip_size){0});
    rig_sprite(renderer, (dip_sprite_desc){.texture = show->video, .position = {9, 9}});
    rig_sprite(renderer,
               (dip_sprite_desc){.texture = show->video, .scale = &(dip_vec2){0.2F, 0.2F}});
    for (int i = 0; i < 20; i++)
        rig_sprite(renderer,
                   (dip_sprite_desc){.texture = show->textures[i % 2], .position = {i, 50}});
    ASSERT_OK(renderer, dip_set_script(renderer, draw_through_target, show));
    dip_hook_desc hook = {.raw = leave_an_error, .user = &show->owner};
    must_exist(renderer, dip_hook_create(renderer, &hook).id);
}

/* Streams a picture, fades the clear colour, and draws a shape and a text that differ from the last
 * frame's. */
static void change_everything(Show *show, dip_font font)
{
    dip_renderer *renderer = show->renderer;
    uint8_t step = (uint8_t)++show->frame;
    Pixel texels[VIDEO_SIDE * VIDEO_SIDE];
    for (size_t i = 0; i < COUNT_OF(texels); i++)
        texels[i] = OPAQUE(step, i % 256, 0);
    dip_image image = {.size = {VIDEO_SIDE, VIDEO_SIDE}, .pixels = texels};
    ASSERT_OK(renderer, dip_texture_update(renderer, show->video, 0, 0, &image));
    ASSERT_OK(renderer, dip_set_clear_color(renderer, (dip_color){0, 0, step, 255}));

    const dip_gradient_stop stops[] = {{0, {step, 0, 0, 255}}, {1, {0, 0, 255, 255}}};
    dip_shape shape = {.kind = DIP_SHAPE_ELLIPSE,
                       .box = {5, 5, 20 + step, 30},
                       .gradient = &(dip_gradient){.to = {90, 0}, .stops = stops, .stop_count = 2}};
    char text[32];
    snprintf(text, sizeof text, "Frame %d", step * step * step);
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_canvas_shape(renderer, &shape));
    if (font.id)
        ASSERT_OK(renderer, dip_canvas_text(renderer, (dip_point){4, 30}, text,
                                            &(dip_text_style){.font = font}));
}

/* The backbuffer is copied, stretched, shrunk and multisampled in turn. */
START_TEST(a_steady_frame_waits_for_nothing_in_the_window_or_in_the_callers_framebuffers)
{
    static const dip_config configs[] = {{.logical = {OWNER_WINDOW_WIDTH, OWNER_WINDOW_HEIGHT}},
                                         {.logical = {101, 63}, .filter = DIP_FILTER_LINEAR},
                                         {.logical = {333, 200}, .filter = DIP_FILTER_LINEAR},
                                         {.logical = {101, 63}, .msaa = 4}};
    Show show;
    show_open(&show, configs[_i]);
    add_everything(&show);
    dip_font font = TESTS_HAVE_OUTLINES ? outline_font(show.renderer, "Sans", NULL) : (dip_font){0};
    GLuint framebuffers[SWAP_CHAIN] = {0};
    for (int i = 1; i < SWAP_CHAIN; i++)
        framebuffers[i] = owner_framebuffer(&show.owner, window, GL_RGBA8, 0);
    for (int32_t frame = 0; frame < WARM_FRAMES + 12; frame++) {
        use_framebuffer(&show, framebuffers[frame % SWAP_CHAIN]);
        change_everything(&show, font);
        int64_t uploaded = spy()->texels_uploaded;
        int32_t waits = paint(&show);
        ck_assert_int_ge(spy()->texels_uploaded - uploaded, VIDEO_SIDE * VIDEO_SIDE);
        ck_assert_msg(frame < SWAP_CHAIN ? waits > 0 : frame < WARM_FRAMES || waits == 0,
                      "frame %d waited %d times", frame, waits);
        owner_assert_state_left(&show.owner, show.destination.framebuffer, window);
    }
    show_close(&show);
}
END_TEST

START_TEST(the_coverage_of_a_shape_is_uploaded_only_when_it_changes)
{
    Show show;
    show_open(&show, (dip_config){0});
    paint(&show);
    for (int frame = 0; frame < 6; frame++) {
        dip_shape shape = {DIP_SHAPE_ELLIPSE, .box = {frame < 3 ? 5 : 5.25, 5, 40, 30},
                           .color = {9, 9, 200, 255}};
        ASSERT_OK(show.renderer, dip_canvas_begin(show.renderer, (dip_layer){0}));
        ASSERT_OK(show.renderer, dip_canvas_shape(show.renderer, &shape));
        int64_t before = spy()->taps_uploaded; /* It counts all that is not colour. */
        paint(&show);
        /* A shape is baked in its second frame, which may put its levels in another order. */
        if (frame % 3 != 1)
            ck_assert_msg((spy()->taps_uploaded > before) == (frame % 3 == 0), "frame %d", frame);
    }
    show_close(&show);
}
END_TEST

START_TEST(an_error_that_the_program_left_fails_no_frame)
{
    Show show;
    show_open(&show, (dip_config){0});
    paint(&show);
    leave_an_error(NULL, &show.owner);
    ck_assert_int_eq(paint(&show), 0);
    ck_assert_uint_eq(show.owner.gl.GetError(), GL_INVALID_ENUM);

    leave_an_error(NULL, &show.owner);
    rig_sprite(show.renderer, (dip_sprite_desc){.texture = show.textures[1]});
    ck_assert_int_gt(paint(&show), 0);
    ck_assert_int_eq(paint(&show), 0);
    show_close(&show);
}
END_TEST

static void draw_dots(const Show *show, int32_t count)
{
    ASSERT_OK(show->renderer, dip_canvas_begin(show->renderer, (dip_layer){0}));
    for (int32_t i = 0; i < count; i++) {
        dip_stamp dot = {.texture = show->textures[0], .position = {i % 100, i / 100 % 100}};
        ASSERT_OK(show->renderer, dip_canvas_image(show->renderer, &dot));
    }
}

START_TEST(a_scene_that_keeps_growing_is_seldom_checked)
{
    Show show;
    show_open(&show, (dip_config){0});
    int32_t checked_frames = 0;
    for (int32_t frame = 0; frame < 40; frame++) {
        draw_dots(&show, 200 * frame);
        checked_frames += paint(&show) > 0;
    }
    ck_assert_int_ge(checked_frames, 2);
    ck_assert_int_le(checked_frames, 5);
    show_close(&show);
}
END_TEST

/* The second time, the buffer has had this size before, but long ago. */
START_TEST(a_buffer_that_finds_no_room_to_grow_fails_every_frame_until_it_does)
{
    Show show;
    show_open(&show, (dip_config){0});
    for (int round = 0; round < 2; round++) {
        draw_dots(&show, 0);
        for (int i = 0; i < 2 + round * CACHE_MEMORY_FRAMES; i++)
            paint(&show);
        spy()->memory_in_bytes = 100000;
        draw_dots(&show, 5000);
        for (int i = 0; i < 2; i++)
            assert_refused(show.renderer, dip_paint(show.renderer, 0), DIP_ERROR_MEMORY,
                           "upload the quads for a frame of 160x120: the GPU is out of memory");
        show.owner.complaints = 0; /* The driver objects to filling what it refused. */
        spy()->memory_in_bytes = 0;
        paint(&show);
        Pixel *pixels = owner_read(&show.owner, 0, window);
        ck_assert_uint_eq(pixels[49 * window.width + 99], OPAQUE(200, 0, 0));
        free(pixels);
    }
    show_close(&show);
}
END_TEST

START_TEST(a_texture_that_finds_no_room_after_steady_frames_is_named)
{
    Show show;
    show_open(&show, (dip_config){0});
    paint(&show);
    ck_assert_int_eq(paint(&show), 0);
    spy()->memory_in_pixels = 5000;
    rig_sprite(show.renderer,
               (dip_sprite_desc){.texture = rig_solid_texture(show.renderer, 90, 80, 0)});
    assert_refused(show.renderer, dip_paint(show.renderer, 0), DIP_ERROR_MEMORY,
                   "upload a texture of 90x80: the GPU is out of memory");
    show_close(&show);
}
END_TEST

START_TEST(a_steady_frame_notices_a_context_that_is_lost_or_is_not_current)
{
    Show show;
    show_open(&show, (dip_config){0});
    paint(&show);
    ck_assert_int_eq(paint(&show), 0);
    spy()->context_lost = _i == 0;
    owner_set_current(&show.owner, _i == 0);
    assert_refused(show.renderer, dip_paint(show.renderer, 0), DIP_ERROR_BACKEND,
                   "the context was lost, or is not current");
    spy()->context_lost = false;
    owner_set_current(&show.owner, true);
    show_close(&show);
}
END_TEST

START_TEST(a_framebuffer_is_checked_again_at_another_size_or_once_it_is_deleted)
{
    Show show;
    show_open(&show, (dip_config){.logical = {20, 120}});
    GLuint framebuffer = owner_framebuffer(&show.owner, window, GL_RGBA8, 0);
    use_framebuffer(&show, framebuffer);
    paint(&show);
    ck_assert_int_eq(paint(&show), 0);
    show.destination.size.width--; /* Only the bars change, so nothing is allocated. */
    use_framebuffer(&show, framebuffer);
    spy()->incomplete_framebuffers = true;
    assert_refused(show.renderer, dip_paint(show.renderer, 0), DIP_ERROR_BACKEND, "is incomplete");
    spy()->incomplete_framebuffers = false;
    paint(&show);
    ck_assert_int_eq(paint(&show), 0);

    if (!show.owner.es) { /* ES makes a new framebuffer of any name that is bound. */
        show.owner.gl.DeleteFramebuffers(1, &framebuffer);
        assert_refused(show.renderer, dip_paint(show.renderer, 0), DIP_ERROR_ARGUMENT,
                       "does not exist");
        show.owner.complaints = 0;
    }
    show_close(&show);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(
        tests, a_steady_frame_waits_for_nothing_in_the_window_or_in_the_callers_framebuffers, 0, 4);
    tcase_add_test(tests, the_coverage_of_a_shape_is_uploaded_only_when_it_changes);
    tcase_add_test(tests, an_error_that_the_program_left_fails_no_frame);
    tcase_add_test(tests, a_scene_that_keeps_growing_is_seldom_checked);
    tcase_add_test(tests, a_buffer_that_finds_no_room_to_grow_fails_every_frame_until_it_does);
    tcase_add_test(tests, a_texture_that_finds_no_room_after_steady_frames_is_named);
    tcase_add_loop_test(tests, a_steady_frame_notices_a_context_that_is_lost_or_is_not_current, 0,
                        2);
    tcase_add_test(tests, a_framebuffer_is_checked_again_at_another_size_or_once_it_is_deleted);
}
