/* The input that is the same on every host: a clipboard without a window, the caret's place, and
 * gamepads' slots. */
#include "present/hosts/gamepads.h"
#include "present/hosts/host.h"
#include "support/rig.h"

static dip_event next_event(dip_renderer *renderer, dip_event_type type)
{
    dip_event event;
    ck_assert(dip_poll_event(renderer, &event));
    ck_assert_int_eq(event.type, type);
    return event;
}

static void assert_no_event(dip_renderer *renderer)
{
    dip_event event;
    ck_assert(!dip_poll_event(renderer, &event));
}

START_TEST(a_renderer_without_a_window_has_a_clipboard_of_its_own)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 4, 4);
    ASSERT_OK(renderer, dip_request_clipboard(renderer));
    ASSERT_OK(renderer, dip_set_clipboard(renderer, "größer\n\xff"));
    ASSERT_OK(renderer, dip_request_clipboard(renderer));
    ASSERT_OK(renderer, dip_set_clipboard(renderer, "later"));
    dip_event empty = next_event(renderer, DIP_EVENT_CLIPBOARD);
    ck_assert_str_eq(empty.string, "");
    dip_event mended = next_event(renderer, DIP_EVENT_CLIPBOARD);
    ck_assert_str_eq(mended.string, "größer\n?");
    assert_no_event(renderer);
    ck_assert(!dip_is_fullscreen(renderer));
    ASSERT_OK(renderer, dip_request_clipboard(renderer)); /* This answer is never taken. */
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(bad_arguments_are_refused)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 4, 4);
    assert_refused(renderer, dip_set_clipboard(renderer, NULL), DIP_ERROR_ARGUMENT, "text");
    assert_refused(renderer, dip_set_text_input(renderer, &(dip_box){0, 0, 1, NAN}),
                   DIP_ERROR_ARGUMENT, "the caret");
    ck_assert_int_eq(dip_set_clipboard(NULL, ""), DIP_ERROR_ARGUMENT);
    ck_assert_int_eq(dip_request_clipboard(NULL), DIP_ERROR_ARGUMENT);
    ck_assert_int_eq(dip_set_text_input(NULL, NULL), DIP_ERROR_ARGUMENT);
    ck_assert(!dip_is_fullscreen(NULL));
    dip_renderer_destroy(renderer);
}
END_TEST

static dip_rect last_area;
static int area_count;

static void note_area(Host *host, const dip_rect *area)
{
    (void)host;
    last_area = area ? *area : (dip_rect){-1, -1, -1, -1};
    area_count++;
}

static void assert_area(int count, dip_rect area)
{
    ck_assert_int_eq(area_count, count);
    ck_assert_mem_eq(&last_area, &area, sizeof area);
}

START_TEST(the_host_is_told_where_the_caret_is_each_time_that_changes)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 100, 50);
    ASSERT_OK(renderer, dip_set_logical_size(renderer, (dip_size){100, 50}));
    ASSERT_OK(renderer, dip_paint(renderer, 0));
    Host *host = dip_current_host(renderer);
    HostOps ops = *host->ops;
    ops.set_text_input = note_area;
    host->ops = &ops;

    const dip_rect caret = {10, 20, 2, 8};
    for (int round = 0; round < 2; round++) {
        ASSERT_OK(renderer, dip_set_text_input(renderer, &(dip_box){10, 20, 2, 8}));
        assert_no_event(renderer);
        assert_area(1, caret);
    }
    ASSERT_OK(renderer, dip_configure(renderer, "window", "300x100"));
    assert_no_event(renderer);
    assert_area(2, (dip_rect){70, 40, 4, 16});
    ASSERT_OK(renderer, dip_set_text_input(renderer, NULL));
    assert_no_event(renderer);
    assert_area(3, (dip_rect){-1, -1, -1, -1});
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_gamepad_takes_the_lowest_free_slot_and_keeps_it)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 4, 4);
    Gamepads gamepads = {.renderer = renderer};
    for (int32_t slot = 0; slot < DIP_MAX_GAMEPADS; slot++) {
        ck_assert_int_eq(dip_gamepad_add(&gamepads, 100 + slot, "pad"), slot);
        ck_assert_int_eq(next_event(renderer, DIP_EVENT_GAMEPAD_ADDED).gamepad, slot);
    }
    ck_assert_int_eq(dip_gamepad_add(&gamepads, 7, "one too many"), -1);
    assert_no_event(renderer);
    dip_gamepad_remove(&gamepads, 2);
    ck_assert_int_eq(next_event(renderer, DIP_EVENT_GAMEPAD_REMOVED).gamepad, 2);
    ck_assert_int_eq(dip_gamepad_find(&gamepads, 102), -1);
    ck_assert_int_eq(dip_gamepad_find(&gamepads, 103), 3);
    ck_assert_int_eq(dip_gamepad_add(&gamepads, 7, "pad"), 2);
    dip_renderer_destroy(renderer);
}
END_TEST

/* Otherwise the button that switches the backend, and so replaces the window, would do so again. */
START_TEST(a_button_that_is_down_as_the_focus_returns_waits_for_its_next_press)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 4, 4);
    Gamepads gamepads = {.renderer = renderer};
    const GamepadState pressed = {.buttons = DIP_GAMEPAD_START};
    dip_gamepad_add(&gamepads, 0, "pad");
    next_event(renderer, DIP_EVENT_GAMEPAD_ADDED);
    dip_gamepad_update(&gamepads, 0, pressed, true);
    next_event(renderer, DIP_EVENT_GAMEPAD_DOWN);
    dip_gamepad_update(&gamepads, 0, pressed, false);
    next_event(renderer, DIP_EVENT_GAMEPAD_UP);
    dip_gamepad_update(&gamepads, 0, pressed, true);
    dip_gamepad_update(&gamepads, 0, (GamepadState){0}, true);
    assert_no_event(renderer);
    dip_gamepad_update(&gamepads, 0, pressed, true);
    ck_assert_uint_eq(next_event(renderer, DIP_EVENT_GAMEPAD_DOWN).button, DIP_GAMEPAD_START);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_renderer_without_a_window_has_a_clipboard_of_its_own);
    tcase_add_test(tests, bad_arguments_are_refused);
    tcase_add_test(tests, the_host_is_told_where_the_caret_is_each_time_that_changes);
    tcase_add_test(tests, a_gamepad_takes_the_lowest_free_slot_and_keeps_it);
    tcase_add_test(tests, a_button_that_is_down_as_the_focus_returns_waits_for_its_next_press);
}
