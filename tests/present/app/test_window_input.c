/* Gamepads, the clipboard and text input under dip_run(), in the single loop and in the threaded
 * one. Both run on demand, so each event also has to wake them. The test plays the user, on a
 * thread of its own, and compares the program's log of events with what it did. */
#include "core/base/clock.h"
#include "present/hosts/sdl/virtual_gamepad.h"
#include "present/hosts/sdl/x_screen.h"

#include <X11/Xatom.h>
#include <pthread.h>
#include <stdio.h>

#define LONG_TEXT "Ελλάδα, Москва and 日本語,\nin more bytes than an event's text has"

typedef struct Program {
    void (*user_acts)(struct Program *program, Window window);
    pthread_t user;
    pthread_mutex_t lock; /* The lock guards the log. */
    char log[1024];
} Program;

static void describe(const dip_event *event, char *line, size_t capacity)
{
    if (event->type == DIP_EVENT_GAMEPAD_ADDED)
        snprintf(line, capacity, "%d added %s;", event->gamepad, event->string);
    else if (event->type == DIP_EVENT_GAMEPAD_REMOVED)
        snprintf(line, capacity, "%d removed;", event->gamepad);
    else if (event->type == DIP_EVENT_GAMEPAD_DOWN || event->type == DIP_EVENT_GAMEPAD_UP)
        snprintf(line, capacity, "%d %s %x;", event->gamepad,
                 event->type == DIP_EVENT_GAMEPAD_DOWN ? "down" : "up", event->button);
    else if (event->type == DIP_EVENT_GAMEPAD_AXIS)
        snprintf(line, capacity, "%d axis %d %.2f;", event->gamepad, event->axis, event->value);
    else if (event->type == DIP_EVENT_CLIPBOARD)
        snprintf(line, capacity, "clipboard %s;", event->string);
    else if (event->type == DIP_EVENT_COMPOSITION)
        snprintf(line, capacity, "composing %s %d;", event->string, event->caret);
    else if (event->type == DIP_EVENT_TEXT)
        snprintf(line, capacity, "text %s;", event->text);
    else if (event->type == DIP_EVENT_POINTER_LEAVE)
        snprintf(line, capacity, "leave;");
    else if (event->type == DIP_EVENT_KEY_UP && event->key >= DIP_KEY_F1)
        snprintf(line, capacity, "F%d;", event->key - DIP_KEY_F(0));
}

/* Function keys are commands, and are logged as they come up. */
static void on_event(dip_renderer *renderer, const dip_event *event, void *user)
{
    Program *program = user;
    int32_t command = event->type == DIP_EVENT_KEY_UP ? event->key - DIP_KEY_F(0) : 0;
    if (command == 1)
        assert_ok(dip_set_clipboard(renderer, LONG_TEXT));
    if (command == 2)
        assert_ok(dip_request_clipboard(renderer));
    if (command == 3 || command == 4)
        assert_ok(dip_set_text_input(renderer, command == 3 ? &(dip_box){5, 5, 1, 10} : NULL));
    pthread_mutex_lock(&program->lock);
    size_t length = strlen(program->log);
    describe(event, program->log + length, sizeof program->log - length);
    pthread_mutex_unlock(&program->lock);
}

static Atom atom(const char *name)
{
    return XInternAtom(x_display(), name, False);
}

/* Answers the program's requests while the user's own client owns the clipboard. */
static void serve_clipboard(void)
{
    static const char text[] = "from elsewhere: é";
    for (XEvent event; XCheckTypedEvent(x_display(), SelectionRequest, &event);) {
        const XSelectionRequestEvent *request = &event.xselectionrequest;
        Atom utf8 = atom("UTF8_STRING");
        if (request->target == atom("TARGETS"))
            XChangeProperty(x_display(), request->requestor, request->property, XA_ATOM, 32,
                            PropModeReplace, (const unsigned char *)&utf8, 1);
        else
            XChangeProperty(x_display(), request->requestor, request->property, request->target, 8,
                            PropModeReplace, (const unsigned char *)text, sizeof text - 1);
        XEvent answer = {.xselection = {.type = SelectionNotify,
                                        .requestor = request->requestor,
                                        .selection = request->selection,
                                        .target = request->target,
                                        .property = request->property,
                                        .time = request->time}};
        XSendEvent(x_display(), request->requestor, False, NoEventMask, &answer);
        XFlush(x_display());
    }
}

/* Waits until the log is as long as `expected`, compares them, and empties the log. */
static void expect(Program *program, const char *expected)
{
    char log[sizeof program->log] = "";
    for (double deadline = 0; strlen(log) < strlen(expected); keep_waiting(&deadline, expected)) {
        serve_clipboard();
        pthread_mutex_lock(&program->lock);
        strncat(log, program->log, sizeof log - 1 - strlen(log));
        program->log[0] = '\0';
        pthread_mutex_unlock(&program->lock);
    }
    ck_assert_str_eq(log, expected);
}

static void focus(Program *program, Window window)
{
    desktop_run("xdotool windowfocus --sync %lu key F9", window);
    expect(program, "F9;");
}

static void *be_the_user(void *argument)
{
    Program *program = argument;
    Window window = x_find_window();
    focus(program, window);
    program->user_acts(program, window);
    x_close(window);
    return NULL;
}

static bool init(dip_renderer *renderer, void *user)
{
    (void)renderer;
    Program *program = user;
    return pthread_create(&program->user, NULL, be_the_user, program) == 0;
}

