/* The library's window on a real X server, worked with xdotool and judged by what is on the
 * screen. */
#include "core/base/memory.h"
#include "present/hosts/sdl/x_screen.h"

#include <diptych/sdl.h>

#include <SDL.h>

static const dip_size first_size = {STAGE_WIDTH, STAGE_HEIGHT};
/* The picture doubles, between margins of 40. */
static const dip_size wide_size = {400, 240};

static Window show(Stage *stage, dip_backend backend)
{
    stage_create(stage, backend);
    assert_ok(dip_open_window(stage->renderer, "first title"));
    x_await_picture(stage, first_size);
    ck_assert_int_eq(dip_last_paint(stage->renderer)->backend, backend);
    return x_window(stage->renderer);
}

static Window show_wide(Stage *stage, dip_backend backend)
{
    Window window = show(stage, backend);
    desktop_run("xdotool windowmove %lu 30 50 windowsize %lu 400 240", window, window);
    x_await_picture(stage, wide_size);
    return window;
}

static void assert_title(Stage *stage, const char *expected)
{
    Atom type = None;
    int format = 0;
    unsigned long count = 0;
    unsigned long left = 0;
    unsigned char *title = NULL;
    XGetWindowProperty(x_display(), x_window(stage->renderer),
                       XInternAtom(x_display(), "_NET_WM_NAME", False), 0, 64, False,
                       AnyPropertyType, &type, &format, &count, &left, &title);
    ck_assert_pstr_eq((char *)title, expected);
    XFree(title);
}

START_TEST(a_window_stays_hidden_until_it_has_a_picture)
{
    Stage stage;
    stage_create(&stage, THIS_BACKEND);
    assert_ok(dip_open_window(stage.renderer, NULL));
    ck_assert_int_eq(x_attributes(x_window(stage.renderer)).map_state, IsUnmapped);
    stage_turn(&stage);
    ck_assert_int_eq(x_attributes(x_window(stage.renderer)).map_state, IsViewable);
    stage_destroy(&stage);
}
END_TEST

START_TEST(resizing_adds_margins_and_keeps_the_logical_size)
{
    Stage stage;
    Window window = show(&stage, THIS_BACKEND);
    desktop_run("xdotool windowsize %lu 400 240", window);
    dip_event resize = stage_await(&stage, DIP_EVENT_RESIZE);
    ck_assert_int_eq(resize.size.width, 400);
    ck_assert_int_eq(resize.size.height, 240);
    x_await_picture(&stage, wide_size);

    desktop_run("xdotool windowsize %lu 160 200", window);
    x_await_picture(&stage, (dip_size){160, 200});
    const dip_paint_info *paint = dip_last_paint(stage.renderer);
    ck_assert_int_eq(paint->logical.width, STAGE_WIDTH);
    ck_assert_int_eq(paint->logical.height, STAGE_HEIGHT);
    stage_destroy(&stage);
}
END_TEST

START_TEST(a_window_smaller_than_the_picture_shows_its_average)
{
    Stage stage;
    show(&stage, THIS_BACKEND);
    stage_shrink(&stage, first_size);
    x_await_picture(&stage, first_size);
    stage_move_sprite(&stage, (dip_point){301, 222});
    x_await_picture(&stage, first_size);
    stage_destroy(&stage);
}
END_TEST

START_TEST(a_window_is_read_back_as_opaque_as_it_looks)
{
    Stage stage;
    show_wide(&stage, THIS_BACKEND);
    assert_ok(dip_set_clear_color(stage.renderer, (dip_color){255, 0, 85, 153}));
    stage_turn(&stage);
    Picture read = picture_of_destination(stage.renderer);
    ck_assert_uint_eq(read.pixels[0], pixel_pack(153, 0, 51, 255));
    picture_free(&read);
    stage_destroy(&stage);
}
END_TEST

START_TEST(clicks_map_through_the_margins)
{
    Stage stage;
    Window window = show_wide(&stage, THIS_BACKEND);
    desktop_run("xdotool mousemove --window %lu 140 30 click 1", window);
    dip_event down = stage_await(&stage, DIP_EVENT_POINTER_DOWN);
    ck_assert(down.inside && !down.touch && down.button == DIP_BUTTON_LEFT);
    ck_assert(down.window_position.x == 140 && down.window_position.y == 30);
    ck_assert(down.position.x == 50 && down.position.y == 15);
    ck_assert_uint_eq(dip_sdl_event(&down)->type, SDL_MOUSEBUTTONDOWN);
    ck_assert_uint_eq(stage_await(&stage, DIP_EVENT_POINTER_UP).button, DIP_BUTTON_LEFT);

    desktop_run("xdotool mousemove --window %lu 10 100 mousedown 3", window);
    down = stage_await(&stage, DIP_EVENT_POINTER_DOWN);
    ck_assert(!down.inside && down.button == DIP_BUTTON_RIGHT);
    ck_assert(down.position.x == -15 && down.position.y == 50);

    desktop_run("xdotool mousemove --window %lu 359 239", window);
    dip_event drag = stage_await(&stage, DIP_EVENT_POINTER_MOVE);
    ck_assert(drag.inside && drag.buttons == DIP_BUTTON_RIGHT);
    ck_assert(drag.position.x == 159.5 && drag.position.y == 119.5);
    stage_destroy(&stage);
}
END_TEST

