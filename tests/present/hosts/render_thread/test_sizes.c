/* The settings that size and fit the picture mean the same across a render thread as without one:
 * for the pixels, for a pointer's position, and for where the caret is. */
#include "present/hosts/render_thread/render_thread.h"
#include "support/rig.h"

enum {
    WIDTH = 200,
    HEIGHT = 100
};

typedef struct Case {
    dip_config config;
    dip_box caret; /* The logical pixels that `area` shows. */
} Case;

/* The destination has two pixels to a point, and the logical size is 40x40 unless it follows. */
static const dip_rect area = {35, 10, 5, 10};
static const Case cases[] = {
    {{.fit = DIP_FIT_COVER}, {14, 14, 2, 4}},
    {{.resolution = DIP_RESOLUTION_NATIVE}, {8, 8, 4, 8}},
    {{.resolution = DIP_RESOLUTION_NATIVE, .fit = DIP_FIT_COVER}, {14, 14, 2, 4}},
    {{.resize = DIP_RESIZE_FOLLOW, .render_scale = 2}, {70, 20, 10, 20}},
    {{.resize = DIP_RESIZE_FOLLOW, .resolution = DIP_RESOLUTION_NATIVE}, {35, 10, 5, 10}},
};

static const Case *current;
static HostOps ops;
static dip_rect told_area;
static atomic_bool has_click;

static void set_text_input(Host *host, const dip_rect *caret)
{
    (void)host;
    told_area = *caret;
}

static bool poll_event(Host *host, dip_event *event)
{
    (void)host;
    *event = (dip_event){.type = DIP_EVENT_POINTER_DOWN, .window_position = {area.x, area.y}};
    return atomic_exchange(&has_click, false);
}

/* The colour lies between two of RGB565's, so that a dither shows. */
static void draw(dip_renderer *renderer, void *user)
{
    (void)user;
    dip_canvas_begin(renderer, dip_default_layer(renderer));
    dip_canvas_shape(
        renderer, &(dip_shape){.box = {4, 4, 32, 32}, .radius = 16, .color = {103, 103, 103, 255}});
}

static dip_renderer *create_renderer(void)
{
    dip_config config = {
        .backend = DIP_BACKEND_BITMAP, .logical = {40, 40}, .fps = DIP_FPS_EVERY_PAINT};
    return rig_create((dip_renderer_desc){.config = config, .frame = draw});
}

static void open_panel(dip_renderer *renderer, uint16_t pixels[HEIGHT][WIDTH])
{
    dip_pixel_buffer panel = {.size = {WIDTH, HEIGHT},
                              .format = DIP_FORMAT_RGB565,
                              .window_size = {WIDTH / 2, HEIGHT / 2}};
    panel.pixels = pixels;
    ASSERT_OK(renderer, dip_use_pixels(renderer, &panel));
    Host *host = dip_current_host(renderer);
    ops = *host->ops;
    ops.set_text_input = set_text_input;
    ops.poll_event = poll_event;
    host->ops = &ops;
}

/* The settings change while the program runs, after it has placed its caret. */
static void run_program(dip_renderer *renderer, bool dither)
{
    ASSERT_OK(renderer, dip_set_text_input(renderer, &current->caret));
    ASSERT_OK(renderer, dip_paint(renderer, 0));
    dip_config config = *dip_get_config(renderer);
    config.fit = current->config.fit;
    config.resize = current->config.resize;
    config.render_scale = current->config.render_scale;
    config.resolution = current->config.resolution;
    ASSERT_OK(renderer, dip_set_config(renderer, &config));
    ASSERT_OK(renderer, dip_paint(renderer, 1));
    ASSERT_OK(renderer, dip_configure(renderer, "dither", dither ? "on" : "off"));
    atomic_store(&has_click, true);
    ASSERT_OK(renderer, dip_paint(renderer, 2));
    ASSERT_OK(renderer, dip_render_thread_flush(renderer));

    dip_event click;
    ck_assert(dip_poll_event(renderer, &click) && click.inside);
    ck_assert_double_eq_tol(click.position.x, current->caret.x, 1e-9);
    ck_assert_double_eq_tol(click.position.y, current->caret.y, 1e-9);
    ck_assert(!dip_poll_event(renderer, &click));
    ASSERT_OK(renderer, dip_render_thread_flush(renderer));
    ck_assert_mem_eq(&told_area, &area, sizeof area);
    told_area = (dip_rect){0};
}

static void run_directly(uint16_t pixels[HEIGHT][WIDTH], bool dither)
{
    dip_renderer *renderer = create_renderer();
    open_panel(renderer, pixels);
    run_program(renderer, dither);
    dip_renderer_destroy(renderer);
}

static void run_engine(void *render_thread)
{
    dip_renderer *engine = create_renderer();
    ASSERT_OK(engine, dip_render_thread_attach(engine, render_thread, true));
    run_program(engine, true);
    dip_renderer_destroy(engine);
    dip_render_thread_close(render_thread);
}

static void run_threaded(uint16_t pixels[HEIGHT][WIDTH])
{
    dip_renderer *window = create_renderer();
    open_panel(window, pixels);
    RenderThread render_thread;
    Thread thread;
    dip_render_thread_init(&render_thread, window);
    ck_assert(dip_thread_start(&thread, run_engine, &render_thread));
    dip_render_thread_serve(&render_thread);
    dip_thread_join(&thread);
    dip_render_thread_free(&render_thread);
    dip_renderer_destroy(window);
}

START_TEST(the_picture_the_pointer_and_the_caret_follow_the_settings)
{
    static uint16_t plain[HEIGHT][WIDTH];
    static uint16_t dithered[HEIGHT][WIDTH];
    static uint16_t threaded[HEIGHT][WIDTH];
    current = &cases[_i];
    run_directly(plain, false);
    run_directly(dithered, true);
    run_threaded(threaded);
    ck_assert(memcmp(dithered, plain, sizeof plain) != 0);
    ck_assert(memcmp(threaded, dithered, sizeof plain) == 0);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_FOR_EACH(tests, the_picture_the_pointer_and_the_caret_follow_the_settings, cases);
}
