/* SDL's events in their portable form, for those that xdotool cannot make. */
#include "core/base/memory.h"
#include "present/hosts/sdl/input.h"
#include "present/hosts/sdl/stage.h"
#include "present/hosts/sdl/virtual_gamepad.h"

#include <diptych/sdl.h>

#include <SDL.h>
#include <stdlib.h>

/* A window of 400x240: the picture is doubled, between margins of 40. */
static Stage stage;
static uint32_t window;

static void open_window(void)
{
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    stage_create(&stage, DIP_BACKEND_BITMAP);
    assert_ok(dip_configure(stage.renderer, "window", "400x240"));
    assert_ok(dip_open_window(stage.renderer, NULL));
    stage_turn(&stage);
    stage_turn(&stage);
    window = SDL_GetWindowID(dip_sdl_window(stage.renderer));
}

static void close_window(void)
{
    stage_destroy(&stage);
}

/* Delivers an event through SDL's queue. */
static dip_event deliver(SDL_Event native)
{
    ck_assert_int_eq(SDL_PushEvent(&native), 1);
    dip_event event;
    ck_assert(dip_poll_event(stage.renderer, &event));
    ck_assert_uint_eq(dip_sdl_event(&event)->type, native.type);
    return event;
}

/* Delivers an event as a caller's loop does. sdl2-compat cannot queue text or a fraction of a
 * notch. */
static dip_event hand_over(const SDL_Event *native)
{
    dip_event event;
    dip_sdl_handle_event(stage.renderer, native, &event);
    return event;
}

static SDL_Event finger(uint32_t type, SDL_FingerID id, float x, float y)
{
    return (SDL_Event){
        .tfinger = {
            .type = type, .touchId = 3, .fingerId = id, .x = x, .y = y, .windowID = window}};
}

static SDL_Event key(uint32_t type, SDL_Keycode code)
{
    return (SDL_Event){.key = {.type = type, .windowID = window, .keysym.sym = code}};
}

static SDL_Event press(uint8_t button, uint32_t mouse)
{
    return (SDL_Event){
        .button = {
            .type = SDL_MOUSEBUTTONDOWN, .windowID = window, .which = mouse, .button = button}};
}

static SDL_Event window_event(uint8_t what)
{
    return (SDL_Event){.window = {.type = SDL_WINDOWEVENT, .windowID = window, .event = what}};
}

START_TEST(fingers_keep_their_ids_and_map_like_the_mouse)
{
    dip_event first = deliver(finger(SDL_FINGERDOWN, 7, 0.5F, 0.25F));
    ck_assert(first.type == DIP_EVENT_POINTER_DOWN && first.touch && first.touch_id == 7);
    ck_assert(first.button == DIP_BUTTON_LEFT && first.inside);
    ck_assert(first.window_position.x == 200 && first.window_position.y == 60);
    ck_assert(first.position.x == 80 && first.position.y == 30);

    dip_event second = deliver(finger(SDL_FINGERMOTION, INT64_MAX, 0.0625F, 0.5F));
    ck_assert(second.type == DIP_EVENT_POINTER_MOVE && second.touch_id == INT64_MAX);
    ck_assert(second.buttons == DIP_BUTTON_LEFT && second.button == 0);
    ck_assert(!second.inside && second.position.x == -7.5);

    dip_event lift = deliver(finger(SDL_FINGERUP, 7, 0.5F, 0.25F));
    ck_assert(lift.type == DIP_EVENT_POINTER_UP && lift.touch_id == 7);
}
END_TEST

START_TEST(what_sdl_makes_up_between_mouse_and_touch_is_not_a_second_pointer)
{
    ck_assert_int_eq(deliver(press(SDL_BUTTON_LEFT, SDL_TOUCH_MOUSEID)).type, DIP_EVENT_OTHER);
    SDL_Event motion = {
        .motion = {.type = SDL_MOUSEMOTION, .windowID = window, .which = SDL_TOUCH_MOUSEID}};
    ck_assert_int_eq(deliver(motion).type, DIP_EVENT_OTHER);
    SDL_Event echo = finger(SDL_FINGERDOWN, 0, 0.5F, 0.5F);
    echo.tfinger.touchId = SDL_MOUSE_TOUCHID;
    ck_assert_int_eq(deliver(echo).type, DIP_EVENT_OTHER);
}
END_TEST

