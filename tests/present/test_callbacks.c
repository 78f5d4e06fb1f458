/* The renderer's callbacks: their order in a paint, what they may do and what is refused. */
#include "present/screen.h"

#include <diptych/sdl.h>

#include <string.h>

typedef struct Script {
    char calls[64]; /* 'r' for resized, 's' for step and 'f' for frame. */
    char acts_in;   /* The next callback of this kind runs `act`. */
    void (*act)(dip_renderer *renderer);
} Script;

static const char kinds[] = {'r', 's', 'f'};

static void note(dip_renderer *renderer, Script *script, char kind)
{
    size_t length = strlen(script->calls);
    ck_assert_uint_lt(length + 1, sizeof script->calls);
    script->calls[length] = kind;
    if (kind == script->acts_in) {
        script->acts_in = 0;
        script->act(renderer);
    }
}

static void on_resized(dip_renderer *renderer, dip_size logical, void *user)
{
    ASSERT_SIZE(dip_last_paint(renderer)->logical, logical.width, logical.height);
    note(renderer, user, 'r');
}

static void on_step(dip_renderer *renderer, double seconds, void *user)
{
    (void)seconds;
    note(renderer, user, 's');
}

static void on_frame(dip_renderer *renderer, void *user)
{
    note(renderer, user, 'f');
}

static dip_renderer_desc scripted(Script *script)
{
    return (dip_renderer_desc){.config = {.fps = 30, .window = {40, 30}},
                               .user = script,
                               .step = on_step,
                               .frame = on_frame,
                               .resized = on_resized};
}

static void open_scripted(Screen *screen, dip_backend backend, Script *script)
{
    screen_open(screen, backend, scripted(script), (dip_size){40, 30});
}

static void expect_calls(Screen *screen, Script *script, const char *expected)
{
    memset(script->calls, 0, sizeof script->calls);
    rig_paint(screen->renderer);
    ck_assert_str_eq(script->calls, expected);
}

START_TEST(a_paint_fixes_the_size_then_steps_then_renders)
{
    Script script = {0};
    Screen screen;
    open_scripted(&screen, THIS_BACKEND, &script);
    ck_assert_str_eq(script.calls, "");
    expect_calls(&screen, &script, "rssf");
    expect_calls(&screen, &script, "ss");
    expect_calls(&screen, &script, "ssf");
    screen_resize(&screen, 0, 0);
    expect_calls(&screen, &script, "ss");
    expect_calls(&screen, &script, "ss");
    ASSERT_OK(screen.renderer, dip_set_stopped(screen.renderer, true));
    screen_resize(&screen, 40, 30);
    expect_calls(&screen, &script, "");
    screen_close(&screen);
}
END_TEST

static void add_green_box(dip_renderer *renderer)
{
    add_box(renderer, (dip_rect){3, 4, 5, 6}, GREEN);
}

START_TEST(an_edit_from_any_callback_shows_in_the_same_paint)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Script script = {.acts_in = kinds[i], .act = add_green_box};
        Screen screen;
        open_scripted(&screen, THIS_BACKEND, &script);
        ck_assert_uint_eq(picture_count(screen_paint(&screen), GREEN), 30);
        screen_close(&screen);
    }
}
END_TEST

static void request_frame(dip_renderer *renderer)
{
    ASSERT_OK(renderer, dip_request_frame(renderer));
}

START_TEST(a_step_requests_a_frame_of_this_paint_and_a_frame_of_the_next)
{
    Script script = {.act = request_frame};
    Screen screen;
    open_scripted(&screen, THIS_BACKEND, &script);
    configure(screen.renderer, "fps", "1");
    expect_calls(&screen, &script, "rssf");
    script.acts_in = 's';
    expect_calls(&screen, &script, "ssf");
    expect_calls(&screen, &script, "ss");

    request_frame(screen.renderer);
    script.acts_in = 'f';
    expect_calls(&screen, &script, "ssf");
    expect_calls(&screen, &script, "ssf");
    expect_calls(&screen, &script, "ss");
    screen_close(&screen);
}
END_TEST

static void stop(dip_renderer *renderer)
{
    ASSERT_OK(renderer, dip_set_stopped(renderer, true));
}

START_TEST(a_step_that_stops_ends_the_paint_with_a_clear_destination)
{
    Script script = {.acts_in = 's', .act = stop};
    Screen screen;
    open_scripted(&screen, THIS_BACKEND, &script);
    add_green_box(screen.renderer);
    expect_calls(&screen, &script, "rs");
    ck_assert(screen_is_all(&screen, CLEAR));
    ck_assert_uint_eq(screen.stats->presents, 0);
    screen_close(&screen);
}
END_TEST

