/** @file
 * The ready-made program. dip_run() reads the settings, creates a renderer, opens a window or runs
 * headless, and calls your callbacks from its loop.
 *
 * **Threads.** With DIP_LOOP_THREADED the program runs on a thread of its own, called the engine's
 * thread, while the thread that called dip_run() keeps the window, renders and presents.
 *
 * - Every callback of dip_app_desc, and every script, canvas hook and component type, runs on the
 *   engine's thread. Use the renderer only from there, except for dip_request_frame().
 * - Raw hooks run on the window's thread, at the same time, and must not call the renderer. A frame
 *   that is replaced before it is drawn runs none. dip_hook_destroy() waits for the last run.
 * - The allocator and the logger are called from both threads at once.
 * - SDL belongs to the window's thread: dip_sdl_window() and dip_sdl_event() give NULL, and the
 *   program must not open a window of its own. dip_paint_info has no damage.
 * - The engine waits for the window only to read pixels, compile GLSL, destroy a raw hook, or
 *   change the backend or its surface. A failure on the window's thread fails a later paint. */
#ifndef DIPTYCH_APP_H
#define DIPTYCH_APP_H

#include "event.h"
#include "renderer.h"

DIP_BEGIN_DECLS

/** Describes a program for dip_run(). Every field is optional. */
typedef struct dip_app_desc {
    const char *title;
    dip_config config; /**< The program's defaults, which its user's settings override. */
    dip_allocator allocator;
    dip_logger logger;
    const dip_option *options; /**< The program's own flags and operands. */
    size_t option_count;

    void *user; /**< Handed to the callbacks below. */
    /** Builds the scene. Returning false ends the program with status 1. */
    bool (*init)(dip_renderer *renderer, void *user);
    /** `step`, `frame` and `resized` are as in dip_renderer_desc. */
    void (*step)(dip_renderer *renderer, double seconds, void *user);
    void (*frame)(dip_renderer *renderer, void *user);
    void (*resized)(dip_renderer *renderer, dip_size logical, void *user);
    /** Receives each input or window event. The program ends after DIP_EVENT_QUIT. */
    void (*event)(dip_renderer *renderer, const dip_event *event, void *user);
    /** Runs before the renderer is destroyed, if `init` succeeded. */
    void (*cleanup)(dip_renderer *renderer, void *user);

    int32_t steps_per_second;
    int32_t max_steps;
    DIP_RESERVED(8);
} dip_app_desc;

/** Runs a program to its end, and returns its exit status: 0 done, 1 failed, 2 wrong usage. It
 * reads the settings as dip_config_load() does, and answers `--help`. With no display it runs
 * headless, saves a new PNG and says where. In a browser it also reads the page's address, and does
 * not return: the caller's locals stay valid, and the status goes to `Module.onExit`.
 * @fails A status of 1 or 2.
 * @ownership Keeps `desc`, `argv` and all that they point to until the program ends.
 * @thread The main one. */
DIP_API int dip_run(const dip_app_desc *desc, int argc, char *const *argv);

/** Ends dip_run() after the current paint, with this exit status.
 * @fails ARGUMENT. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_quit(dip_renderer *renderer, int status);

DIP_END_DECLS
#endif