START_TEST(keys_are_characters_or_names)
{
    static const int32_t pairs[][2] = {
        {SDLK_z, 'z'},
        {0x44f, 0x44f},
        {SDLK_RETURN, DIP_KEY_ENTER},
        {SDLK_KP_ENTER, DIP_KEY_ENTER},
        {SDLK_ESCAPE, DIP_KEY_ESCAPE},
        {SDLK_DELETE, DIP_KEY_DELETE},
        {SDLK_KP_0, '0'},
        {SDLK_KP_9, '9'},
        {SDLK_PAGEDOWN, DIP_KEY_PAGE_DOWN},
        {SDLK_RGUI, DIP_KEY_SUPER},
        {SDLK_F1, DIP_KEY_F1},
        {SDLK_F12, DIP_KEY_F(12)},
        {SDLK_F13, DIP_KEY_F(13)},
        {SDLK_F24, DIP_KEY_F(24)},
        {SDLK_VOLUMEUP, DIP_KEY_UNKNOWN},
    };
    for (size_t index = 0; index < COUNT_OF(pairs); index++)
        ck_assert_int_eq(deliver(key(SDL_KEYDOWN, pairs[index][0])).key, pairs[index][1]);
}
END_TEST

START_TEST(a_pointer_has_the_modifiers_of_its_own_moment)
{
    SDL_Event held = key(SDL_KEYDOWN, SDLK_RALT);
    held.key.keysym.mod = KMOD_RALT | KMOD_LGUI | KMOD_CAPS;
    held.key.repeat = 1;
    ck_assert(deliver(held).repeat);
    ck_assert_uint_eq(deliver(press(SDL_BUTTON_LEFT, 0)).modifiers,
                      DIP_MODIFIER_ALT | DIP_MODIFIER_SUPER);
    ck_assert_int_eq(deliver(key(SDL_KEYUP, SDLK_RALT)).type, DIP_EVENT_KEY_UP);
    ck_assert_uint_eq(deliver(press(SDL_BUTTON_LEFT, 0)).modifiers, 0);
}
END_TEST

START_TEST(five_mouse_buttons_have_names)
{
    ck_assert_uint_eq(deliver(press(SDL_BUTTON_MIDDLE, 0)).button, DIP_BUTTON_MIDDLE);
    ck_assert_uint_eq(deliver(press(SDL_BUTTON_X1, 0)).button, DIP_BUTTON_BACK);
    ck_assert_uint_eq(deliver(press(SDL_BUTTON_X2, 0)).button, DIP_BUTTON_FORWARD);
    ck_assert_int_eq(deliver(press(200, 0)).type, DIP_EVENT_OTHER);
}
END_TEST

/* This happens on Windows, where SDL finds out about the release when the pointer comes back. */
START_TEST(a_button_comes_up_with_the_focus_and_not_again_with_sdls_late_release)
{
    deliver(press(SDL_BUTTON_RIGHT, 0));
    deliver(window_event(SDL_WINDOWEVENT_FOCUS_LOST));
    dip_event event;
    ck_assert(dip_poll_event(stage.renderer, &event));
    ck_assert(event.type == DIP_EVENT_POINTER_UP && event.button == DIP_BUTTON_RIGHT);

    SDL_Event drag = {
        .motion = {.type = SDL_MOUSEMOTION, .windowID = window, .state = SDL_BUTTON_RMASK}};
    ck_assert_uint_eq(deliver(drag).buttons, 0);
    SDL_Event release = press(SDL_BUTTON_RIGHT, 0);
    release.type = SDL_MOUSEBUTTONUP;
    ck_assert_int_eq(deliver(release).type, DIP_EVENT_OTHER);
    ck_assert_int_eq(deliver(press(SDL_BUTTON_RIGHT, 0)).type, DIP_EVENT_POINTER_DOWN);
    ck_assert_uint_eq(deliver(drag).buttons, DIP_BUTTON_RIGHT);

    /* A release that is already on its way is the only one. */
    SDL_Event lost = window_event(SDL_WINDOWEVENT_FOCUS_LOST);
    SDL_PushEvent(&lost);
    SDL_PushEvent(&release);
    stage_await(&stage, DIP_EVENT_POINTER_UP);
    ck_assert(!dip_poll_event(stage.renderer, &event));
}
END_TEST

START_TEST(text_fractional_wheels_focus_and_quit_are_portable)
{
    dip_event text = hand_over(
        &(SDL_Event){.text = {.type = SDL_TEXTINPUT, .windowID = window, .text = "日本語"}});
    ck_assert_str_eq(text.text, "日本語");
    SDL_Event glide = {.wheel = {.type = SDL_MOUSEWHEEL, .windowID = window, .preciseY = -0.25F}};
    ck_assert(hand_over(&glide).wheel.y == -0.25F);

    dip_event focus = deliver(window_event(SDL_WINDOWEVENT_FOCUS_GAINED));
    ck_assert(focus.type == DIP_EVENT_FOCUS && focus.focused);
    focus = deliver(window_event(SDL_WINDOWEVENT_FOCUS_LOST));
    ck_assert(focus.type == DIP_EVENT_FOCUS && !focus.focused);
    ck_assert_int_eq(deliver(window_event(SDL_WINDOWEVENT_CLOSE)).type, DIP_EVENT_QUIT);
    ck_assert_int_eq(deliver((SDL_Event){.type = SDL_QUIT}).type, DIP_EVENT_QUIT);
}
END_TEST