static void change_size_and_backend(dip_renderer *renderer)
{
    bool on_gpu = dip_last_paint(renderer)->backend == DIP_BACKEND_GPU;
    configure(renderer, "backend", on_gpu ? "bitmap" : "gpu");
    ASSERT_OK(renderer, dip_set_render_scale(renderer, 0.5));
}

START_TEST(a_size_and_a_backend_asked_for_in_a_callback_wait_for_the_next_paint)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Script script = {.acts_in = kinds[i], .act = change_size_and_backend};
        dip_renderer_desc desc = scripted(&script);
        desc.config.backend = THIS_BACKEND;
        dip_renderer *renderer = rig_create(desc);
        const dip_paint_info *paint = dip_last_paint(renderer);
        ASSERT_OK(renderer, dip_open_headless(renderer));
        rig_paint(renderer);
        ck_assert(paint->presented && paint->backend == THIS_BACKEND);
        ASSERT_SIZE(paint->logical, 40, 30);
        rig_paint(renderer);
        ck_assert(paint->rendered && paint->backend != THIS_BACKEND);
        ASSERT_SIZE(paint->logical, 20, 15);
        dip_renderer_destroy(renderer);
    }
}
END_TEST

#define ASSERT_NOT_ALLOWED(function, ...)                                                          \
    assert_refused(renderer, function(__VA_ARGS__), DIP_ERROR_STATE,                               \
                   #function ": not allowed from a callback")

static void try_what_is_not_allowed(dip_renderer *renderer)
{
    Pixel pixel = 0;
    dip_pixel_buffer buffer = {.pixels = &pixel, .size = {1, 1}};
    dip_gl_destination context = {.size = {1, 1}};
    ASSERT_NOT_ALLOWED(dip_paint, renderer, 1);
    ASSERT_NOT_ALLOWED(dip_renderer_destroy, renderer);
    ASSERT_NOT_ALLOWED(dip_close_host, renderer);
    ASSERT_NOT_ALLOWED(dip_open_headless, renderer);
    ASSERT_NOT_ALLOWED(dip_open_window, renderer, "");
    ASSERT_NOT_ALLOWED(dip_use_pixels, renderer, &buffer);
    ASSERT_NOT_ALLOWED(dip_gl_use_context, renderer, &context);
    ASSERT_NOT_ALLOWED(dip_sdl_use_window, renderer, NULL);
}

START_TEST(no_callback_may_paint_change_the_host_or_destroy_the_renderer)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Script script = {.acts_in = kinds[i], .act = try_what_is_not_allowed};
        Screen screen;
        open_scripted(&screen, THIS_BACKEND, &script);
        add_green_box(screen.renderer);
        expect_calls(&screen, &script, "rssf");
        ck_assert_uint_eq(picture_count(screen_look(&screen), GREEN), 30);
        ck_assert_uint_eq(screen.stats->paints, 1);
        screen_close(&screen);
    }
}
END_TEST

static void edit_and_read(dip_renderer *renderer)
{
    add_box(renderer, (dip_rect){20, 20, 2, 2}, RED);
    Picture picture = picture_of_destination(renderer);
    ck_assert_uint_eq(picture_count(&picture, GREEN), 30);
    ck_assert_uint_eq(picture_count(&picture, RED), 0);
    picture_free(&picture);
}

START_TEST(a_callback_reads_the_previous_picture_without_disturbing_the_next)
{
    Script script = {.act = edit_and_read};
    Screen screen;
    open_scripted(&screen, THIS_BACKEND, &script);
    add_green_box(screen.renderer);
    rig_paint(screen.renderer);
    script.acts_in = 'f';
    request_frame(screen.renderer);
    const Picture *shown = screen_paint(&screen);
    ck_assert_uint_eq(picture_count(shown, GREEN), 30);
    ck_assert_uint_eq(picture_count(shown, RED), 4);
    screen_close(&screen);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, a_paint_fixes_the_size_then_steps_then_renders);
    ADD_ON_BOTH_BACKENDS(tests, an_edit_from_any_callback_shows_in_the_same_paint);
    ADD_ON_BOTH_BACKENDS(tests, a_step_requests_a_frame_of_this_paint_and_a_frame_of_the_next);
    ADD_ON_BOTH_BACKENDS(tests, a_step_that_stops_ends_the_paint_with_a_clear_destination);
    if (TESTS_HAVE_GL)
        ADD_ON_BOTH_BACKENDS(tests,
                             a_size_and_a_backend_asked_for_in_a_callback_wait_for_the_next_paint);
    ADD_ON_BOTH_BACKENDS(tests, no_callback_may_paint_change_the_host_or_destroy_the_renderer);
    ADD_ON_BOTH_BACKENDS(tests, a_callback_reads_the_previous_picture_without_disturbing_the_next);
}
