/* Waits for SDL's events on X11 without SDL_WaitEventTimeout().
 *
 * When an event is queued during that call, even by the waiting thread, SDL sends a wake-up message
 * to the window through a second connection, and never waits for the server to handle it. The
 * server keeps no order between connections, so it may destroy the window first. The message then
 * fails with BadWindow, and Xlib ends the process. Only SDL can reach that connection.
 *
 * This wait polls SDL's main connection, and a pipe that is written to for each pushed event. */
#include "present/hosts/sdl/x_wait.h"

#if defined(SDL_VIDEO_DRIVER_X11) && __has_include(<X11/Xlib.h>)
#include "core/base/clock.h"
#include "core/base/memory.h"
#include "present/hosts/sdl/video.h"

#include <SDL_syswm.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

/* The times between looks at SDL's queue. The longest is the interval at which SDL's own wait looks
 * for new joysticks. One that is connected is read twice in a frame of 60 Hz. */
enum {
    SHORTEST_POLL_MS = 1,
    DEVICE_POLL_MS = 8,
    LONGEST_POLL_MS = 3000
};

typedef struct XWait {
    Display *display;
    int (*count_pending)(Display *display);
    int read_end, write_end; /* Both are -1 if there is no pipe. */
} XWait;

static void open_pipe(XWait *self)
{
    int ends[2];
    if (pipe(ends) != 0)
        return;
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
        fcntl(ends[i], F_SETFL, O_NONBLOCK);
    }
    self->read_end = ends[0];
    self->write_end = ends[1];
}

/* An event watch, which runs on the thread that pushes. SDL ignores its result. A pipe that is too
 * full to take the byte ends the poll anyway. */
static int write_to_pipe(void *user, SDL_Event *event)
{
    (void)event;
    return write(((const XWait *)user)->write_end, "", 1) == 1;
}

/* Joysticks and sensors have no descriptor to poll, and neither have pushes without the pipe. */
static bool needs_polling(const XWait *self)
{
    return self->read_end < 0 || (SDL_WasInit(SDL_INIT_JOYSTICK) && SDL_NumJoysticks() > 0) ||
           (SDL_WasInit(SDL_INIT_SENSOR) && SDL_NumSensors() > 0);
}

/* Returns whether an event was pushed. The server or a signal also ends the poll. */
static bool poll_once(const XWait *self, int timeout_ms)
{
    /* This sends what Xlib has buffered, and finds the events that it has already read. */
    if (self->count_pending(self->display) > 0)
        return false;
    struct pollfd sources[] = {{.fd = self->read_end, .events = POLLIN},
                               {.fd = ConnectionNumber(self->display), .events = POLLIN}};
    char bytes[256];
    return poll(sources, COUNT_OF(sources), timeout_ms) > 0 && sources[0].revents &&
           read(self->read_end, bytes, sizeof bytes) > 0;
}

/* SDL calls a watch before it queues the event, and a push that is under way may miss a new watch.
 * So the polls are short at first and after each push, and then grow. */
static void await_event(const XWait *self, double seconds)
{
    double end = dip_clock_seconds() + seconds;
    for (int interval_ms = SHORTEST_POLL_MS;;) {
        SDL_PumpEvents();
        double left_ms = (end - dip_clock_seconds()) * 1000;
        if (SDL_HasEvents(SDL_FIRSTEVENT, SDL_LASTEVENT) || left_ms <= 0)
            return;
        bool pushed = poll_once(self, left_ms < interval_ms ? (int)SDL_ceil(left_ms) : interval_ms);
        int longest_ms = needs_polling(self) ? DEVICE_POLL_MS : LONGEST_POLL_MS;
        interval_ms = pushed ? SHORTEST_POLL_MS : SDL_min(4 * interval_ms, longest_ms);
    }
}

static void await_event_with_pipe(XWait *self, double seconds)
{
    open_pipe(self);
    if (self->read_end < 0) {
        await_event(self, seconds);
        return;
    }
    SDL_AddEventWatch(write_to_pipe, self);
    await_event(self, seconds);
    /* This waits for a call of the watch on another thread to return. */
    SDL_DelEventWatch(write_to_pipe, self);
    close(self->read_end);
    close(self->write_end);
}

bool dip_sdl_wait_on_x11(SDL_Window *window, double seconds)
{
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") != 0 || !SDL_GetWindowWMInfo(window, &info))
        return false;
    XWait self = {.display = info.info.x11.display, .read_end = -1, .write_end = -1};
    /* Xlib is loaded at run time, as it is by SDL. */
    void *library = SDL_LoadObject("libX11.so.6");
    bool has_xlib = library && dip_sdl_find_symbol(library, "XPending", &self.count_pending);
    if (has_xlib)
        await_event_with_pipe(&self, seconds);
    SDL_UnloadObject(library);
    return has_xlib;
}
#else
bool dip_sdl_wait_on_x11(SDL_Window *window, double seconds)
{
    (void)window, (void)seconds;
    return false;
}
#endif
