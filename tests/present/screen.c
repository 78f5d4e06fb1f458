/* A destination that the test owns, on either backend. */
#include "present/screen.h"

#if TESTS_HAVE_GL
static void open_context(Screen *screen)
{
    owner_open(&screen->owner);
}

static void close_context(Screen *screen)
{
    owner_close(&screen->owner);
}

static GLuint unpainted_framebuffer(const Owner *owner, dip_size size)
{
    GLuint framebuffer = owner_framebuffer(owner, size, GL_RGBA8, 0);
    owner->gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    owner->gl.ClearColor(0, 1, 1, 1);
    owner->gl.Clear(GL_COLOR_BUFFER_BIT);
    return framebuffer;
}

static void use_framebuffer(Screen *screen, dip_size pixels, dip_size points)
{
    screen->destination =
        (dip_gl_destination){.load = spy_load, .size = pixels, .window_size = points};
    if (!size_is_empty(pixels))
        screen->destination.framebuffer = unpainted_framebuffer(&screen->owner, pixels);
    ASSERT_OK(screen->renderer, dip_gl_use_context(screen->renderer, &screen->destination));
}

static void read_framebuffer(Screen *screen)
{
    dip_size size = screen->pixels.size;
    picture_free(&screen->pixels);
    screen->pixels =
        (Picture){size, owner_read(&screen->owner, screen->destination.framebuffer, size)};
}
#else
#define open_context(screen) ck_abort_msg("this build has no GL")
#define close_context(screen) open_context(screen)
#define use_framebuffer(screen, pixels, points) open_context(screen)
#define read_framebuffer(screen) open_context(screen)
#endif

void screen_open(Screen *screen, dip_backend backend, dip_renderer_desc desc, dip_size size)
{
    dip_renderer *renderer = rig_create(desc);
    *screen = (Screen){.renderer = renderer,
                       .paint = dip_last_paint(renderer),
                       .stats = dip_get_stats(renderer),
                       .backend = backend};
    if (backend == DIP_BACKEND_GPU)
        open_context(screen);
    ASSERT_OK(renderer, dip_set_clear_color(renderer, pixel_to_color(CLEAR)));
    screen_resize(screen, size.width, size.height);
    ck_assert_int_eq(screen->paint->backend, backend);
}

void screen_open_noise(Screen *screen, dip_backend backend, dip_size logical, dip_size size)
{
    screen_open(screen, backend, (dip_renderer_desc){.config = {.logical = logical}}, size);
    add_noise(screen->renderer, logical);
}

void screen_close(Screen *screen)
{
    ck_assert_int_eq(dip_renderer_destroy(screen->renderer), DIP_OK);
    if (screen->backend == DIP_BACKEND_GPU)
        close_context(screen);
    picture_free(&screen->pixels);
}

void screen_resize_window(Screen *screen, dip_size pixels, dip_size points)
{
    dip_renderer *renderer = screen->renderer;
    picture_free(&screen->pixels);
    screen->pixels = picture_create(pixels);
    if (screen->backend == DIP_BACKEND_GPU) {
        use_framebuffer(screen, pixels, points);
        return;
    }
    picture_fill(&screen->pixels, rect_to_public(rect_of_size(pixels)), UNPAINTED);
    dip_pixel_buffer buffer = {
        .pixels = screen->pixels.pixels, .size = pixels, .window_size = points};
    ASSERT_OK(renderer, dip_use_pixels(renderer, &buffer));
}

void screen_resize(Screen *screen, int32_t width, int32_t height)
{
    screen_resize_window(screen, (dip_size){width, height}, (dip_size){0});
}

const Picture *screen_look(Screen *screen)
{
    if (screen->backend == DIP_BACKEND_GPU && !size_is_empty(screen->pixels.size))
        read_framebuffer(screen);
    return &screen->pixels;
}

const Picture *screen_paint(Screen *screen)
{
    rig_paint(screen->renderer);
    return screen_look(screen);
}

bool screen_is_all(Screen *screen, Pixel color)
{
    const Picture *picture = screen_look(screen);
    return picture_is_blank(picture) && picture->pixels[0] == color;
}
