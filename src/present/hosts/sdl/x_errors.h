/* A guard against Xlib, which by default ends the process when the server refuses a request. */
#ifndef DIP_PRESENT_HOSTS_SDL_X_ERRORS_H
#define DIP_PRESENT_HOSTS_SDL_X_ERRORS_H

typedef int (*XErrorCallback)(void *display, void *error);

typedef struct XErrorTrap {
    void *library; /* NULL if there is nothing to put back. */
    XErrorCallback (*set_handler)(XErrorCallback handler);
    XErrorCallback previous;
} XErrorTrap;

/* X errors are ignored between these two calls, which do nothing on other video drivers. */
XErrorTrap dip_sdl_trap_x_errors(void);
void dip_sdl_untrap_x_errors(const XErrorTrap *trap);

#endif