static void await_focus(Stage *stage, bool focused)
{
    while (stage_await(stage, DIP_EVENT_FOCUS).focused != focused)
        continue;
}

/* Checks the next press or release, whichever it is. */
static void expect_button(Stage *stage, dip_event_type type, uint32_t button)
{
    dip_event event = {0};
    for (double deadline = 0; !event.button; keep_waiting(&deadline, "a button")) {
        while (dip_poll_event(stage->renderer, &event) && !event.button)
            continue;
    }
    ck_assert_int_eq(event.type, type);
    ck_assert_uint_eq(event.button, button);
}

static void give_focus(Stage *stage)
{
    desktop_run("xdotool windowfocus --sync %lu", x_window(stage->renderer));
    for (double deadline = 0; SDL_GetKeyboardFocus() != dip_sdl_window(stage->renderer);
         keep_waiting(&deadline, "the focus"))
        stage_turn(stage);
    stage_turn(stage);
}

/* The real release comes outside the window, where SDL cannot see it, or else inside. */
START_TEST(losing_the_focus_releases_a_button_once_and_the_next_press_arrives)
{
    static const uint32_t buttons[][2] = {
        {1, DIP_BUTTON_LEFT}, {3, DIP_BUTTON_RIGHT}, {9, DIP_BUTTON_FORWARD}, {1, DIP_BUTTON_LEFT}};
    Stage stage;
    Window window = show_wide(&stage, DIP_BACKEND_BITMAP);
    give_focus(&stage);
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        uint32_t x_button = buttons[i][0];
        desktop_run("xdotool mousemove --window %lu 60 40 mousedown %u", window, x_button);
        expect_button(&stage, DIP_EVENT_POINTER_DOWN, buttons[i][1]);
        x_take_focus();
        await_focus(&stage, false);
        expect_button(&stage, DIP_EVENT_POINTER_UP, buttons[i][1]);

        desktop_run("xdotool mousemove --window %lu %d 40 mouseup %u", window, i < 3 ? 450 : 70,
                    x_button);
        desktop_run("xdotool mousemove --window %lu 80 40 windowfocus --sync %lu mousedown %u",
                    window, window, x_button);
        expect_button(&stage, DIP_EVENT_POINTER_DOWN, buttons[i][1]);
        desktop_run("xdotool mouseup %u", x_button);
        expect_button(&stage, DIP_EVENT_POINTER_UP, buttons[i][1]);
    }
    stage_destroy(&stage);
}
END_TEST

START_TEST(text_input_stays_as_the_window_with_the_focus_has_it)
{
    Stage first;
    Stage second;
    show(&first, DIP_BACKEND_BITMAP);
    show(&second, DIP_BACKEND_BITMAP);
    give_focus(&first);
    stage_turn(&second);
    assert_ok(dip_set_text_input(first.renderer, NULL));
    assert_ok(dip_set_text_input(second.renderer, NULL));
    give_focus(&second);
    stage_turn(&first); /* It hears of the change last. */
    ck_assert(!SDL_IsTextInputActive());

    assert_ok(dip_set_text_input(first.renderer, &(dip_box){10, 20, 1, 8}));
    ck_assert(!SDL_IsTextInputActive());
    give_focus(&first);
    stage_turn(&second);
    ck_assert(SDL_IsTextInputActive());
    stage_destroy(&first);
    stage_destroy(&second);
}
END_TEST