START_TEST(a_composition_has_its_caret_in_bytes_and_comes_only_with_text_input)
{
    SDL_Event brief = {.edit = {.type = SDL_TEXTEDITING, .text = "aにほ", .start = 2}};
    ck_assert_int_eq(hand_over(&brief).type, DIP_EVENT_OTHER);
    assert_ok(dip_set_text_input(stage.renderer, &(dip_box){10, 20, 1, 8}));
    dip_event event = hand_over(&brief);
    ck_assert(event.type == DIP_EVENT_COMPOSITION && event.caret == 4);
    ck_assert_str_eq(event.string, "aにほ");

#if HAS_LONG_COMPOSITIONS
    char text[] = "にほんごのながいぶんしょうです";
    SDL_Event lengthy = {.editExt = {.type = SDL_TEXTEDITING_EXT, .text = text, .start = -1}};
    event = hand_over(&lengthy);
    ck_assert_str_eq(event.string, text);
    ck_assert_int_eq(event.caret, sizeof text - 1);
    ck_assert(SDL_GetHintBoolean(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, SDL_FALSE));
#endif
}
END_TEST

START_TEST(text_input_that_a_window_turned_off_is_given_back)
{
    assert_ok(dip_set_text_input(stage.renderer, NULL));
    ck_assert(!SDL_IsTextInputActive());
    deliver(window_event(SDL_WINDOWEVENT_FOCUS_LOST));
    ck_assert(SDL_IsTextInputActive());
    deliver(window_event(SDL_WINDOWEVENT_FOCUS_GAINED));
    ck_assert(!SDL_IsTextInputActive());
}
END_TEST

/* Runs a caller's loop until it has no events left, and returns the last portable one. */
static dip_event last_in_callers_loop(int expected_count)
{
    dip_event last = {0};
    int count = 0;
    SDL_PumpEvents();
    for (SDL_Event native; SDL_PeepEvents(&native, 1, SDL_GETEVENT, 0, SDL_LASTEVENT) > 0;) {
        dip_event event = hand_over(&native);
        count += event.type != DIP_EVENT_OTHER;
        last = event.type != DIP_EVENT_OTHER ? event : last;
    }
    ck_assert_int_eq(count, expected_count);
    return last;
}

START_TEST(a_callers_loop_gets_the_events_that_the_library_makes)
{
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_Joystick *pad = virtual_gamepad_attach();
    ck_assert_int_eq(last_in_callers_loop(1).type, DIP_EVENT_GAMEPAD_ADDED);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_START, SDL_PRESSED);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_MISC1, SDL_PRESSED);
    ck_assert_uint_eq(last_in_callers_loop(1).button, DIP_GAMEPAD_START);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    dip_event pull = last_in_callers_loop(1);
    ck_assert(pull.axis == DIP_AXIS_RIGHT_TRIGGER && pull.value == 1);
    virtual_gamepad_detach(pad);
    ck_assert_int_eq(last_in_callers_loop(3).type, DIP_EVENT_GAMEPAD_REMOVED);
    assert_ok(dip_request_clipboard(stage.renderer));
    ck_assert_int_eq(last_in_callers_loop(1).type, DIP_EVENT_CLIPBOARD);
}
END_TEST

START_TEST(a_press_between_two_polls_is_kept_and_so_is_sdls_own_event)
{
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_Joystick *pad = virtual_gamepad_attach();
    /* The gamepad was there before this window, and SDL's news of it has gone. */
    SDL_FlushEvents(SDL_JOYAXISMOTION, SDL_CONTROLLERDEVICEREMAPPED);
    assert_ok(dip_open_window(stage.renderer, NULL));
    dip_event event = stage_await(&stage, DIP_EVENT_GAMEPAD_ADDED);
    ck_assert_str_eq(event.string, VIRTUAL_GAMEPAD_NAME);
    stage_turn(&stage);
    for (int state = SDL_PRESSED; state >= SDL_RELEASED; state--) {
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, (Uint8)state);
        SDL_PumpEvents();
    }
    do
        event = stage_await(&stage, DIP_EVENT_OTHER);
    while (dip_sdl_event(&event)->type != SDL_CONTROLLERBUTTONDOWN);
    ck_assert_uint_eq(stage_await(&stage, DIP_EVENT_GAMEPAD_DOWN).button, DIP_GAMEPAD_SOUTH);
    event = stage_await(&stage, DIP_EVENT_GAMEPAD_UP);
    ck_assert_ptr_nonnull(dip_sdl_event(&event));
    virtual_gamepad_detach(pad);
}
END_TEST

