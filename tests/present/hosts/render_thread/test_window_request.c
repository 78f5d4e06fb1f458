/* What a program on the engine's thread asks of its window reaches the window's own host. */
#include "present/hosts/render_thread/render_thread.h"
#include "support/rig.h"

#include <stdio.h>
#include <string.h>

static char requests[64];
static bool fills_screen;

static dip_result note(const char *request)
{
    size_t length = strlen(requests);
    snprintf(requests + length, sizeof requests - length, "%s ", request);
    return DIP_OK;
}

static dip_result set_title(Host *host, const char *title)
{
    (void)host;
    return note(title);
}

static dip_result set_fullscreen(Host *host, bool fullscreen)
{
    (void)host;
    fills_screen = fullscreen;
    return note(fullscreen ? "fullscreen" : "windowed");
}

static bool is_fullscreen(Host *host)
{
    (void)host;
    return fills_screen;
}

static dip_result set_cursor(Host *host, dip_cursor cursor)
{
    (void)host;
    return note(cursor == DIP_CURSOR_WAIT ? "wait" : "other");
}

static void set_text_input(Host *host, const dip_rect *area)
{
    (void)host;
    char text[48] = "off";
    if (area)
        snprintf(text, sizeof text, "%d,%d+%dx%d", area->x, area->y, area->width, area->height);
    note(text);
}

/* The window's renderer has no clipboard but its own. In lockstep, no answer has to be waited for.
 */
static void use_clipboard(dip_renderer *engine)
{
    static const char *const texts[] = {"first", "second"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        ASSERT_OK(engine, dip_set_clipboard(engine, texts[i]));
        ASSERT_OK(engine, dip_request_clipboard(engine));
    }
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        dip_event event;
        ck_assert(dip_poll_event(engine, &event) && event.type == DIP_EVENT_CLIPBOARD);
        ck_assert_str_eq(event.string, texts[i]);
    }
}

static void run_engine(void *render_thread)
{
    char long_title[1025] = "";
    memset(long_title, 'a', sizeof long_title - 1);
    dip_renderer *engine = rig_create((dip_renderer_desc){.config.backend = DIP_BACKEND_BITMAP});
    ASSERT_OK(engine, dip_render_thread_attach(engine, render_thread, true));
    ASSERT_OK(engine, dip_set_title(engine, "Title"));
    assert_refused(engine, dip_set_title(engine, long_title), DIP_ERROR_LIMIT, "1023");
    ASSERT_OK(engine, dip_set_fullscreen(engine, true));
    ck_assert(dip_is_fullscreen(engine));
    ASSERT_OK(engine, dip_set_cursor(engine, DIP_CURSOR_WAIT));
    ASSERT_OK(engine, dip_render_thread_flush(engine));
    ASSERT_OK(engine, dip_set_fullscreen(engine, false));
    ASSERT_OK(engine, dip_render_thread_flush(engine));
    ck_assert(!dip_is_fullscreen(engine));
    ASSERT_OK(engine, dip_set_text_input(engine, NULL));
    use_clipboard(engine);
    dip_renderer_destroy(engine);
    dip_render_thread_close(render_thread);
}

START_TEST(each_request_arrives_once)
{
    dip_renderer *window = rig_open(DIP_BACKEND_BITMAP, 4, 4);
    Host *host = dip_current_host(window);
    HostOps ops = *host->ops;
    ops.set_title = set_title;
    ops.set_fullscreen = set_fullscreen;
    ops.set_cursor = set_cursor;
    ops.is_fullscreen = is_fullscreen;
    ops.set_text_input = set_text_input;
    host->ops = &ops;

    RenderThread render_thread;
    Thread thread;
    dip_render_thread_init(&render_thread, window);
    ck_assert(dip_thread_start(&thread, run_engine, &render_thread));
    dip_render_thread_serve(&render_thread);
    dip_thread_join(&thread);
    dip_render_thread_free(&render_thread);
    dip_renderer_destroy(window);
    ck_assert_str_eq(requests, "Title fullscreen wait windowed off ");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_request_arrives_once);
}