START_TEST(keys_text_and_the_wheel_arrive)
{
    Stage stage;
    Window window = show_wide(&stage, THIS_BACKEND);
    desktop_run("xdotool windowfocus --sync %lu mousemove --window %lu 60 40", window, window);
    for (double deadline = 0; !SDL_GetKeyboardFocus(); keep_waiting(&deadline, "the focus"))
        stage_turn(&stage);
    desktop_run("xdotool key shift+a F11 keydown ctrl click 4 keyup ctrl click 7");

    ck_assert_int_eq(stage_await(&stage, DIP_EVENT_KEY_DOWN).key, DIP_KEY_SHIFT);
    dip_event key = stage_await(&stage, DIP_EVENT_KEY_DOWN);
    ck_assert(key.key == 'a' && key.scancode == 4 && key.modifiers == DIP_MODIFIER_SHIFT);
    dip_event text = stage_await(&stage, DIP_EVENT_TEXT);
    ck_assert_str_eq(text.text, "A");
    while (stage_await(&stage, DIP_EVENT_KEY_UP).key != DIP_KEY_F(11))
        continue;

    dip_event wheel = stage_await(&stage, DIP_EVENT_WHEEL);
    ck_assert(wheel.wheel.x == 0 && wheel.wheel.y == 1 && wheel.modifiers == DIP_MODIFIER_CONTROL);
    ck_assert(wheel.position.x == 10 && wheel.position.y == 20);
    wheel = stage_await(&stage, DIP_EVENT_WHEEL);
    ck_assert(wheel.wheel.x == 1 && wheel.wheel.y == 0 && wheel.modifiers == 0);
    stage_destroy(&stage);
}
END_TEST

START_TEST(only_the_dirty_rectangles_reach_the_screen)
{
    Stage stage;
    Window window = show(&stage, DIP_BACKEND_BITMAP);
    stage_turn(&stage); /* Takes the expose that showing the window caused. */
    x_scribble(window, (dip_rect){0, 0, STAGE_WIDTH, STAGE_HEIGHT});
    stage_turn(&stage);
    ck_assert_int_eq(stage_count_wrong(&stage, first_size, x_shot(x_window(stage.renderer))),
                     (int64_t)STAGE_WIDTH * STAGE_HEIGHT);

    /* The sprite stays within one cell of 32x32. */
    stage_move_sprite(&stage, (dip_point){42, 12});
    stage_turn(&stage);
    ck_assert_int_eq(stage_count_wrong(&stage, first_size, x_shot(x_window(stage.renderer))),
                     (int64_t)STAGE_WIDTH * STAGE_HEIGHT - (int64_t)32 * 32);
    stage_destroy(&stage);
}
END_TEST

START_TEST(an_uncovered_window_is_repainted)
{
    Stage stage;
    Window window = show(&stage, THIS_BACKEND);
    stage_turn(&stage);
    x_expose(window);
    ck_assert_int_gt(stage_count_wrong(&stage, first_size, x_shot(window)), 0);
    x_await_picture(&stage, first_size);
    stage_destroy(&stage);
}
END_TEST

START_TEST(a_minimised_window_is_not_drawn_and_comes_back_whole)
{
    Stage stage;
    Window window = show(&stage, THIS_BACKEND);
    const dip_paint_info *paint = dip_last_paint(stage.renderer);
    desktop_run("xdotool windowunmap %lu", window);
    for (double deadline = 0; paint->presented; keep_waiting(&deadline, "the window to go"))
        stage_turn(&stage);

    stage_move_sprite(&stage, (dip_point){100, 90});
    stage_turn(&stage);
    ck_assert(!paint->rendered && !paint->presented);
    desktop_run("xdotool windowmap %lu", window);
    x_await_picture(&stage, first_size);
    stage_destroy(&stage);
}
END_TEST

START_TEST(switching_backend_keeps_the_scene_and_the_window)
{
    Stage stage;
    Window window = show_wide(&stage, THIS_BACKEND);
    desktop_run("xdotool mousemove --window %lu 60 40", window);
    assert_title(&stage, "first title");
    assert_ok(dip_set_title(stage.renderer, "zweiter Titel: größer"));
    assert_ok(dip_set_cursor(stage.renderer, DIP_CURSOR_HIDDEN));

    dip_backend backend = THIS_BACKEND;
    for (int round = 0; round < 2; round++) {
        backend = other_than(backend);
        stage_switch_backend(&stage, backend);
        stage_move_sprite(&stage, (dip_point){70 + round, 80});
        x_await_picture(&stage, wide_size);
        XWindowAttributes place = x_attributes(x_window(stage.renderer));
        ck_assert(place.x == 30 && place.y == 50);
        assert_title(&stage, "zweiter Titel: größer");
        for (double deadline = 0; SDL_ShowCursor(SDL_QUERY); keep_waiting(&deadline, "no cursor"))
            stage_turn(&stage);
    }
    stage_destroy(&stage);
}
END_TEST

START_TEST(every_cursor_has_a_shape)
{
    Stage stage;
    Window window = show(&stage, DIP_BACKEND_BITMAP);
    desktop_run("xdotool mousemove --window %lu 60 40", window);
    for (double deadline = 0; !SDL_GetMouseFocus(); keep_waiting(&deadline, "the mouse"))
        stage_turn(&stage);
    for (int cursor = DIP_CURSOR_HAND; cursor <= DIP_CURSOR_FORBIDDEN; cursor++) {
        const SDL_Cursor *before = SDL_GetCursor();
        assert_ok(dip_set_cursor(stage.renderer, (dip_cursor)cursor));
        ck_assert_ptr_ne(SDL_GetCursor(), before);
    }
    stage_destroy(&stage);
}
END_TEST