START_TEST(a_dropped_file_is_reachable_and_then_freed)
{
    SDL_Event native = {.drop = {.type = SDL_DROPFILE, .windowID = window}};
    SDL_asprintf(&native.drop.file, "map.tmx");
    dip_event drop = deliver(native);
    ck_assert_int_eq(drop.type, DIP_EVENT_OTHER);
    ck_assert_str_eq(dip_sdl_event(&drop)->drop.file, "map.tmx");
    int allocations = SDL_GetNumAllocations();
    ck_assert(!dip_poll_event(stage.renderer, &drop));
    ck_assert_int_eq(SDL_GetNumAllocations(), allocations - 1);
}
END_TEST

START_TEST(another_windows_event_is_not_this_renderers)
{
    SDL_Event native = key(SDL_KEYDOWN, SDLK_a);
    dip_event event;
    ck_assert(dip_sdl_handle_event(stage.renderer, &native, &event));
    ck_assert_ptr_eq(dip_sdl_event(&event), &native);
    native.key.windowID = window + 1;
    ck_assert(!dip_sdl_handle_event(stage.renderer, &native, &event));
    ck_assert(!dip_sdl_handle_event(stage.renderer, NULL, &event));
    ck_assert(!dip_sdl_handle_event(NULL, &native, &event));
    ck_assert_ptr_null(dip_sdl_event(NULL));
}
END_TEST

START_TEST(a_key_released_as_the_window_is_replaced_still_comes_up)
{
    SDL_Event release = key(SDL_KEYUP, SDLK_b);
    SDL_PushEvent(&release);
    assert_ok(dip_configure(stage.renderer, "backend", "gpu"));
    assert_ok(dip_paint(stage.renderer, dip_now(stage.renderer)));
    ck_assert_uint_ne(SDL_GetWindowID(dip_sdl_window(stage.renderer)), window);
    ck_assert_int_eq(stage_await(&stage, DIP_EVENT_KEY_UP).key, 'b');
}
END_TEST

START_TEST(a_new_surface_of_the_same_size_is_painted_whole)
{
    SDL_Window *native = dip_sdl_window(stage.renderer);
    const dip_stats *stats = dip_get_stats(stage.renderer);
    uint64_t before = stats->pixels_presented;
    assert_ok(dip_paint(stage.renderer, dip_now(stage.renderer)));
    ck_assert_uint_eq(stats->pixels_presented, before);

    SDL_SetWindowSize(native, 100, 100);
    SDL_SetWindowSize(native, 400, 240);
    assert_ok(dip_paint(stage.renderer, dip_now(stage.renderer)));
    ck_assert_uint_eq(stats->pixels_presented - before, (uint64_t)400 * 240);
}
END_TEST

void add_tests(TCase *tests)
{
    use_desktop(tests);
    tcase_add_checked_fixture(tests, open_window, close_window);
    tcase_add_test(tests, fingers_keep_their_ids_and_map_like_the_mouse);
    tcase_add_test(tests, what_sdl_makes_up_between_mouse_and_touch_is_not_a_second_pointer);
    tcase_add_test(tests, keys_are_characters_or_names);
    tcase_add_test(tests, a_pointer_has_the_modifiers_of_its_own_moment);
    tcase_add_test(tests, five_mouse_buttons_have_names);
    tcase_add_test(tests, a_button_comes_up_with_the_focus_and_not_again_with_sdls_late_release);
    tcase_add_test(tests, text_fractional_wheels_focus_and_quit_are_portable);
    tcase_add_test(tests, a_composition_has_its_caret_in_bytes_and_comes_only_with_text_input);
    tcase_add_test(tests, text_input_that_a_window_turned_off_is_given_back);
    tcase_add_test(tests, a_callers_loop_gets_the_events_that_the_library_makes);
    tcase_add_test(tests, a_press_between_two_polls_is_kept_and_so_is_sdls_own_event);
    if (!is_sdl2_compat()) /* It cannot queue a program's drop. */
        tcase_add_test(tests, a_dropped_file_is_reachable_and_then_freed);
    tcase_add_test(tests, another_windows_event_is_not_this_renderers);
    tcase_add_test(tests, a_key_released_as_the_window_is_replaced_still_comes_up);
    tcase_add_test(tests, a_new_surface_of_the_same_size_is_painted_whole);
}