static void cleanup(dip_renderer *renderer, void *user)
{
    (void)renderer;
    pthread_join(((Program *)user)->user, NULL);
}

static void run(int loop, void (*user_acts)(Program *program, Window window))
{
    desktop_run("xdotool mousemove 0 0");
    Program program = {.user_acts = user_acts, .lock = PTHREAD_MUTEX_INITIALIZER};
    dip_app_desc desc = {.config = {.backend = DIP_BACKEND_BITMAP,
                                    .logical = {STAGE_WIDTH, STAGE_HEIGHT},
                                    .loop = loop ? DIP_LOOP_THREADED : DIP_LOOP_SINGLE,
                                    .on_demand = true},
                         .user = &program,
                         .init = init,
                         .event = on_event,
                         .cleanup = cleanup};
    ck_assert_int_eq(dip_run(&desc, 0, NULL), 0);
}

static void play(Program *program, Window window)
{
    SDL_Joystick *first = virtual_gamepad_attach();
    expect(program, "0 added " VIRTUAL_GAMEPAD_NAME ";");
    SDL_Joystick *second = virtual_gamepad_attach();
    expect(program, "1 added " VIRTUAL_GAMEPAD_NAME ";");

    dip_sleep(0.1); /* Time to fall asleep. SDL learns of the press only by looking. */
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_X, SDL_PRESSED);
    expect(program, "1 down 400;");
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    expect(program, "1 axis 1 -1.00;");

    x_take_focus();
    expect(program, "1 up 400;1 axis 1 0.00;");
    desktop_run("xdotool windowfocus --sync %lu", window);
    expect(program, "1 axis 1 -1.00;");

    virtual_gamepad_detach(first);
    expect(program, "0 removed;");
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, SDL_PRESSED);
    expect(program, "1 down 400000;");
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTY, 0);
    expect(program, "1 axis 1 0.00;");
    virtual_gamepad_detach(second);
    expect(program, "1 up 400000;1 removed;");
}

START_TEST(gamepads_wake_the_loop_and_leave_nothing_held)
{
    run(_i, play);
}
END_TEST

static void assert_clipboard_has(Window own, const char *expected)
{
    XConvertSelection(x_display(), atom("CLIPBOARD"), atom("UTF8_STRING"), atom("PASTED"), own,
                      CurrentTime);
    XEvent answer;
    for (double deadline = 0; !XCheckTypedEvent(x_display(), SelectionNotify, &answer);)
        keep_waiting(&deadline, "the clipboard's text");
    Atom type = None;
    int format = 0;
    unsigned long count = 0;
    unsigned long left = 0;
    unsigned char *text = NULL;
    XGetWindowProperty(x_display(), own, atom("PASTED"), 0, 256, True, AnyPropertyType, &type,
                       &format, &count, &left, &text);
    ck_assert_pstr_eq((char *)text, expected);
    XFree(text);
}

static void copy_and_paste(Program *program, Window window)
{
    (void)window;
    Window own =
        XCreateSimpleWindow(x_display(), DefaultRootWindow(x_display()), 0, 0, 1, 1, 0, 0, 0);
    desktop_run("xdotool key F2");
    expect(program, "F2;clipboard ;");
    desktop_run("xdotool key F1 F2");
    expect(program, "F1;F2;clipboard " LONG_TEXT ";");
    assert_clipboard_has(own, LONG_TEXT);

    XSetSelectionOwner(x_display(), atom("CLIPBOARD"), own, CurrentTime);
    XSync(x_display(), False);
    desktop_run("xdotool key F9");
    expect(program, "F9;");
    desktop_run("xdotool key F2");
    expect(program, "F2;clipboard from elsewhere: é;");
}

START_TEST(the_clipboard_is_shared_with_other_programs)
{
    run(_i, copy_and_paste);
}
END_TEST

/* The window's thread has had every earlier request once it has answered for the clipboard. */
static void command(Program *program, int number)
{
    char expected[32];
    snprintf(expected, sizeof expected, "F%d;F2;clipboard ;", number);
    desktop_run("xdotool key F%d F2", number);
    expect(program, expected);
}

static void type_and_leave(Program *program, Window window)
{
    desktop_run("xdotool key a");
    expect(program, "text a;");
    command(program, 4);
    desktop_run("xdotool key b F9");
    expect(program, "F9;");
    command(program, 3);
    desktop_run("xdotool key c");
    expect(program, "text c;");
    if (!is_sdl2_compat()) { /* It cannot queue a program's text. */
        SDL_PushEvent(&(SDL_Event){.edit = {.type = SDL_TEXTEDITING, .text = "にほ", .start = 1}});
        expect(program, "composing にほ 3;");
    }
    desktop_run("xdotool mousemove --window %lu 20 20 mousemove 0 0", window);
    expect(program, "leave;");
}

START_TEST(text_comes_unless_it_is_turned_off_and_the_pointer_is_seen_to_leave)
{
    run(_i, type_and_leave);
}
END_TEST

void add_tests(TCase *tests)
{
    use_desktop(tests);
    tcase_add_checked_fixture(tests, x_screen_connect, x_screen_disconnect);
    tcase_add_loop_test(tests, gamepads_wake_the_loop_and_leave_nothing_held, 0, 2);
    tcase_add_loop_test(tests, the_clipboard_is_shared_with_other_programs, 0, 2);
    tcase_add_loop_test(tests, text_comes_unless_it_is_turned_off_and_the_pointer_is_seen_to_leave,
                        0, 2);
}