START_TEST(closing_the_window_is_one_quit)
{
    Stage stage;
    x_close(show(&stage, THIS_BACKEND));
    stage_await(&stage, DIP_EVENT_QUIT);
    ck_assert(SDL_HasEvent(SDL_QUIT));
    for (dip_event event; dip_poll_event(stage.renderer, &event);)
        ck_assert_int_ne(event.type, DIP_EVENT_QUIT);
    stage_destroy(&stage);
}
END_TEST

START_TEST(the_bitmap_backend_loads_no_gl)
{
    Stage stage;
    show(&stage, DIP_BACKEND_BITMAP);
    ck_assert(!library_is_loaded("/libGL.so") && !library_is_loaded("/libEGL.so"));
    stage_switch_backend(&stage, DIP_BACKEND_GPU);
    ck_assert(library_is_loaded("/libGL.so") || library_is_loaded("/libEGL.so"));
    stage_destroy(&stage);
}
END_TEST

START_TEST(the_screensaver_and_the_compositor_are_left_alone)
{
    Stage stage;
    show(&stage, THIS_BACKEND);
    ck_assert(SDL_IsScreenSaverEnabled());
    /* Only a client that sets the property would have made its atom. */
    ck_assert(XInternAtom(x_display(), "_NET_WM_BYPASS_COMPOSITOR", True) == None);
    stage_destroy(&stage);
    ck_assert_uint_eq(SDL_WasInit(SDL_INIT_EVERYTHING), 0);
}
END_TEST

START_TEST(two_renderers_keep_their_own_pictures_and_events)
{
    Stage left;
    Stage right;
    show_wide(&left, DIP_BACKEND_GPU);
    Window window = show(&right, THIS_BACKEND);
    stage_move_sprite(&right, (dip_point){5, 100});

    desktop_run("xdotool mousemove --window %lu 7 9 click 1", window);
    for (double deadline = 0; !SDL_HasEvent(SDL_MOUSEBUTTONUP); keep_waiting(&deadline, "a click"))
        stage_turn(&left);
    ck_assert(stage_await(&right, DIP_EVENT_POINTER_DOWN).position.x == 7);

    x_await_picture(&right, first_size);
    x_await_picture(&left, wide_size);
    stage_destroy(&left);
    stage_move_sprite(&right, (dip_point){90, 3});
    x_await_picture(&right, first_size);
    stage_destroy(&right);
}
END_TEST

void add_tests(TCase *tests)
{
    use_desktop(tests);
    tcase_add_checked_fixture(tests, x_screen_connect, x_screen_disconnect);
    ADD_ON_BOTH_BACKENDS(tests, a_window_stays_hidden_until_it_has_a_picture);
    ADD_ON_BOTH_BACKENDS(tests, resizing_adds_margins_and_keeps_the_logical_size);
    ADD_ON_BOTH_BACKENDS(tests, a_window_smaller_than_the_picture_shows_its_average);
    ADD_ON_BOTH_BACKENDS(tests, a_window_is_read_back_as_opaque_as_it_looks);
    ADD_ON_BOTH_BACKENDS(tests, clicks_map_through_the_margins);
    tcase_add_test(tests, losing_the_focus_releases_a_button_once_and_the_next_press_arrives);
    tcase_add_test(tests, text_input_stays_as_the_window_with_the_focus_has_it);
    ADD_ON_BOTH_BACKENDS(tests, keys_text_and_the_wheel_arrive);
    tcase_add_test(tests, only_the_dirty_rectangles_reach_the_screen);
    ADD_ON_BOTH_BACKENDS(tests, an_uncovered_window_is_repainted);
    ADD_ON_BOTH_BACKENDS(tests, a_minimised_window_is_not_drawn_and_comes_back_whole);
    ADD_ON_BOTH_BACKENDS(tests, switching_backend_keeps_the_scene_and_the_window);
    tcase_add_test(tests, every_cursor_has_a_shape);
    ADD_ON_BOTH_BACKENDS(tests, closing_the_window_is_one_quit);
    tcase_add_test(tests, the_bitmap_backend_loads_no_gl);
    ADD_ON_BOTH_BACKENDS(tests, the_screensaver_and_the_compositor_are_left_alone);
    ADD_ON_BOTH_BACKENDS(tests, two_renderers_keep_their_own_pictures_and_events);
}
