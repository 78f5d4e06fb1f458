/** @file
 * The renderer owns a scene and paints it. This header creates and destroys one, and has its
 * settings, its clock and its counters. */
#ifndef DIPTYCH_RENDERER_H
#define DIPTYCH_RENDERER_H

#include "config.h"

DIP_BEGIN_DECLS

typedef struct dip_allocator {
    /** Works as realloc() does: a NULL `memory` allocates, and NULL is returned on failure. A
     * `size` of zero frees. It is never called from a worker thread, but see app.h for the threaded
     * loop. Default: the C library's. */
    void *(*reallocate)(void *memory, size_t size, void *user);
    void *user;
} dip_allocator;

typedef enum dip_log_level {
    DIP_LOG_INFO = 0,
    DIP_LOG_WARNING = 1,
    DIP_LOG_ERROR = 2 /**< The error is also returned to the caller. */
} dip_log_level;

typedef struct dip_logger {
    /** Takes one message, with no newline. It must not call the renderer. Default: a line on
     * standard error. */
    void (*write)(dip_log_level level, const char *message, void *user);
    void *user;
} dip_logger;

/** The callbacks are optional and run inside dip_paint(). They may edit the scene and the
 * settings. They may not paint, change the host or destroy the renderer: that is refused. */
typedef struct dip_renderer_desc {
    dip_config config;
    dip_allocator allocator;
    dip_logger logger;

    void *user; /**< Handed to the callbacks below. */
    /** Runs one fixed simulation step of `seconds`. */
    void (*step)(dip_renderer *renderer, double seconds, void *user);
    /** Runs before each scene frame: the place to interpolate with dip_step_fraction(). */
    void (*frame)(dip_renderer *renderer, void *user);
    /** The place for layout. It runs when the logical size is first fixed, and when that or
     * dip_paint_info::visible changes. Resizing a window does so only with DIP_RESIZE_FOLLOW or
     * DIP_FIT_COVER. */
    void (*resized)(dip_renderer *renderer, dip_size logical, void *user);

    int32_t steps_per_second; /**< Default 120; at most 100,000. */
    int32_t max_steps; /**< The most steps in one paint; a longer backlog is dropped. Default 8. */
    DIP_RESERVED(8);
} dip_renderer_desc;

/** Totals since the renderer was created. */
typedef struct dip_stats {
    uint64_t steps;
    uint64_t paints;
    uint64_t scene_frames;
    uint64_t presents; /**< Successful presentations, of a new or a reused frame. */

    /** Wall-clock time spent in steps, paints, scene frames and presentations. The time of a paint
     * includes the other three. */
    double step_seconds, paint_seconds, scene_frame_seconds, present_seconds;

    uint64_t entries_registered; /**< Entries put in the render list. */
    uint64_t entries_pruned;     /**< Entries left out by a draw's tags. */
    uint64_t entries_culled;     /**< Entries left out by a draw's frustum. */
    uint64_t batches;
    uint64_t draw_calls; /**< Draw calls for scene content; clears and presentation do not count. */
    uint64_t pixels_repainted; /**< Pixels repainted in the backbuffer and in targets. */
    uint64_t pixels_presented; /**< Pixels written to the destination. */
    uint64_t pixels_composed;  /**< Pixels of groups' children that were drawn aside. */
    DIP_RESERVED(15);
} dip_stats;

/** Creates a renderer that has the default view, layer and material, and no host yet. Either
 * argument may be NULL. Returns NULL on failure.
 * @fails ARGUMENT, MEMORY.
 * @ownership Yours until dip_renderer_destroy(). It keeps the callbacks and each `user`.
 * @thread Any. */
DIP_API dip_renderer *dip_renderer_create(const dip_renderer_desc *desc, dip_error *error);

/** Destroys the renderer, its host and all that it owns. NULL is fine.
 * @fails STATE. @ownership Ends every id and pointer that it gave. @thread The renderer's. */
DIP_API dip_result dip_renderer_destroy(dip_renderer *renderer);

/** Returns the current settings; NULL only for a NULL renderer.
 * @fails Nothing. @ownership Lent for as long as the renderer. @thread The renderer's. */
DIP_API const dip_config *dip_get_config(const dip_renderer *renderer);

/** Replaces the settings. The next paint applies them, and the scene is kept. If the new backend
 * cannot start, that paint fails and the old backend stays.
 * @fails ARGUMENT, LIMIT. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_set_config(dip_renderer *renderer, const dip_config *config);

/** Changes one setting by its key, as in `dip_configure(renderer, "filter", "nearest")`.
 * @fails ARGUMENT, LIMIT, FILE, FORMAT, UNSUPPORTED. @ownership Unchanged.
 * @thread The renderer's. */
DIP_API dip_result dip_configure(dip_renderer *renderer, const char *key, const char *value);

/** Returns the live totals; NULL only for a NULL renderer. Copy them to measure an interval.
 * @fails Nothing. @ownership Lent for as long as the renderer. @thread The renderer's. */
DIP_API const dip_stats *dip_get_stats(const dip_renderer *renderer);

/** Returns the seconds of real time since the renderer was created: the usual argument of
 * dip_paint().
 * @fails Nothing. @ownership Unchanged. @thread The renderer's. */
DIP_API double dip_now(const dip_renderer *renderer);

/** Returns the animation clock, in seconds: all the time that paints have been given, less pauses
 * and stops, and times the time scale. Unlike steps, it drops nothing after a stall.
 * @fails Nothing. @ownership Unchanged. @thread The renderer's. */
DIP_API double dip_time(const dip_renderer *renderer);

/** Returns how far the clock is into the next step, from 0 up to 1.
 * @fails Nothing. @ownership Unchanged. @thread The renderer's. */
DIP_API double dip_step_fraction(const dip_renderer *renderer);

/** Pauses or resumes. While paused, the animation clock stands still and no step runs. Scene frames
 * go on.
 * @fails ARGUMENT. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_set_paused(dip_renderer *renderer, bool paused);

/** Returns whether the renderer is paused. In a browser the page can pause it too.
 * @fails Nothing. @ownership Unchanged. @thread The renderer's. */
DIP_API bool dip_is_paused(const dip_renderer *renderer);

/** Makes the animation clock run this many times as fast, for slow motion or a hit-stop. Steps keep
 * their length, and come that much more or less often. Zero is a pause.
 * @fails ARGUMENT, LIMIT. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_set_time_scale(dip_renderer *renderer, double scale);

/** Stops or restarts the renderer. While it is stopped, a paint only clears the destination.
 * @fails ARGUMENT. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_set_stopped(dip_renderer *renderer, bool stopped);

DIP_END_DECLS
#endif
