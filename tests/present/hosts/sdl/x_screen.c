/* A second client of the test's X server, which sees a window as its user would. */
#include "present/hosts/sdl/x_screen.h"

#include <diptych/sdl.h>

#include <SDL.h>
#include <SDL_syswm.h>
#include <X11/Xutil.h>

static Display *display;

void x_screen_connect(void)
{
    desktop_start_xvfb(24);
    display = XOpenDisplay(NULL);
    ck_assert_ptr_nonnull(display);
}

void x_screen_disconnect(void)
{
    XCloseDisplay(display);
}

Display *x_display(void)
{
    return display;
}

Window x_window(const dip_renderer *renderer)
{
    ck_assert_pstr_eq(SDL_GetCurrentVideoDriver(), "x11");
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    ck_assert(SDL_GetWindowWMInfo(dip_sdl_window(renderer), &info));
    /* So that the server has done all that SDL asked before this client looks. */
    XSync(info.info.x11.display, False);
    return info.info.x11.window;
}

Window x_find_window(void)
{
    for (double deadline = 0;; keep_waiting(&deadline, "the window")) {
        Window root = DefaultRootWindow(display);
        Window parent = None;
        Window *children = NULL;
        unsigned count = 0;
        XQueryTree(display, root, &root, &parent, &children, &count);
        Window found = None;
        for (unsigned i = 0; i < count; i++) {
            XWindowAttributes attributes = {0};
            XGetWindowAttributes(display, children[i], &attributes);
            found = attributes.map_state == IsViewable ? children[i] : found;
        }
        XFree(children);
        if (found)
            return found;
    }
}

XWindowAttributes x_attributes(Window window)
{
    XWindowAttributes attributes;
    ck_assert(XGetWindowAttributes(display, window, &attributes));
    return attributes;
}

Shot x_shot(Window window)
{
    XWindowAttributes place = x_attributes(window);
    XImage *image = XGetImage(display, place.root, place.x, place.y, (unsigned)place.width,
                              (unsigned)place.height, AllPlanes, ZPixmap);
    ck_assert_ptr_nonnull(image);
    Shot shot = shot_create((dip_size){place.width, place.height});
    for (int y = 0; y < place.height; y++) {
        for (int x = 0; x < place.width; x++)
            shot.pixels[y * place.width + x] = (uint32_t)XGetPixel(image, x, y) & 0xffffff;
    }
    XDestroyImage(image);
    return shot;
}

void x_await_picture(Stage *stage, dip_size size)
{
    for (double deadline = 0;; keep_waiting(&deadline, "the picture to appear on the X screen")) {
        stage_turn(stage);
        if (stage_count_wrong(stage, size, x_shot(x_window(stage->renderer))) == 0)
            return;
    }
}

void x_scribble(Window window, dip_rect rect)
{
    GC pen = XCreateGC(display, window, GCForeground, &(XGCValues){.foreground = 0xffffff});
    XFillRectangle(display, window, pen, rect.x, rect.y, (unsigned)rect.width,
                   (unsigned)rect.height);
    XFreeGC(display, pen);
    XSync(display, False);
}

void x_expose(Window window)
{
    XWindowAttributes place = x_attributes(window);
    Window cover = XCreateSimpleWindow(display, place.root, place.x, place.y, (unsigned)place.width,
                                       (unsigned)place.height, 0, 0, 0xffffff);
    XMapRaised(display, cover);
    XDestroyWindow(display, cover);
    XSync(display, False);
}

void x_take_focus(void)
{
    Window other =
        XCreateSimpleWindow(display, DefaultRootWindow(display), 500, 400, 20, 20, 0, 0, 0);
    XMapRaised(display, other);
    XSetInputFocus(display, other, RevertToNone, CurrentTime);
    XSync(display, False);
}

void x_close(Window window)
{
    XEvent message = {
        .xclient = {.type = ClientMessage,
                    .window = window,
                    .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
                    .format = 32,
                    .data.l = {(long)XInternAtom(display, "WM_DELETE_WINDOW", False)}}};
    XSendEvent(display, window, False, NoEventMask, &message);
    XSync(display, False);
}
