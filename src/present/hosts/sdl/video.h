/* SDL's video subsystem is shared by the whole process, the program included. These functions start
 * it with the drivers and hints that suit the library, and override no hint of the program's but
 * the one that keeps Wayland's points. */
#ifndef DIP_PRESENT_HOSTS_SDL_VIDEO_H
#define DIP_PRESENT_HOSTS_SDL_VIDEO_H

#include <diptych/base.h>

#include <SDL.h>

/* Tests the version of the loaded library, which may be later than the headers. */
static inline bool dip_sdl_is_before_2_30(void)
{
    SDL_version version;
    SDL_GetVersion(&version);
    return version.major == 2 && version.minor < 30;
}

/* Stores a library's symbol in `*pointer`. ISO C has no cast that would make a function of it. */
static inline bool dip_sdl_find_symbol(void *library, const char *name, void *pointer)
{
    void *symbol = SDL_LoadFunction(library, name);
    SDL_memcpy(pointer, &symbol, sizeof symbol);
    return symbol != NULL;
}

typedef enum VideoUse {
    VIDEO_FOR_WINDOW,
    VIDEO_FOR_HIDDEN_CONTEXT
} VideoUse;

/* Takes a reference to the subsystem, and starts it if nobody has. On failure, see
 * SDL_GetError(). */
bool dip_sdl_retain_video(VideoUse use);
void dip_sdl_release_video(void);

/* If SDL found no display and, unasked, took a driver that shows nothing, returns a message that
 * says so. Otherwise returns NULL. */
const char *dip_sdl_missing_display(void);

/* Whether the driver can show pixels from memory without going through a GPU. */
bool dip_sdl_has_framebuffer(void);

/* Whether any window of this driver can serve either backend and either GL API. */
bool dip_sdl_windows_serve_both(void);

/* A window that is yet to be made. */
typedef struct WindowPlan {
    const char *title;
    SDL_Rect bounds; /* The bounds are in points. */
    uint32_t flags;
} WindowPlan;

/* The window starts hidden. On failure, see SDL_GetError(). */
SDL_Window *dip_sdl_create_window(const WindowPlan *plan, uint32_t more_flags);

void dip_sdl_destroy_window(SDL_Window *window);

#endif
