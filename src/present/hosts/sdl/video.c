/* Starts SDL's video subsystem, and creates its windows. */
#include "present/hosts/sdl/video.h"

#include "present/hosts/sdl/wayland_seat.h"

#define DRIVER_HINT "SDL_VIDEODRIVER"
#define NO_SEAT "the Wayland compositor has no seat (input device), which SDL before 2.30 needs"

static bool hint_is_set(const char *name)
{
    const char *value = SDL_GetHint(name);
    return value && *value;
}

/* Sets a hint until withdraw_hint(), unless the program or its user has. Returns whether it did. */
static bool lend_hint(const char *name, const char *value)
{
    return !hint_is_set(name) && SDL_SetHintWithPriority(name, value, SDL_HINT_DEFAULT);
}

static void withdraw_hint(const char *name, bool lent)
{
    if (lent)
        SDL_SetHintWithPriority(name, "", SDL_HINT_DEFAULT);
}

/* With nowhere to look for a compositor, libwayland complains on standard error. */
static bool may_have_compositor(void)
{
    return SDL_getenv("XDG_RUNTIME_DIR") || SDL_getenv("WAYLAND_DISPLAY") ||
           SDL_getenv("WAYLAND_SOCKET");
}

static bool is_worth_trying(const char *driver, VideoUse use)
{
    if (SDL_strcmp(driver, "wayland") == 0)
        return may_have_compositor() && !dip_sdl_wayland_would_crash();
    /* KMSDRM takes over the console even for a hidden window. */
    if (SDL_strcmp(driver, "KMSDRM") == 0)
        return use == VIDEO_FOR_WINDOW;
    return true;
}

static void list_drivers(char *list, size_t capacity, VideoUse use)
{
    list[0] = '\0';
    for (int index = 0; index < SDL_GetNumVideoDrivers(); index++) {
        const char *driver = SDL_GetVideoDriver(index);
        if (!is_worth_trying(driver, use))
            continue;
        SDL_strlcat(list, list[0] ? "," : "", capacity);
        SDL_strlcat(list, driver, capacity);
    }
}

/* Whether the program or its user has named Wayland among the drivers to try. */
static bool wayland_is_named(void)
{
    char names[256] = "";
    if (hint_is_set(DRIVER_HINT))
        SDL_strlcpy(names, SDL_GetHint(DRIVER_HINT), sizeof names);
    return SDL_strstr(SDL_strlwr(names), "wayland") != NULL;
}

/* Makes the process DPI-aware on Windows, with sizes in points as on other systems. Otherwise
 * Windows stretches the window, and blurs it. Awareness lasts as long as the process, so the hint
 * is never withdrawn. It is spelled out because headers before SDL 2.24 lack its name. */
static void ask_for_real_pixels(void)
{
    if (!hint_is_set("SDL_WINDOWS_DPI_AWARENESS"))
        lend_hint("SDL_WINDOWS_DPI_SCALING", "1");
}

/* sdl2-compat makes Wayland's points into pixels, and a window half as large on a scaled display.
 * It sets this hint as it starts, so only an override outlasts that. SDL2 itself has no such hint.
 */
static void keep_waylands_points(void)
{
    const char *name = "SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY";
    if (!SDL_getenv(name))
        SDL_SetHintWithPriority(name, "0", SDL_HINT_OVERRIDE);
}

bool dip_sdl_retain_video(VideoUse use)
{
    if (SDL_WasInit(SDL_INIT_VIDEO))
        return SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    if (wayland_is_named() && dip_sdl_wayland_would_crash()) {
        SDL_SetError(NO_SEAT);
        return false;
    }
    ask_for_real_pixels();
    keep_waylands_points();
    char drivers[256];
    list_drivers(drivers, sizeof drivers, use);
    bool lent_drivers = lend_hint(DRIVER_HINT, drivers);
    bool lent_screensaver = lend_hint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    /* SDL turns Ctrl-C into an event, which nobody would read without a window. */
    bool lent_signals = use != VIDEO_FOR_WINDOW && lend_hint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");

    bool started = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;

    withdraw_hint(DRIVER_HINT, lent_drivers);
    withdraw_hint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, lent_screensaver);
    withdraw_hint(SDL_HINT_NO_SIGNAL_HANDLERS, lent_signals);
    return started;
}

void dip_sdl_release_video(void)
{
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

static bool driver_is(const char *name)
{
    return SDL_strcmp(SDL_GetCurrentVideoDriver(), name) == 0;
}

static bool driver_shows_nothing(void)
{
    return driver_is("offscreen") || driver_is("dummy") || driver_is("evdev");
}

const char *dip_sdl_missing_display(void)
{
    if (!driver_shows_nothing() || hint_is_set(DRIVER_HINT))
        return NULL;
    if (may_have_compositor() && dip_sdl_wayland_would_crash())
        return "there is no display that works: " NO_SEAT;
    return "there is no display";
}

static bool has_scaled_display(void)
{
    const float unscaled_dpi = 96;
    for (int display = 0; display < SDL_GetNumVideoDisplays(); display++) {
        float dpi = 0;
        if (SDL_GetDisplayDPI(display, NULL, &dpi, NULL) == 0 && dpi != unscaled_dpi)
            return true;
    }
    return false;
}

bool dip_sdl_has_framebuffer(void)
{
    /* SDL 2.26 sizes a window's surface in points, so on a scaled display it fills only a corner.
     */
    if (driver_is("windows"))
        return !dip_sdl_is_before_2_30() || !has_scaled_display();
    return driver_is("x11") || driver_shows_nothing();
}

bool dip_sdl_windows_serve_both(void)
{
    return driver_is("wayland");
}

SDL_Window *dip_sdl_create_window(const WindowPlan *plan, uint32_t more_flags)
{
    /* By default SDL drops the click that gives a window the focus. It reads this at each click. */
    lend_hint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    /* By default an input method on Windows shows no candidates. SDL reads this at the first focus.
     */
    lend_hint("SDL_IME_SHOW_UI", "1");
    /* By default SDL switches the desktop's compositor off for as long as the window lives. */
    bool lent = lend_hint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_Window *window =
        SDL_CreateWindow(plan->title, plan->bounds.x, plan->bounds.y, plan->bounds.w,
                         plan->bounds.h, plan->flags | more_flags | SDL_WINDOW_HIDDEN);
    withdraw_hint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, lent);
    return window;
}

/* On Wayland SDL 2.26 frees a window but not its libdecor frame, and the compositor's next message
 * to that frame is a use after free. So there it is only hidden, and goes when SDL's video
 * stops. */
void dip_sdl_destroy_window(SDL_Window *window)
{
    if (driver_is("wayland") && dip_sdl_is_before_2_30())
        SDL_HideWindow(window);
    else
        SDL_DestroyWindow(window);
}
