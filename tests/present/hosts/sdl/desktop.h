/* A private desktop for one test: an empty working folder, no display but the one that the test
 * starts, and other programs to run there. */
#ifndef DIP_TESTS_PRESENT_HOSTS_SDL_DESKTOP_H
#define DIP_TESTS_PRESENT_HOSTS_SDL_DESKTOP_H

#include "support/suite.h"

#include <stdbool.h>

/* Gives each test of the case a desktop, and stops its display server afterwards. */
void use_desktop(TCase *tests);

/* These return once the server takes clients. A server that is not installed fails the test. */
void desktop_start_xvfb(int depth);
void desktop_start_weston(const char *shell, int width, int height, int scale);
void desktop_start_weston_without_seat(void);
/* A kiosk in an X window, so that xdotool can work its pointer and keys. SDL takes Wayland. */
void desktop_start_weston_on_xvfb(int width, int height, int scale);

/* From here on, SDL finds no GL library. */
void desktop_remove_gl(void);
/* From here on, the driver has OpenGL ES 3.0 but only OpenGL 2.1. */
void desktop_remove_gl_core(void);

/* Runs a command, split at its spaces, and requires it to succeed. */
__attribute__((format(printf, 1, 2))) void desktop_run(const char *format, ...);

/* Whether this process has loaded a library with that in its name. */
bool library_is_loaded(const char *name);

/* Whether the SDL2 that this process has loaded is sdl2-compat, which runs on SDL3. */
bool is_sdl2_compat(void);

/* Sends a standard stream (1 or 2) to a file, until capture_end() reads back what was written. */
typedef struct Capture {
    int stream, saved, file;
    char text[8192];
} Capture;

void capture_begin(Capture *capture, int stream);
void capture_end(Capture *capture);

int count_occurrences(const char *text, const char *part);

/* For loops that wait on another process: pauses briefly, and fails the test once it has waited
 * far too long. `deadline` starts at zero. */
void keep_waiting(double *deadline, const char *for_what);

#endif
